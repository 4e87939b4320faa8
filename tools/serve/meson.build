wants_server = get_option('server').require(is_unix, error_message: 'life-serve is not offered on Windows')
websockets = dependency('libwebsockets', required: wants_server)
jansson = dependency('jansson', version: '>= 2.13', required: wants_server)
has_server = websockets.found() and jansson.found()
if not has_server
  subdir_done()
endif

page = custom_target(
  'page',
  input: files(
    'page/camera.js',
    'page/dom.js',
    'page/files.js',
    'page/french.js',
    'page/gestures.js',
    'page/go.js',
    'page/go_board.js',
    'page/go_record.js',
    'page/go_tree.js',
    'page/go_work.js',
    'page/icon.svg',
    'page/index.html',
    'page/keep.js',
    'page/life.js',
    'page/life_cells.js',
    'page/life_census.js',
    'page/life_drawing.js',
    'page/life_keep.js',
    'page/life_run.js',
    'page/life_selection.js',
    'page/life_world.js',
    'page/link.js',
    'page/main.js',
    'page/notices.js',
    'page/numbers.js',
    'page/patterns.js',
    'page/plot.js',
    'page/share.js',
    'page/stage.js',
    'page/style.css',
    'page/words.js',
  ),
  output: 'page_files.c',
  command: [find_program('embed.sh'), '@INPUT@'],
  capture: true,
)

serve_dep = declare_dependency(
  link_with: static_library(
    'serve',
    files(
      'access.c',
      'api.c',
      'client.c',
      'generations.c',
      'go.c',
      'go_frame.c',
      'go_line.c',
      'go_record.c',
      'go_tree.c',
      'life.c',
      'life_commands.c',
      'life_files.c',
      'life_frame.c',
      'life_selection.c',
      'message.c',
      'quota.c',
      'timeline.c',
    ),
    dependencies: [picture_dep, jansson],
  ),
  dependencies: [picture_dep, dependency('threads')],
)

life_serve = executable(
  'life-serve',
  files('http.c', 'listen.c', 'main.c', 'server.c', 'websocket.c'),
  page,
  dependencies: [serve_dep, websockets],
  install: true,
)
programs += {'life-serve': life_serve}
