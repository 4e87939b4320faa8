# The build folder holds the whole package, so that tests can import it from there.
package_files = [
  '__init__.py',
  '_batch.py',
  '_classroom.py',
  '_core.pyi',
  '_corpus.py',
  '_games.py',
  '_go_batches.py',
  '_goban.py',
  '_records.py',
  '_values.py',
  '_world.py',
  'py.typed',
]
python.install_sources(package_files, subdir: 'lifefast', pure: false)
foreach name : package_files
  configure_file(input: name, output: name, copy: true)
endforeach

python_core = python.extension_module(
  '_core',
  files(
    '../core/batch.c',
    '../core/games.c',
    '../core/goban.c',
    '../core/lists.c',
    '../core/module.c',
    '../core/patterns.c',
    '../core/records.c',
    '../core/world.c',
  ),
  dependencies: [picture_dep, python.dependency(static: false, include_type: 'system')],
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  subdir: 'lifefast',
  install: true,
)
