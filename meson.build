project(
  'life-fast',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.62',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
openmp = dependency('openmp', language: 'c')
zlib = dependency('zlib', required: get_option('gzip'))

add_project_arguments(
  '-D_GNU_SOURCE',
  '-D_FILE_OFFSET_BITS=64',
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

install_subdir('include/lifefast', install_dir: get_option('includedir'))
public_includes = include_directories('include')

subdir('engine')
subdir('tools')
subdir('bench')
subdir('tests')
