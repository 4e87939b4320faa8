program_dep = declare_dependency(
  include_directories: include_directories('.'),
  link_with: static_library(
    'program',
    files(
      'common/arguments.c',
      'common/help.c',
      'common/numbers.c',
      'common/paths.c',
      'common/program.c',
      'common/progress_bar.c',
    ),
    os_program_sources,
    dependencies: engine_dep,
  ),
  dependencies: [engine_dep, os_program_deps],
)

libm = cc.find_library('m', required: false)
png = dependency('libpng', required: get_option('png'))
gif = dependency('cgif', required: get_option('gif'))
picture_dep = declare_dependency(
  link_with: static_library(
    'picture',
    files(
      'picture/canvas.c',
      'picture/film.c',
      'picture/gif.c',
      'picture/image.c',
      'picture/life.c',
      'picture/png.c',
    ),
    c_args: (png.found() ? ['-DHAS_PNG'] : []) + (gif.found() ? ['-DHAS_GIF'] : []),
    dependencies: [program_dep, libm, png, gif],
  ),
  dependencies: [program_dep, libm],
)

life_run_dep = declare_dependency(
  link_with: static_library(
    'life_run',
    files(
      'life-fast/checkpoints.c',
      'life-fast/glyphs.c',
      'life-fast/options.c',
      'life-fast/rectangle.c',
      'life-fast/report.c',
      'life-fast/run.c',
      'life-fast/watch.c',
    ),
    dependencies: picture_dep,
  ),
  dependencies: picture_dep,
)
life_fast = executable('life-fast', 'life-fast/main.c', dependencies: life_run_dep, install: true)

# Only its headers are needed, since goban loads it when it meets an archive.
archives = dependency('libarchive', required: get_option('archives').require(is_unix))
goban = executable(
  'goban',
  files(
    'goban/archives.c',
    'goban/boards.c',
    'goban/check.c',
    'goban/crew.c',
    'goban/file_list.c',
    'goban/folder.c',
    'goban/hand.c',
    'goban/info.c',
    'goban/main.c',
    'goban/options.c',
    'goban/picture.c',
    'goban/planes.c',
    'goban/playouts.c',
    'goban/queries.c',
    'goban/selection.c',
    'goban/show.c',
    'goban/walk.c',
  ),
  c_args: archives.found() ? ['-DHAS_ARCHIVE'] : [],
  dependencies: [picture_dep, archives.partial_dependency(compile_args: true)],
  install: true,
)

life_census = executable('life-census', 'life-census/main.c', dependencies: program_dep, install: true)

programs = {'life-fast': life_fast, 'life-census': life_census, 'goban': goban}
if not is_wheel
  subdir('serve')
  subdir('mpi')
endif

python = import('python').find_installation(required: is_wheel ? true : get_option('python'))
if python.found()
  subdir('python/lifefast')
endif
