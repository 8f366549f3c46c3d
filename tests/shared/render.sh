#!/usr/bin/env bash
# The rasterizer against three.js, on the practice head: box means of each light alone, in scene-linear light.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
reference=$SHARED/head/reference.json
jq '{units: "pixels", game: (.boxes | map_values([.[0] - .[2] / 2, .[1] - .[3] / 2, .[2], .[3]]))}' \
    "$reference" >"$work/patches.json"

# Prints {box, light, ours, theirs} for each box and light of one of the reference's tables.
measure() {
    local table=$1
    shift
    "$RIGCAL" render --mesh "$SHARED/head/head.glb" --size 1000x1000 --yaw 10 --solo --exr "$@" -o "$work/$table" >/dev/null
    "$RIGCAL" patches --patches "$work/patches.json" --lut neutral --format json "$work/$table"/solo-*.exr |
        jq --slurpfile reference "$reference" --arg table "$table" 'map(
            (.file | capture("solo-(?<light>.*)[.]exr").light) as $light
            | {box: .patch, $light, ours: .linear, theirs: $reference[0][$table][.patch][$light]})'
}

# The worst channel counts, where that channel has over 2 % of the box's.
measure lambert --material lambert --shadows off | jq -er '
    [group_by(.box)[] | range(3) as $c | (map(.theirs[$c]) | add) as $total
     | .[] | select(.theirs[$c] > 0.02 * $total) | {box, light, error: (.ours[$c] / .theirs[$c] - 1 | fabs)}]
    | length as $count | max_by(.error)
    | "lambert: worst of \($count) is \(.error * 1e4 | round / 100) % (\(.box), \(.light)); the limit is 2 %", .error <= 0.02'

measure standard_shadowed | jq -er '
    [group_by(.box)[] | {box: .[0].box, error: ([range(3) as $c | (map(.ours[$c]) | add) / (map(.theirs[$c]) | add) - 1 | fabs] | max)}]
    | (.[] | "standard: \(.box) \(.error * 1e4 | round / 100) %"),
      (length == 13 and all(.error <= (if .box == "nose_shadow" then 0.15 else 0.06 end)))'
