#!/usr/bin/env bash
# Under the practice grades and those with a toe, every unflagged 8-bit colour comes back within 0.05 of a code,
# and a game frame goes to scene light and back unchanged.
set -euo pipefail
for lut in "$SHARED"/sessions/luts/*.bin "$SHARED"/faults/toe-*.cube; do
    "$RIGCAL" lut info "$lut" --every-colour --format json | jq -r '
        "\(.lut | sub(".*/"; "")): \(.invertible * 1000 | round / 10) % invertible, worst round trip \(.round_trip)",
        if .round_trip < 0.05 and .invertible > 0.3 then empty else error("missed") end'
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
lut=$SHARED/sessions/luts/agx.bin frame=$SHARED/sessions/two-captures/face/game.png
"$RIGCAL" lut invert --lut "$lut" "$frame" -o "$work/first.exr" --format json | jq -r '
    "game frame: \(.clipped) clipped (the menu), \(.flat) flat, \(.unreachable) unreachable",
    if .clipped < 0.01 and .flat + .unreachable == 0 then empty else error("missed") end'
"$RIGCAL" lut apply --lut "$lut" "$work/first.exr" -o "$work/again.png" >/dev/null
"$RIGCAL" lut invert --lut "$lut" "$work/again.png" -o "$work/second.exr" >/dev/null
cmp "$work/first.exr" "$work/second.exr"
