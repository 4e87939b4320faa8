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
  'core/ledger.c',
  'core/machine.c',
  'core/memory.c',
  'core/plane.c',
  'core/team.c',
  'core/version.c',
  'formats/cells.c',
  'formats/checkpoint.c',
  'formats/diagram.c',
  'formats/expansion.c',
  'formats/format.c',
  'formats/gzip.c',
  'formats/json.c',
  'formats/macrocell_grid.c',
  'formats/macrocell_read.c',
  'formats/macrocell_waiting.c',
  'formats/macrocell_write.c',
  'formats/output.c',
  'formats/parallel.c',
  'formats/pattern.c',
  'formats/pbm.c',
  'formats/plaintext.c',
  'formats/reader.c',
  'formats/records.c',
  'formats/replacement.c',
  'formats/rle_read.c',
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
  'life/bounded.c',
  'life/checksum.c',
  'life/dense.c',
  'life/edges.c',
  'life/hashlife.c',
  'life/infinite.c',
  'life/naive.c',
  'life/panel.c',
  'life/panel_pass.c',
  'life/period.c',
  'life/plan.c',
  'life/pool.c',
  'life/resident.c',
  'life/rule.c',
  'life/shades.c',
  'life/shift_pass.c',
  'life/soup.c',
  'life/stores.c',
  'life/stream.c',
  'life/tile.c',
  'life/tiles.c',
  'life/tiles_step.c',
  'life/tree.c',
  'life/tree_measure.c',
  'life/waiting.c',
  'life/window.c',
  'life/world.c',
  'reference/go.c',
  'reference/life.c',
  'reference/sparse.c',
)

liblifefast = both_libraries(
  'lifefast',
  engine_sources,
  objects: kernel_objects,
  c_args: ['-DLF_VERSION="@0@"'.format(meson.project_version())] + (zlib.found() ? ['-DLF_HAS_ZLIB'] : []),
  dependencies: [openmp, zlib],
  version: meson.project_version(),
  install: installs_library,
  kwargs: engine_options,
)

# Static, so that the programs run wherever they are copied or installed.
lifefast_dep = declare_dependency(
  include_directories: public_includes,
  link_with: liblifefast.get_static_lib(),
  dependencies: [openmp, zlib],
)

meson.override_dependency('lifefast', lifefast_dep)

if installs_library
  import('pkgconfig').generate(
    liblifefast,
    description: 'Conway\'s Life and the groups of Go boards, on bit-packed grids',
  )
endif

# For tests and micro-benchmarks, which reach behind the public API.
engine_dep = declare_dependency(include_directories: engine_includes, dependencies: lifefast_dep)
