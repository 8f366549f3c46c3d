#!/usr/bin/env bash
# Fails when a folder includes a header from a folder that is not below it (docs/architecture.md), or when
# modules include each other in a circle.
set -euo pipefail
cd "$(dirname "$0")/.."
declare -A below=(
    [base]="" [os]="base" [colour]="base" [scene]="base colour" [measure]="base colour"
    [render]="base colour scene" [fit]="base colour scene"
    [formats]="base os colour scene measure render"
    [capture]="base os colour scene measure render fit formats"
    [synth]="base os colour scene measure render formats"
    [output]="base os colour scene measure formats"
    [commands]="base os colour scene measure render fit formats capture synth output"
)
status=0
for layer in "${!below[@]}"; do
    for other in "${!below[@]}" cli; do
        [[ " $layer ${below[$layer]} " == *" $other "* ]] && continue
        if grep -rnE "#include \"$other/" "src/$layer"; then
            echo "$layer may not use $other" >&2
            status=1
        fi
    done
done
# A module is a source with its header.
grep -rHoP --include='*.[ch]' '#include "\K[^"]*\.h' src |
    sed -E 's/^src\/([^.]*)[^:]*:([^.]*).*/\1 \2/' | tsort >/dev/null || status=1
exit "$status"
