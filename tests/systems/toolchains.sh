# shellcheck shell=bash
# Fetches and builds what the other systems need, once, into .cache/. It runs in the project's root.
cache=$PWD/.cache

# from_conda FOLDER PLATFORM PACKAGE...
from_conda() {
    [[ ! -e $cache/$1/conda-meta/history ]] || return 0
    rm -rf "${cache:?}/$1"
    CONDA_OVERRIDE_OSX=13.0 CONDA_OVERRIDE_WIN=10 \
        micromamba create -y -c conda-forge -p "$cache/$1" --platform "$2" "${@:3}" >/dev/null
}

fetch_zig() {
    from_conda zig linux-64 zig=0.15.2 meson
}

# Debian has these libraries only for glibc, but its sources serve for any system. The machine's own
# lists of packages are left as they are.
debian_sources() (
    [[ ! -d $cache/sources/zlib ]] || return 0
    mkdir -p "$cache/sources/lists/partial"
    cd "$cache/sources" || return
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' 'Component: main' |
        sort -u >sources.list
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::lists=$PWD/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)") name
    "${apt[@]}" update
    for name in jansson libwebsockets zlib; do
        "${apt[@]}" source --download-only $name
        mkdir -p $name
        tar -xf "$name"_*.orig.tar.*[^c] -C $name --strip-components 1
    done
)

# from_source NAME PREFIX CMAKE_FLAG...: a static library. CC is the compiler.
from_source() {
    local build=$2/build-$1
    [[ ! -e $build/install_manifest.txt ]] || return 0
    debian_sources
    mkdir -p "$2"
    {
        cmake -S "$cache/sources/$1" -B "$build" -G Ninja -DCMAKE_INSTALL_PREFIX="$2" "${@:3}" &&
            ninja -C "$build" install
    } >"$build.log" 2>&1 || { tail -n 40 "$build.log" && return 1; }
}

# server_libraries PREFIX CMAKE_FLAG...
server_libraries() {
    from_source jansson "$@" -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON
    from_source libwebsockets "$@" -DLWS_WITH_{SSL,SHARED,LIBCAP}=OFF -DDISABLE_WERROR=ON \
        -DLWS_WITHOUT_{TESTAPPS,CLIENT}=ON
}

# wrapper FILE COMMAND...: a script that runs the command with its own arguments.
wrapper() {
    mkdir -p "$(dirname "$1")"
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
    chmod +x "$1"
}

# cross_file FILE SYSTEM CPU PREFIX [LINE...]: the compiler is CC, and the libraries are in PREFIX.
cross_file() {
    cat >"$1" <<END
[binaries]
c = ['ccache', '$CC']
ar = '${AR:-ar}'
strip = 'true'
pkgconfig = 'pkg-config'
pkg-config = 'pkg-config'
$(printf '%s\n' "${@:5}")
[properties]
pkg_config_libdir = ['$4/lib/pkgconfig', '$4/share/pkgconfig']
[built-in options]
c_args = ['-I$4/include']
c_link_args = ['-L$4/lib']
[host_machine]
system = '$2'
cpu_family = '$3'
cpu = '$3'
endian = 'little'
END
}
