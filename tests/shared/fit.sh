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
