#!/usr/bin/env bash
# ways.sh BUILD: installs each way into an empty place outside the checkout, and runs a job there.
# The sdist and the git URL hold what is committed.
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "${1:?needs a build folder}" && pwd)
# shellcheck source=tests/cli/lib.sh
source "$root/tests/cli/lib.sh"

# run_jobs FOLDER: with the programs that are in it.
run_jobs() {
    "$1/life-fast" --random 8192x8192 -n 1000 --summary | grep -q '"population":2901159,'
    echo '3o!' | "$1/life-census" - | grep -q '^xp2_7,1,blinker,$'
    printf '.#.\n#o#\n.#.\n' | prints 'true\n' "$1/goban" taken - 1 1
}

install_with_meson() {
    meson install -C "$build" --destdir "$PWD" --quiet
    prefix=$PWD/usr/local
    libraries=$(dirname "$(find "$prefix" -name liblifefast.a)")
    export PKG_CONFIG_PATH=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$PWD
    read -ra flags < <(pkg-config --cflags --libs lifefast)
}

test_meson_installs_programs_manuals_and_completion() {
    local program
    install_with_meson
    run_jobs "$prefix/bin"
    for program in "$prefix"/bin/*; do
        man --warnings -l "$prefix/share/man/man1/${program##*/}.1" 2>warnings >page
        grep -q -- --max-memory page
        holds warnings ''
    done
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/goban"
    set +e
    COMP_CWORD=1 _life_fast "$prefix/bin/goban" s goban
    same "${COMPREPLY[*]}" 'status show score'
    COMP_CWORD=1 _life_fast "$prefix/bin/life-fast" --e life-fast
    same "${COMPREPLY[*]}" '--edges --engine --every'
    COMP_CWORD=2 _life_fast "$prefix/bin/life-fast" '' --edges 2>/dev/null
    same "${COMPREPLY[*]}" 'dead wrap infinite'
}

test_the_libraries_export_only_their_own_names() {
    install_with_meson
    readelf -d "$libraries/liblifefast.so" | grep -q 'SONAME.*liblifefast.so.1\]'
    nm -D --defined-only "$libraries/liblifefast.so" | awk '{ print $3 }' | sort >exported
    grep -ohE '\blf_[a-z_]+\(' "$prefix"/include/lifefast/*.h | tr -d '(' | sort -u |
        grep -vx lf_sink | diff - exported
    sort "$root/tests/install/symbols.txt" | diff - exported
    same "$(nm -g --defined-only "$libraries/liblifefast.a" | awk 'NF == 3 && $3 !~ /^lf_/')" ''
}

test_each_header_compiles_alone_as_c_and_cpp() {
    local header
    install_with_meson
    for header in "$prefix"/include/lifefast/*.h; do
        echo "#include <lifefast/${header##*/}>" >alone
        cc -x c -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "${flags[0]}" alone
        c++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "${flags[0]}" alone
    done
}

test_the_examples_in_the_docs_link_every_way() {
    local example static
    install_with_meson
    read -ra static < <(pkg-config --static --cflags --libs lifefast)
    awk '/^```$/ { file = "" } file { print >file } /^```c$/ { file = "example" ++count ".c" }' \
        "$root/README.md" "$root"/docs/*.md
    for example in example*.c; do
        cc -Wall -Wextra -Werror "$example" "${flags[@]}" -o shared
        c++ -x c++ "$example" "${flags[@]}" -o shared-cpp
        cc -static "$example" "${static[@]}" -o static 2>/dev/null
        for program in shared shared-cpp static; do
            LD_LIBRARY_PATH=$libraries prints "$(sed -n 's|^// prints: ||p' "$example")\n" "./$program"
        done
    done
}

test_as_a_meson_subproject() {
    cp "$root"/tests/install/subproject/* .
    mkdir subprojects
    git clone -q "$root" subprojects/life-fast
    meson setup build --force-fallback-for=lifefast
    meson compile -C build
    build/user
}

new_environment() {
    /usr/bin/python3 -m venv --system-site-packages venv
    export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
}

# pip_install WHAT
pip_install() {
    venv/bin/pip install --no-build-isolation "$1"
    run_jobs venv/bin
    prints '633\n' venv/bin/python -c "from lifefast import World
w = World.parse('bo\$3bo\$2o2b3o!'); w.step(5206); print(w.population)"
    compgen -G 'venv/lib/*/site-packages/lifefast/py.typed'
    same "$(ldd venv/bin/{life-fast,goban} venv/lib/*/site-packages/lifefast/*.so |
        grep -E 'websockets|jansson|libmpi|liblifefast' || true)" ''
}

test_pip_from_a_wheel() {
    new_environment
    venv/bin/pip wheel --no-build-isolation "$root"
    pip_install lifefast-*.whl
}

test_pip_from_an_sdist() {
    new_environment
    git clone -q "$root" source
    (cd source && ../venv/bin/python -c 'import mesonpy; mesonpy.build_sdist("..")')
    rm -rf source
    pip_install lifefast-*.tar.gz
}

test_pip_from_a_git_url() {
    new_environment
    pip_install "git+file://$root"
}

run_tests
