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
  'core/settings.c',
  'core/team.c',
  'core/version.c',
  'drawn/row_scanner.c',
  'life/formats/checkpoint.c',
  'go/records/diagram.c',
  'life/formats/formats.c',
  'io/gzip.c',
  'life/formats/json.c',
  'life/formats/macrocell_grid.c',
  'life/formats/macrocell_read.c',
  'life/formats/macrocell_waiting.c',
  'life/formats/macrocell_write.c',
  'io/output.c',
  'life/formats/parallel.c',
  'life/formats/pattern.c',
  'life/formats/pbm.c',
  'life/formats/plaintext.c',
  'io/reader.c',
  'go/records/records.c',
  'io/replacement.c',
  'life/formats/rle_read.c',
  'life/formats/rle_write.c',
  'go/records/sgf.c',
  'go/records/sgf_text.c',
  'life/formats/sniff.c',
  'io/source.c',
  'drawn/grid.c',
  'life/formats/text_write.c',
  'go/groups/batch.c',
  'go/play/board.c',
  'go/groups/bulk.c',
  'go/play/game.c',
  'go/groups/goban.c',
  'go/groups/groups.c',
  'go/play/history.c',
  'go/groups/naive.c',
  'go/groups/seams.c',
  'go/records/training.c',
  'kernels/job.c',
  'kernels/table.c',
  'life/choose/bounded.c',
  'life/checksum.c',
  'life/dense/dense.c',
  'life/edges.c',
  'life/hashlife/jump.c',
  'life/choose/infinite.c',
  'life/choose/by_reference.c',
  'life/dense/panel.c',
  'life/dense/panel_pass.c',
  'life/period.c',
  'life/dense/plan.c',
  'core/pool.c',
  'life/dense/resident.c',
  'life/rules/birth_survival.c',
  'life/shades.c',
  'life/dense/shift_pass.c',
  'life/soup.c',
  'life/stores.c',
  'life/dense/stream.c',
  'life/dense/slab.c',
  'life/sparse/tiles.c',
  'life/sparse/tiles_step.c',
  'life/hashlife/tree.c',
  'life/hashlife/tree_measure.c',
  'life/waiting.c',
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
