gate_loops = []
foreach isa, args : isa_args
  gate_loops += static_library(
    'gates_' + isa,
    'lifebench/gates.c',
    c_args: args + ['-DGATES_NAME=gates_' + isa],
    include_directories: engine_includes,
  )
endforeach

lifebench = executable(
  'lifebench',
  files('lifebench/ceiling.c', 'lifebench/life.c', 'lifebench/main.c'),
  link_with: gate_loops,
  dependencies: [program_dep, openmp],
  install: true,
)

if not get_option('benchmarks')
  subdir_done()
endif

# The baselines are built for this very CPU, which the library never is.
native = ['-O3'] + cc.get_supported_arguments('-march=native')
baselines = {'plain-loop': native}
if host_machine.cpu_family() == 'x86_64'
  baselines = {
    'plain-loop': native + ['-mprefer-vector-width=512'],
    'plain-loop-avx2': native + ['-mno-avx512f', '-mprefer-vector-width=256'],
  }
endif
foreach name, args : baselines
  executable(name, 'plain_loop.c', c_args: args, dependencies: openmp)
endforeach

add_languages('cpp', native: false)
executable(
  'microbench',
  files('micro.cpp', 'micro_jobs.c'),
  dependencies: [engine_dep, dependency('benchmark')],
)
