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
  'core/pool.c',
  'core/settings.c',
  'core/team.c',
  'core/version.c',
  'drawn/grid.c',
  'drawn/row_scanner.c',
  'go/groups/batch.c',
  'go/groups/bulk.c',
  'go/groups/goban.c',
  'go/groups/groups.c',
  'go/groups/naive.c',
  'go/groups/seams.c',
  'go/play/board.c',
  'go/play/game.c',
  'go/play/history.c',
  'go/records/diagram.c',
  'go/records/records.c',
  'go/records/sgf.c',
  'go/records/sgf_text.c',
  'go/records/training.c',
  'io/gzip.c',
  'io/output.c',
  'io/reader.c',
  'io/replacement.c',
  'io/source.c',
  'io/span.c',
  'kernels/job.c',
  'kernels/table.c',
  'life/cells.c',
  'life/checksum.c',
  'life/choose/bounded.c',
  'life/choose/by_reference.c',
  'life/choose/choose.c',
  'life/choose/infinite.c',
  'life/dense/dense.c',
  'life/dense/panel.c',
  'life/dense/panel_pass.c',
  'life/dense/plan.c',
  'life/dense/resident.c',
  'life/dense/schedule.c',
  'life/dense/shift_pass.c',
  'life/dense/slab.c',
  'life/dense/stream.c',
  'life/edges.c',
  'life/formats/checkpoint.c',
  'life/formats/files.c',
  'life/formats/formats.c',
  'life/formats/json.c',
  'life/formats/macrocell.c',
  'life/formats/pattern.c',
  'life/formats/pbm.c',
  'life/formats/plaintext.c',
  'life/formats/rle_read.c',
  'life/formats/rle_write.c',
  'life/formats/sniff.c',
  'life/formats/text_read.c',
  'life/formats/text_write.c',
  'life/grid_quads.c',
  'life/hashlife/hashlife.c',
  'life/hashlife/jump.c',
  'life/hashlife/measure.c',
  'life/hashlife/nodes.c',
  'life/hashlife/quads.c',
  'life/hashlife/tree.c',
  'life/hashlife/worker.c',
  'life/patch.c',
  'life/period.c',
  'life/rules/automaton.c',
  'life/rules/birth_survival.c',
  'life/rules/family.c',
  'life/rules/topology.c',
  'life/shades.c',
  'life/soup.c',
  'life/sparse/sparse.c',
  'life/sparse/tiles.c',
  'life/sparse/tiles_step.c',
  'life/store.c',
  'life/window.c',
  'life/world.c',
  'reference/go_groups.c',
  'reference/life_grid.c',
  'reference/life_plane.c',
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

# For the programs, which share core/ and io/ with the library, and for tests and benchmarks.
engine_dep = declare_dependency(include_directories: engine_includes, dependencies: lifefast_dep)
