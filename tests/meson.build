trials = static_library(
  'trials',
  files(
    'support/automaton_trials.c',
    'support/diagram_trials.c',
    'support/engine_trials.c',
    'support/games_trials.c',
    'support/go_trials.c',
    'support/life_trials.c',
    'support/naive_go.c',
    'support/pane_trials.c',
    'support/text_trials.c',
  ),
  dependencies: [engine_dep, go_inputs_dep],
  build_by_default: false,
)

# Built on request, and without Criterion, so that cross builds have it.
executable(
  'check-kernels',
  'check_kernels.c',
  link_with: trials,
  dependencies: engine_dep,
  build_by_default: false,
)

# The rest uses Linux's linker and its /proc. tests/systems/ tries the other systems.
if host_machine.system() != 'linux'
  assert(not get_option('tests').enabled(), 'the tests are for Linux')
  subdir_done()
endif

subdir('fuzz')

test('layers', find_program('layers.sh'))

criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

# Criterion's macros build their messages at run time.
criterion_args = cc.get_supported_arguments('-Wno-format-nonliteral', '-Wno-format-security')

three_input_kernels = []
foreach name, flags : {'three_inputs': [], 'three_inputs_quad': ['-DLF_FOUR_PIPES']}
  three_input_kernels += static_library(
    name,
    kernel_source,
    c_args: flags + [
      '-DLF_UNROLL=',
      '-DLF_ISA_HEADER="kernels/three_inputs.h"',
      '-DLF_KERNELS_NAME=' + name,
      '-DLF_BUILD_NAME="@0@"'.format(name),
    ],
    include_directories: engine_includes,
    override_options: ['optimization=1', 'b_sanitize=none'],
  )
endforeach

unit_tests = executable(
  'unit-tests',
  files(
    'core/test_cgroup.c',
    'core/test_digest.c',
    'core/test_error.c',
    'core/test_memory.c',
    'core/test_team.c',
    'core/test_version.c',
    'drawn/test_drawing.c',
    'drawn/test_text.c',
    'go/groups/test_goban.c',
    'go/play/test_game.c',
    'go/play/test_games.c',
    'go/records/test_info.c',
    'go/records/test_large_diagrams.c',
    'go/records/test_records.c',
    'go/records/test_training.c',
    'install/test_layout.c',
    'install/test_reserved.c',
    'io/test_output.c',
    'kernels/test_code.c',
    'kernels/test_kernels.c',
    'life/batch/test_worlds.c',
    'life/census/test_apgcode.c',
    'life/census/test_census.c',
    'life/choose/test_engines.c',
    'life/choose/test_patterns.c',
    'life/choose/test_sample.c',
    'life/hashlife/test_streams.c',
    'life/formats/test_checkpoint.c',
    'life/formats/test_formats.c',
    'life/formats/test_pattern_files.c',
    'life/rules/test_automaton.c',
    'life/rules/test_rule.c',
    'life/test_algebra.c',
    'life/test_period.c',
    'life/test_placement.c',
    'life/test_shades.c',
    'life/test_store.c',
    'life/test_world.c',
    'support/gobans.c',
    'support/scratch.c',
    'support/worlds.c',
    'test_properties.c',
  ),
  c_args: criterion_args,
  link_with: [trials, three_input_kernels],
  dependencies: [engine_dep, go_inputs_dep, criterion],
)
# Trials use more threads than there are cores, so idle ones must not spin.
test('unit', unit_tests, env: {'OMP_WAIT_POLICY': 'passive'}, timeout: 900, verbose: true)

wrapped = []
foreach name : 'malloc calloc realloc posix_memalign free mmap64 mremap mprotect munmap read write pwrite64 fsync rename opendir fopen64'.split()
  wrapped += '-Wl,--wrap=' + name
endforeach
fault_tests = executable(
  'fault-tests',
  files('core/faults.c', 'core/test_faults.c', 'support/scratch.c', 'support/worlds.c'),
  c_args: criterion_args,
  link_args: wrapped,
  dependencies: [engine_dep, criterion],
)
test('faults', fault_tests, timeout: 600)

fault_sources = files('core/faults.c', 'core/faults_on_request.c')
faulty_programs = []
foreach name, program : {'life-fast': life_fast, 'life-census': life_census, 'goban': goban}
  faulty_programs += executable(
    'faulty-' + name,
    fault_sources,
    objects: program.extract_all_objects(recursive: false),
    link_args: wrapped,
    dependencies: life_run_dep,
  )
endforeach
if has_server
  faulty_programs += executable(
    'faulty-conversation',
    fault_sources + files('fuzz/messages.c', 'fuzz/replay.c'),
    link_args: wrapped,
    dependencies: [serve_dep, jansson],
  )
endif

programs_on_path = environment()
programs_on_path.set('HAS_PICTURES', png.found() and gif.found() ? 'yes' : '')
programs_on_path.set('HAS_ARCHIVES', archives.found() ? 'yes' : '')
programs_on_path.prepend('PATH', meson.current_build_dir())
programs_on_path.prepend('PATH', meson.project_build_root() / 'tools')
programs_on_path.prepend('PATH', meson.project_build_root() / 'bench')
foreach script : ['census', 'every_program', 'goban', 'life_fast', 'patterns', 'rules', 'unix']
  test(
    script,
    find_program('cli' / script + '.sh'),
    env: programs_on_path,
    depends: [go_inputs, goban, life_census, life_fast, lifebench],
    protocol: 'tap',
    timeout: 900,
    verbose: true,
  )
endforeach

programs_on_path.prepend('PATH', meson.project_build_root() / 'tools/serve')
programs_on_path.prepend('PATH', meson.project_build_root() / 'tools/mpi')
pytest = find_program('pytest.sh')
programs_under_test = []
foreach _, program : programs
  programs_under_test += program
endforeach
# Each folder with the modules that it needs, and whether this build has what it tests.
foreach suite : [['show', 'PIL, pyte', png.found() and gif.found()], ['serve', 'websockets', has_server], ['runs', 'numpy', true]]
  if suite[2]
    test(
      suite[0],
      pytest,
      args: [suite[1], meson.current_source_dir() / suite[0]],
      env: programs_on_path,
      depends: [programs_under_test, faulty_programs],
      timeout: 600,
    )
  endif
endforeach

if python.found()
  faulty_extension = python.extension_module(
    'faulty_core',
    fault_sources,
    objects: python_core.extract_all_objects(recursive: false),
    link_args: wrapped,
    dependencies: [picture_dep, python.dependency()],
  )
  test(
    'python',
    pytest,
    args: ['numpy', meson.current_source_dir() / 'python'],
    env: {
      'FAULTY_EXTENSION': faulty_extension.full_path(),
      'HAS_PICTURES': png.found() and gif.found() ? 'yes' : '',
      'PYTHON': python.full_path(),
      'PYTHONPATH': meson.project_build_root() / 'tools/python',
    },
    depends: [python_core, faulty_extension],
    timeout: 600,
  )
endif

if mpi.found()
  faulty_life_mpi = executable(
    'faulty-life-mpi',
    fault_sources + files('mpi/faults.c'),
    objects: life_mpi.extract_all_objects(recursive: false),
    link_args: wrapped,
    dependencies: [life_run_dep, mpi],
  )
  test(
    'mpi',
    find_program('../tools/mpi/loopback.sh'),
    args: [pytest.full_path(), 'pytest', meson.current_source_dir() / 'mpi'],
    env: programs_on_path,
    depends: [life_fast, life_mpi, faulty_life_mpi],
    timeout: 900,
  )
endif
