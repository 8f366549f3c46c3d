#!/usr/bin/env bash
# Every public .cube file gives OpenColorIO's answer at every probe, within 1e-5 * max(1, |value|).
set -euo pipefail
expected=$SHARED/public/expected.json
for file in $(jq -r '.cube | keys[]' "$expected"); do
    jq -r '.probes[] | @tsv' "$expected" | while read -r r g b; do
        "$RIGCAL" lut sample "$SHARED/public/cube/$file" "$r" "$g" "$b" --format json
    done | jq -s --arg file "$file" '{key: $file, value: map(.rgb)}'
done | jq -rs --slurpfile expected "$expected" '
    from_entries as $found
    | [$expected[0].cube | to_entries[] | [.value, $found[.key]] | map(flatten) | transpose[]
       | ((.[0] - .[1]) | fabs) / ([1, (.[0] | fabs)] | max)]
    | "\(length) values in \($found | length) files: worst error \(max)",
      if max > 1e-5 then error("above 1e-5") else empty end'
