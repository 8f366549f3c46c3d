#!/usr/bin/env bash
# Fails when a folder includes a header from a folder that is not below it (docs/architecture.md).
set -euo pipefail
cd "$(dirname "$0")/.."
declare -A below=(
    [base]="" [colour]="base" [scene]="base colour" [measure]="base colour"
    [render]="base colour scene" [fit]="base colour scene"
    [formats]="base colour scene measure render"
    [jobs]="base colour scene measure render fit formats"
    [report]="base colour scene measure render fit formats jobs"
)
status=0
for layer in "${!below[@]}"; do
    for other in "${!below[@]}" cli; do
        [[ " $layer ${below[$layer]} " == *" $other "* ]] && continue
        if grep -rsnE "#include (<rigcal/|\")$other/" "src/$layer" "include/rigcal/$layer" | grep .; then
            echo "$layer may not use $other" >&2
            status=1
        fi
    done
done
exit "$status"
