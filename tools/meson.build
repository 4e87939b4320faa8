program_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'program',
    files(
      'common/arguments.c',
      'common/numbers.c',
      'common/paths.c',
      'common/program.c',
      'common/progress_bar.c',
    ),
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

goban = executable(
  'goban',
  files(
    'goban/boards.c',
    'goban/check.c',
    'goban/files.c',
    'goban/folder.c',
    'goban/main.c',
    'goban/options.c',
    'goban/planes.c',
    'goban/queries.c',
    'goban/show.c',
  ),
  dependencies: program_dep,
  install: true,
)
