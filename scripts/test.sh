#!/usr/bin/env bash
# Installs missing packages, builds rigcal and runs its tests. Arguments go to make, such as BUILD=folder.
set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "$0")")/.." && pwd)
"$root/scripts/packages.sh" build test
make -s -C "$root" -j"$(nproc)" "$@" test
