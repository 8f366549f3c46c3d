#!/usr/bin/env bash
# Given the same head and calibrations, synth must make the practice session that three.js drew. The turned
# capture shows that both agree on the signs of turn and yaw.
set -euo pipefail
practice=$SHARED/sessions/two-captures
lut=$SHARED/sessions/luts/agx.bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

jq .rendered_with "$practice/session.json" >"$work/studio.json"
"$RIGCAL" synth -o "$work/made" --mesh "$SHARED/head/head.glb" --lut "$lut" --size 640x360 --orbited \
    --calibration "$practice/truth.json" --rendered-with "$work/studio.json" >/dev/null

for capture in face hair; do
    diff <(cd "$practice/$capture/studio" && ls) <(cd "$work/made/$capture/studio" && ls)
    apart=$(jq -n 'input.studio.landmarks as $a | input.studio.landmarks as $b
        | [$a | keys[] | hypot($a[.][0] - $b[.][0]; $a[.][1] - $b[.][1])] | max' \
        "$practice/$capture/regions.json" "$work/made/$capture/regions.json")
    # The near cheek, whose light changes by 80 % over the trial yaws. The far one would test the rasterizer's
    # grazing rim light instead.
    jq '.studio.landmarks | (.eye_left[0] - .eye_right[0]) as $eyes | {game: {boxes: {
        right: [.eye_right[0], .nose_tip[1], $eyes / 2, $eyes]}}}' \
        "$practice/$capture/regions.json" >"$work/boxes.json"
    worst=$(for session in "$practice" "$work/made"; do
        "$RIGCAL" patches --regions "$work/boxes.json" --lut "$lut" --format json "$session/$capture"/studio/creator-yaw*.png
    done | jq -s 'map(map(.linear | 0.2126 * .[0] + 0.7152 * .[1] + 0.0722 * .[2])) | transpose
        | map(.[1] / .[0] - 1 | fabs * 100) | max')
    printf '%s: landmarks within %.1f px, right cheek within %.1f %% at five yaws\n' "$capture" "$apart" "$worst"
    # The practice landmarks slip by a pixel or so; 6 % is the renderer's own allowance against three.js.
    jq -en "$apart < 3 and $worst < 6" >/dev/null
done
