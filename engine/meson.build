engine_includes = [public_includes, include_directories('.')]
engine_options = {
  'include_directories': engine_includes,
  'implicit_include_directories': false,
  'gnu_symbol_visibility': 'hidden',
}

subdir('kernels')

engine_sources = files(
  'core/cgroup.c',
  'core/error.c',
  'core/machine.c',
  'core/memory.c',
  'core/plane.c',
  'core/team.c',
  'core/version.c',
  'formats/cells.c',
  'formats/diagram.c',
  'formats/format.c',
  'formats/json.c',
  'formats/output.c',
  'formats/pbm.c',
  'formats/reader.c',
  'formats/records.c',
  'formats/replacement.c',
  'formats/rle_write.c',
  'formats/sgf.c',
  'formats/sgf_text.c',
  'formats/sniff.c',
  'formats/source.c',
  'formats/text_read.c',
  'formats/text_write.c',
  'go/batch.c',
  'go/board.c',
  'go/bulk.c',
  'go/game.c',
  'go/goban.c',
  'go/groups.c',
  'go/history.c',
  'go/naive.c',
  'go/seams.c',
  'go/training.c',
  'kernels/job.c',
  'kernels/table.c',
  'life/dense.c',
  'life/naive.c',
  'life/panel.c',
  'life/panel_pass.c',
  'life/plan.c',
  'life/resident.c',
  'life/rule.c',
  'life/shift_pass.c',
  'life/soup.c',
  'life/stream.c',
  'life/tile.c',
  'life/world.c',
  'reference/go.c',
  'reference/life.c',
)

liblifefast = both_libraries(
  'lifefast',
  engine_sources,
  objects: kernel_objects,
  c_args: '-DLF_VERSION="@0@"'.format(meson.project_version()),
  dependencies: openmp,
  version: meson.project_version(),
  install: true,
  kwargs: engine_options,
)

# Static, so that the programs run wherever they are copied or installed.
lifefast_dep = declare_dependency(
  include_directories: public_includes,
  link_with: liblifefast.get_static_lib(),
  dependencies: openmp,
)

# For tests and micro-benchmarks, which reach behind the public API.
engine_dep = declare_dependency(include_directories: engine_includes, dependencies: lifefast_dep)
