#!/usr/bin/env bash
# Runs the suites of tests/windows and tests/cli, and that of bare folders, against EXE under Wine.
# tests/windows/posix-only.txt lists the tests that are left out.
# usage: [CK_RUN_SUITE=name] scripts/windows/test.sh EXE TESTS
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/windows/wine.sh
source "$root/scripts/windows/wine.sh"
work=$(mktemp -d)
trap 'stop_wine; rm -rf "$work"' EXIT
start_wine "$work" "$1"
RIGCAL_EXE=$(realpath "$1")
RIGCAL_SKIP=" $(sed '/^#/d' "$root/tests/windows/posix-only.txt" | xargs) "
export RIGCAL=$work/rigcal RIGCAL_SOURCE=$root RIGCAL_EXE RIGCAL_SKIP

suites=$(basename -s .c "$root"/tests/{windows,cli}/test_*.c "$root"/tests/capture/test_folder.c | sed 's/^test_//')
status=0
for suite in ${CK_RUN_SUITE:-$suites}; do
    CK_RUN_SUITE=$suite "$2" || status=1
done
exit "$status"
