#!/usr/bin/env bash
# pytest.sh MODULES ARGUMENTS...: runs pytest with a Python that has those modules too.
set -eu

for python in ${PYTHON:-/usr/bin/python3 python3}; do
    if "$python" -c "import pytest, $1" 2>/dev/null; then
        exec "$python" -B -m pytest -q -p no:cacheprovider "${@:2}"
    fi
done
echo "skipped: no Python here has pytest, $1" >&2
[[ -z ${CI:-} ]] || exit 1
exit 77
