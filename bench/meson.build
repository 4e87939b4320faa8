gate_loops = []
foreach name, build : kernel_builds
  gate_loops += static_library(
    'gates_' + name,
    'lifebench/gates.c',
    c_args: isa_args[build[0]] + [build.get(1, []), '-DGATES_NAME=gates_' + name],
    include_directories: engine_includes,
  )
endforeach

go_inputs_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'go_inputs',
    files('go/inputs.c', 'go/sgf_text.c'),
    dependencies: engine_dep,
  ),
  dependencies: engine_dep,
)
go_inputs = executable('go-inputs', 'go/make_inputs.c', dependencies: go_inputs_dep)

lifebench = executable(
  'lifebench',
  files(
    'lifebench/ceiling.c',
    'lifebench/go.c',
    'lifebench/life.c',
    'lifebench/main.c',
    'lifebench/many.c',
  ),
  link_with: gate_loops,
  dependencies: [program_dep, go_inputs_dep, openmp],
  install: true,
)

programs += {'lifebench': lifebench}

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

executable('scaling-model', 'scaling_model.c', dependencies: engine_dep)
executable('textbook-pass', 'go/textbook_pass.c', c_args: native, dependencies: openmp)

# This folder stays off the C++ include path, where our script would pass for <compare>.
add_languages('cpp', native: false)
executable(
  'microbench',
  files('micro.cpp', 'micro_jobs.c'),
  implicit_include_directories: false,
  dependencies: [engine_dep, dependency('benchmark')],
)

# Debian ships OpenCV's pkg-config file only with all of its modules.
opencv = dependency('opencv4', required: false, include_type: 'system')
if not opencv.found()
  cpp = meson.get_compiler('cpp')
  opencv = declare_dependency(
    include_directories: include_directories('/usr/include/opencv4', is_system: true),
    dependencies: [cpp.find_library('opencv_core'), cpp.find_library('opencv_imgproc')],
  )
endif
executable(
  'opencv-labels',
  'go/opencv_labels.cpp',
  implicit_include_directories: false,
  dependencies: opencv,
)
