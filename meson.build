project(
  'life-fast',
  'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 0.62',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
openmp = dependency('openmp', language: 'c', required: get_option('openmp'))
iconv = dependency('iconv')
zlib = dependency('zlib', required: get_option('gzip'))

add_project_arguments(
  # Some parameters are used only by pragmas.
  openmp.found() ? [] : ['-Wno-unknown-pragmas', '-Wno-unused-parameter'],
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wformat=2',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)
subdir('engine/os')

# A wheel holds the Python package and the main programs. A subproject needs only the library.
is_wheel = get_option('wheel')
installs_library = not is_wheel
if installs_library
  install_subdir('include/lifefast', install_dir: get_option('includedir'))
endif
public_includes = include_directories('include')

subdir('engine')
if meson.is_subproject()
  subdir_done()
endif
subdir('tools')
if not is_wheel
  subdir('bench')
  subdir('tools/manual')
  subdir('tests')
endif
