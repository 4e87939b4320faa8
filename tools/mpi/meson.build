mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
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
