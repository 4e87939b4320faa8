# The files and the flags of this system.
os_args = []
os_link_args = []
export_args = []
stack_args = []
# As glibc gives a thread, where others give less than ours need.
stack_bytes = '8388608'

is_unix = host_machine.system() != 'windows'
if not is_unix
  os_sources = files(
    'windows/files.c',
    'windows/folders.c',
    'windows/machine.c',
    'windows/memory.c',
    'windows/replacement.c',
  )
  os_program_sources = files('windows/program.c', 'windows/terminal.c')
  os_deps = []
  os_program_deps = []
  os_args += ['-D_WIN32_WINNT=0x0A00', '-D__USE_MINGW_ANSI_STDIO=1']
  # Nothing finds the compiler's own DLLs outside its shell.
  os_link_args += '-static'
  stack_args += '-Wl,--stack,' + stack_bytes
  export_args += '-DLF_EXPORT=__declspec(dllexport)'
  if cc.get_id() == 'gcc'
    # Here gcc aligns the stack to only 16 bytes, yet puts wider vectors on it with aligned moves.
    unaligned_moves = '-Wa,-muse-unaligned-vector-move'
    assert(cc.has_argument(unaligned_moves), 'gcc for Windows needs binutils 2.38 or later')
    os_args += unaligned_moves
  endif
else
  os_sources = files('unix/files.c', 'unix/machine.c', 'unix/memory.c', 'unix/replacement.c')
  os_program_sources = files('unix/program.c', 'unix/server.c', 'unix/terminal.c')
  os_deps = [dependency('threads')]
  os_program_deps = [cc.find_library('dl', required: false)]
  if host_machine.system() == 'linux'
    os_sources += files('unix/cgroup.c', 'unix/linux.c')
    os_args += ['-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64']
    # musl takes the size of its threads' stacks from this.
    stack_args += '-Wl,-z,stack-size=' + stack_bytes
  elif host_machine.system() == 'darwin'
    os_sources += files('unix/macos.c')
    # Only the second declares newlocale() in older SDKs.
    os_args += ['-D_DARWIN_C_SOURCE', '-include', 'xlocale.h']
  else
    error('life-fast builds for Linux, macOS and Windows; engine/os/ is the place to add another')
  endif
endif

add_project_arguments(os_args, language: 'c')
add_project_link_arguments(os_link_args, stack_args, language: 'c')
