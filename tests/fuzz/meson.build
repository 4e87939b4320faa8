pattern_stores = files('../../tools/mpi/ledger.c', '../../tools/mpi/quad_store.c', '../../tools/mpi/word_store.c')
fuzzers = {
  'grids': ['worlds.c', []],
  'patterns': ['worlds.c', ['-DFUZZ_PATTERNS']],
  'mpi_patterns': [['mpi_patterns.c', pattern_stores], []],
  'rules': ['rules.c', []],
  'diagrams': ['records.c', ['-DFUZZ_FLAGS=0']],
  'sgf': ['records.c', ['-DFUZZ_FLAGS=LF_RECORDS_SGF_ONLY']],
}
if has_server
  fuzzers += {'messages': ['messages.c', []]}
endif

# They link only with clang, and only `run` builds them.
foreach name, source : fuzzers
  executable(
    name,
    source[0],
    include_directories: '../../tools',
    c_args: source[1],
    link_args: '-fsanitize=fuzzer',
    dependencies: name == 'messages' ? serve_dep : engine_dep,
    build_by_default: false,
  )
endforeach
