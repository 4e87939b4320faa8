#!/usr/bin/env bash
# life-mpi under MPICH's launcher gives what life-fast gives. tests/mpi has the rest, with Open MPI.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

on_ranks() {
    timeout 120 mpiexec.mpich -launcher fork -hosts localhost -n "$1" life-mpi "${@:2}"
}

test_soups_and_files() {
    local job=(--random 700x500 -n 100 --edges wrap --rule B36/S23) format
    for format in pbm txt rle; do
        life-fast "${job[@]}" -o one.$format
        on_ranks 3 "${job[@]}" -o many.$format
        cmp one.$format many.$format
        on_ranks 2 many.$format -n 9 -o many.$format
        life-fast one.$format -n 9 | cmp - many.$format
    done
}

test_a_failure_is_told_once() {
    fails 1 'gone.pbm: cannot read: No such file or directory' on_ranks 2 gone.pbm
}

run_tests
