#!/usr/bin/env bash
# wheel.sh WHEEL PYTHON OLD_GLIBC: the wheel installs and runs with nothing beside Python.
wheel=$(realpath "$1") python=$2 old=$3
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

alone() {
    env -i PATH="$PWD/venv/bin" "$@"
}

test_it_needs_no_compiler_and_no_other_library() {
    "$python" -m venv venv
    alone pip install -q --no-index --disable-pip-version-check "$wheel"
    alone life-fast --random 8192x8192 -n 1000 --summary | grep -q '"population":2901159,'
    echo '3o!' | alone life-census - | grep -q '^xp2_7,1,blinker,$'
    printf '.#.\n#o#\n.#.\n' | prints 'true\n' alone goban taken - 1 1
    echo '(;B[aa];W[aa])' >a.sgf && tar -czf games.tgz a.sgf
    expect 1 'games.tgz/a.sgf: game 1, move 2: occupied\n' '' alone goban check games.tgz
    prints 0 bash -c 'venv/bin/life-fast --random 2000 --density 0 | head -c 1'

    local job="from lifefast import World
w = World.parse('bo\$3bo\$2o2b3o!'); w.save('w.gif', steps=3); w.step(5206)
w.save('w.png'); w.save('w.rle.gz'); print(World.load('w.rle.gz').population)"
    prints '633\n' alone python -c "$job"
    cp "$python" venv/bin/old
    "${python%/*}/patchelf" --set-interpreter "$old/ld-linux-x86-64.so.2" venv/bin/old
    prints '633\n' alone LD_LIBRARY_PATH="$old:${python%/bin/*}/lib" old -c "$job"

    # These few come with every Linux.
    find venv -path '*lifefast*' -type f -exec ldd {} + 2>/dev/null | grep '=>' >needed || true
    grep -q 'lifefast.libs/libgomp' needed
    same "$(grep -Ev "lifefast.libs/|lib(c|m|dl|rt|pthread|z)\.so" needed || true)" ''
}

run_tests
