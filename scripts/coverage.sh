#!/usr/bin/env bash
# How often the fit's 95 % intervals hold the planted values, over seeded synthetic sessions.
# usage: scripts/coverage.sh [COUNT [FIRST_SEED]]
#   SYNTH  options for `rigcal synth` (default --imperfect)    FIT   options for `rigcal fit`
#   KEEP   a folder in which to keep the sessions for the next run
set -euo pipefail
count=${1:-200} first=${2:-11001} # lower seeds chose the constants of the intervals
export RIGCAL=${RIGCAL:-$(dirname "$0")/../build/rigcal} SYNTH=${SYNTH---imperfect} FIT=${FIT-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export FOLDER=${KEEP:-$scratch}

# Prints one line of JSON: the planted and fitted values of one session. Rigs and grades take turns.
try_seed() {
    local seed=$1 rigs=(female male) luts=(standin-nova standin-vanilla standin-preem) synth fit
    local session=$FOLDER/$seed
    read -ra synth <<<"$SYNTH"
    read -ra fit <<<"$FIT"
    [[ -f $session/session.json ]] || "$RIGCAL" synth -o "$session" --seed "$seed" --rig "${rigs[seed % 2]}" \
        --lut "${luts[seed % 3]}" --size 1280x720 --studio-size 660x432 --threads 1 "${synth[@]}" >/dev/null
    # A refusal prints nothing, or a poor verdict.
    "$RIGCAL" fit "$session" --threads 1 --format json "${fit[@]}" | jq -c --slurpfile truth "$session/truth.json" '
        def row(key; fitted; planted): {error: (fitted - planted), planted: planted, interval: .intervals[key]};
        select(.verdict != "poor") | .calibration as $c | $truth[0] as $t | {
            Main_Face: row("Main_Face"; $c.gains.Main_Face // 1; $t.gains.Main_Face // 1),
            fills: row("Fill_Upper"; $c.gains.Fill_Upper // 1; $t.gains.Fill_Upper // 1),
            exposure: row("exposure"; $c.exposure; $t.exposure),
            yaw: row("yawOffset"; $c.yawOffset; $t.yawOffset)}'
}
export -f try_seed

# shellcheck disable=SC2016 # $1 is the inner shell's
seq "$first" $((first + count - 1)) | xargs -P "$(nproc)" -n 1 bash -c 'try_seed "$1"' _ >"$scratch/rows"
jq -rs --argjson count "$count" '
    def rounded: . * 100 | round / 100;
    def quantile(q): sort | .[(length - 1) * q | round];
    "\($count - length) of \($count) sessions were refused or called poor, and count as misses. Errors and half-widths in %, and in degrees for the yaw.\n",
    "| Value | Covered | Mean error | Median size | 95th percentile | Median half-width |", "|---|---|---|---|---|---|",
    (("Main_Face", "fills", "exposure", "yaw") as $name | map(.[$name] | .unit = if $name == "yaw" then 1 else .planted / 100 end)
        | (map(select(.interval and .interval[0] <= .planted and .planted <= .interval[1])) | length) as $covered
        | map(.error / .unit) as $errors
        | map(select(.interval) | (.interval[1] - .interval[0]) / 2 / .unit) as $widths
        | "| \($name) | \(100 * $covered / $count | rounded) % | \($errors | add / length | rounded) | \($errors | map(fabs) | quantile(0.5) | rounded)"
            + " | \($errors | map(fabs) | quantile(0.95) | rounded) | \($widths | quantile(0.5) | rounded) |")' "$scratch/rows"
