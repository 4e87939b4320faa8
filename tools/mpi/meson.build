mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
if not mpi.found()
  subdir_done()
endif

# The one program that reaches behind the public API, for engine/core/remote.h.
life_mpi = executable(
  'life-mpi',
  files('band.c', 'band_files.c', 'grid.c', 'main.c', 'orders.c', 'ranks.c', 'spill.c'),
  dependencies: [life_run_dep, engine_dep, mpi],
  install: true,
)
programs += {'life-mpi': life_mpi}
