program_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'program',
    files('common/arguments.c', 'common/numbers.c', 'common/program.c', 'common/progress_bar.c'),
    dependencies: lifefast_dep,
  ),
  dependencies: lifefast_dep,
)

life_fast = executable(
  'life-fast',
  files('life-fast/main.c', 'life-fast/options.c', 'life-fast/report.c'),
  dependencies: program_dep,
  install: true,
)
