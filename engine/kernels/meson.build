# One source, compiled once for each instruction set. Only these objects get special flags,
# so the library runs on any CPU of its architecture.
instruction_sets = {'scalar': []}
kernel_builds = {'scalar': ['scalar']}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mpopcnt', '-mbmi', '-mbmi2']
  instruction_sets += {
    'sse2': [],
    'avx2': avx2_flags,
    'avx512': avx2_flags + ['-mavx512f', '-mavx512bw'],
  }
  kernel_builds += {
    'sse2': ['sse2'],
    'avx2': ['avx2'],
    'avx512': ['avx512'],
    'avx512_quad': ['avx512', '-DLF_FOUR_PIPES'],
  }
elif host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
  instruction_sets += {'neon': []}
  kernel_builds += {'neon': ['neon']}
endif

# With a sanitizer's checks, unrolled loops take minutes to compile, and UBSan's messages for all the
# inlined code take longer to load than most tests take to run.
under_sanitizer = []
if get_option('b_sanitize') != 'none'
  under_sanitizer = ['-DLF_UNROLL=', '-fsanitize-undefined-trap-on-error']
endif

isa_args = {}
foreach isa, flags : instruction_sets
  isa_args += {isa: flags + under_sanitizer + ['-DLF_ISA_HEADER="kernels/isa/@0@.h"'.format(isa)]}
endforeach

# Otherwise gcc reorders the gates, and must then copy the inputs that they overwrite.
keep_gate_order = cc.get_supported_arguments('-fno-tree-ter')

kernel_source = files('kernels.c')
kernel_objects = []
foreach name, build : kernel_builds
  kernel_objects += static_library(
    'kernels_' + name,
    kernel_source,
    c_args: isa_args[build[0]] + keep_gate_order + [
      build.get(1, []),
      '-DLF_KERNELS_NAME=lf_kernels_' + name,
      '-DLF_BUILD_NAME="@0@"'.format(name),
    ],
    kwargs: engine_options,
  ).extract_all_objects(recursive: false)
endforeach
