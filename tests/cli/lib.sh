# shellcheck shell=bash
# Runs the test_* functions of the script that sources it, each in an empty folder, and prints TAP.
# The programs under test come from PATH. A test may print TAP comments to descriptor 3.
# LEFT_OUT may be a pattern for the names of tests that are not to run.

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

skip() {
    [[ -z ${CI:-} ]] || fail "cannot skip in CI: $1"
    echo "$1" >&2
    exit 77
}

need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# same ACTUAL EXPECTED
same() {
    [[ $1 == "$2" ]] || fail "expected:" "$2" "got:" "$1"
}

# agree ACTUAL EXPECTED: for two commands' output, which is empty if both have failed.
agree() {
    [[ $2 ]] || fail 'nothing was printed'
    same "$@"
}

# holds FILE TEXT: the file is exactly TEXT, with printf's escapes.
holds() {
    same "$(cat "$1" && echo .)" "$(printf '%b.' "$2")"
}

# expect STATUS STDOUT STDERR COMMAND...
expect() {
    local status=0
    "${@:4}" >../stdout 2>../stderr || status=$?
    holds ../stderr "$3"
    holds ../stdout "$2"
    same "exit $status" "exit $1"
}

prints() {
    expect 0 "$1" '' "${@:2}"
}

# fails STATUS LINE COMMAND...
fails() {
    expect "$1" '' "$2\n" "${@:3}"
}

# wait_until COMMAND...: fails if the command has not succeeded within a minute.
wait_until() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "waited in vain for: $*" >&2 && return 1; }
        sleep 0.01
    done
}

# Runs a command line with a terminal for all three streams, and prints what the terminal got.
on_terminal() {
    need script
    script --quiet --return --command "$1" /dev/null </dev/null
}

run_tests() {
    local name folder status count=0 failed=0
    for name in $(compgen -A function -X "${LEFT_OUT:-}" test_); do
        folder=$(mktemp -d)
        mkdir "$folder/work"
        (
            set -euo pipefail
            trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
            cd "$folder/work"
            "$name"
        ) 3>&1 >"$folder/log" 2>&1
        status=$?
        count=$((count + 1))
        case $status in
        0) echo "ok $count - $name" ;;
        77) echo "ok $count - $name # SKIP $(tail -n 1 "$folder/log")" ;;
        *) failed=1 && echo "not ok $count - $name" && sed "s/^/$name: /" "$folder/log" >&2 ;;
        esac
        rm -rf "$folder"
    done
    echo "1..$count"
    return $failed
}
