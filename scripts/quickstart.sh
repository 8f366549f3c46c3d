#!/usr/bin/env bash
# Installs missing packages, builds rigcal, and refits a capture session: the example, unless one is given.
set -euo pipefail
usage="usage: $0 [SESSION [OPTIONS FOR rigcal fit]]"
root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")/.." && pwd)
if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    echo "$usage"
    exit
fi
session=${1:-$root/captures.example}
if [[ $session == -* ]]; then
    echo "$usage" >&2
    exit 2
fi

"$root/scripts/packages.sh" build
make -s -C "$root" -j"$(nproc)" BUILD=build >&2

# A fit that fails its own checks (exit 1) still writes the report, which says why.
report=$root/build/report.html
status=0
"$root/build/rigcal" fit "$session" --report "$report" "${@:2}" || status=$?
if ((status <= 1)); then
    printf '\nOpen the report in a browser: %s\n' "$report"
fi
exit "$status"
