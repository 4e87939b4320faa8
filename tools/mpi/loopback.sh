#!/usr/bin/env bash
# Runs a command in a network namespace that has only loopback: Open MPI listens on every interface.
set -eu

as_root=()
((EUID == 0)) || as_root=(--map-root-user)
if ! unshare --net "${as_root[@]}" ip link set lo up 2>/dev/null; then
    echo 'skipped: this needs unshare, ip, and leave to make a network namespace' >&2
    [[ -z ${CI:-} ]] || exit 1
    exit 77
fi
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
exec unshare --net "${as_root[@]}" sh -c 'ip link set lo up && exec "$@"' sh "$@"
