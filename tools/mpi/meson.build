wants_mpi = get_option('mpi').require(is_unix, error_message: 'life-mpi is not offered on Windows')
mpi = dependency('', required: false)
if get_option('mpi_package') == '' and wants_mpi.allowed()
  mpi = dependency('mpi', language: 'c', required: false, include_type: 'system')
endif
# Before version 1.6, Meson finds only Open MPI by itself.
if not mpi.found()
  package = get_option('mpi_package') == '' ? 'mpich' : get_option('mpi_package')
  mpi = dependency(package, required: wants_mpi, include_type: 'system')
endif
if not mpi.found()
  subdir_done()
endif

life_mpi = executable(
  'life-mpi',
  files(
    'band.c',
    'band_files.c',
    'grid.c',
    'grid_files.c',
    'ledger.c',
    'main.c',
    'orders.c',
    'quad_store.c',
    'ranks.c',
    'spill.c',
    'word_store.c',
    'worlds.c',
  ),
  dependencies: [life_run_dep, engine_dep, mpi],
  install: true,
)
programs += {'life-mpi': life_mpi}
