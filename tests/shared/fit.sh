#!/usr/bin/env bash
# The fit against the planted values of the practice sessions.
set -euo pipefail
: "${RIGCAL:?}" "${SHARED:?}"

# usage: check SESSION KEY% FILLS% EXPOSURE% YAW_DEGREES CONDITION [OPTION...]
check() {
    local session=$SHARED/sessions/$1 label="$1 ${*:7}"
    "$RIGCAL" fit "$session/session.json" --format json "${@:7}" |
        jq -er --slurpfile truth "$session/truth.json" --arg name "$label" --argjson most "[$2, $3, $4, $5]" '
        def r: . * 100 | round / 100;
        def holds(key; value): .intervals[key] | .[0] <= value and value <= .[1];
        def half(key): .intervals[key] | (.[1] - .[0]) / 2;
        $truth[0] as $t | .calibration as $c
        | [100 * ($c.gains.Main_Face / $t.gains.Main_Face - 1), 100 * ($c.gains.Fill_Upper / $t.gains.Fill_Upper - 1),
           100 * ($c.exposure / $t.exposure - 1), $c.yawOffset - $t.yawOffset] as $errors
        | [100 * half("Main_Face") / $t.gains.Main_Face, 100 * half("Fill_Upper") / $t.gains.Fill_Upper, half("yawOffset")] as $widths
        | "\($name): errors of Main_Face %, fills %, exposure %, yaw \($errors | map(r)); half-widths \($widths | map(r))",
          (all(range(4); ($errors[.] | fabs) <= $most[.]) and holds("Main_Face"; $t.gains.Main_Face)
           and holds("Fill_Upper"; $t.gains.Fill_Upper) and holds("yawOffset"; $t.yawOffset) and ('"$6"'))'
}

# shellcheck disable=SC2016 # $widths is jq's
check two-captures 5 10 2 1 '$widths[0] <= 15 and $widths[1] <= 25 and $widths[2] <= 3 and .outliers == []'
# Its skin is up to 10 % brighter, which belongs in the exposure.
check path-traced 10 15 12 1.5 'any(.outliers[]; .capture == "hair" and .region == "cheek_lit")'
check fringe 10 15 5 1.5 true
check two-captures 8 15 6 1.5 true --mesh "$SHARED/head/head.glb"
check two-captures 10 15 5 1.5 'any(.undetermined[]; . == "Main_Feet")' --free all

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints one line of JSON: the errors and half-widths of the key and the fills in percent, and of the yaw.
# usage: measure FOLDER TRUTH [OPTION...]
measure() {
    "$RIGCAL" fit "$1" --format json "${@:3}" | jq -c --slurpfile truth "$2" '
        $truth[0] as $t | . as $fit | ["Main_Face", "Fill_Upper", "yawOffset"] | map(
            (if . == "yawOffset" then [$t[.], $fit.calibration[.], 1]
             else [$t.gains[.] // 1, $fit.calibration.gains[.] // 1] | . + [.[0] / 100] end) as [$true, $fitted, $unit]
            | ($fit.intervals[.] // [-1e9, 1e9]) as [$low, $high]
            | {error: (($fitted - $true) / $unit | fabs), half: (($high - $low) / 2 / $unit),
               miss: ($true < $low or $true > $high)})'
}

# Standard input has the lines of `measure`. usage: judge LABEL COUNT CONDITION
judge() {
    jq -ers --arg name "$1" --argjson count "$2" '
        def median: sort | (.[length / 2 | floor] + .[(length - 1) / 2 | floor]) / 2;
        def r: map(. * 10 | round / 10);
        def within($most): [., $most] | transpose | all(.[0] <= .[1]);
        length as $fitted | transpose
        | {median: map(map(.error) | median), worst: map(map(.error) | max), half: map(map(.half) | median),
           misses: (flatten | map(select(.miss)) | length)}
        | "\($name): key %, fills %, yaw: median \(.median | r), worst \(.worst | r), half-width \(.half | r); \(.misses) of \(3 * $fitted) miss",
          ($fitted == $count and ('"$3"'))'
}

lifelike=("$SHARED"/sessions/lifelike/*/{raster,played,default})
for session in "${lifelike[@]}"; do measure "$session" "$session/truth.json"; done | judge lifelike 6 \
    '(.median | within([8, 10, 1.5])) and (.worst | within([20, 28, 3.5])) and (.half | within([20, 25, 5])) and .misses <= 2'
for session in "${lifelike[@]}"; do measure "$session" "$session/truth.json" --mesh head; done |
    judge 'lifelike --mesh head' 6 '.median[2] <= 4 and .misses <= 2'

for session in "${lifelike[@]}"; do
    bare=$(mktemp -d -p "$scratch")
    cp -r "$session"/{face,hair}.png "$session/../studio-face" "$bare"
    lut=$(jq -r .lut "$session/session.json")
    [[ -f $session/$lut ]] && lut=$session/$lut
    jq .rendered_with "$session/session.json" >"$bare.json"
    measure "$bare" "$session/truth.json" --lut "$lut" --rendered-with "$bare.json"
done | judge 'lifelike as bare folders' 6 '(.median | within([10, 12, 2])) and .misses <= 2'

for lut in "$SHARED"/faults/toe-*.cube; do
    for mesh in "" "$SHARED"/sessions/lifelike/*/v.glb; do
        "$RIGCAL" synth -o "$scratch/toe" --force --lut "$lut" ${mesh:+--mesh "$mesh"} >/dev/null
        measure "$scratch/toe" "$scratch/toe/truth.json"
    done
done | judge 'grades with a toe' 6 '(.worst | within([6, 8, 1.5])) and .misses == 0'
