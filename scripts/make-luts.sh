#!/usr/bin/env bash
# Writes the built-in grades into luts/ (or the folder given) as XLUT files, the form that the Studio caches.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-$root/luts}
mkdir -p "$folder"
for name in neutral standin-vanilla standin-nova standin-preem; do
    "${RIGCAL:-$root/build/rigcal}" lut convert "$name" -o "$folder/$name.bin" >/dev/null
    echo "$folder/$name.bin"
done
