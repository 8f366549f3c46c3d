#!/usr/bin/env bash
# `check` and `pair` against the answers of the Studio's own two tools on two-captures/face.
# shellcheck disable=SC2016 # the quoted programs are jq's
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$SHARED/sessions/two-captures/face/studio"
common=(--lut ../../../luts/agx.bin --format json)

# check exits with 1 when a mark fails, as some do here.
check() { "$RIGCAL" check "${common[@]}" "$@" || [[ $? == 1 ]]; }
check --game ../game.png --studio creator-all.png --patches ../patches.json --k 0.53 >"$work/check.json"
"$RIGCAL" pair "${common[@]}" --game ../game.png --studio creator-all.png --regions ../regions.json >"$work/pair.json"

jq 'del(.studio)' ../patches.json >"$work/own-patches.json"
jq '.studio.landmarks = .game.landmarks' ../regions.json >"$work/own-regions.json"
check --game ../game.png --studio ../game.png --patches "$work/own-patches.json" >"$work/own-check.json"
"$RIGCAL" pair "${common[@]}" --game ../game.png --studio ../game.png --regions "$work/own-regions.json" >"$work/own-pair.json"

# The Studio's own frame at other exposures, rounded to 8 bits again: every mark must pass.
jq '{units, game: .studio}' ../patches.json >"$work/studio-patches.json"
for exposure in 0.5 0.8 1.5 2; do
    "$RIGCAL" lut regrade --lut ../../../luts/agx.bin --to-exposure "$exposure" creator-all.png -o "$work/exposed.png" >/dev/null 2>&1
    "$RIGCAL" check "${common[@]}" --game "$work/exposed.png" --studio creator-all.png --patches "$work/studio-patches.json" |
        jq -r --arg by "$exposure" '"exposure x \($by): fitted \(.exposure); marks that pass: \([.marks[] | select(.pass)] | length) of \(.marks | length)"'
done

jq -nr --slurpfile theirs ../studio-tools.json --slurpfile check "$work/check.json" --slurpfile pair "$work/pair.json" \
    --slurpfile own_check "$work/own-check.json" --slurpfile own_pair "$work/own-pair.json" '
    {check: $check[0], pair: $pair[0]} as $ours
    | [$theirs[0] | paths(type == "number" or type == "boolean") as $path
        | {name: ($path | join(".")), theirs: getpath($path), ours: ($ours | getpath($path))}] as $all
    | def matching($pattern): $all[] | select(.name | test($pattern));
      def gap: .ours - .theirs | fabs;
      def percent: 100 * gap / .theirs;
      "nose_shadow.(linear|R/G)" as $dark_channels | "nose_shadow (L)|ratios.nose_shadow|rms_log" as $dark_dependents
    | [["check: patch means, codes", 0.01, [matching("^check.patches") | gap]],
       ["check: exposure and the game'\''s ratios, %", 0.1, [matching("^check.(exposure|marks.*game)") | percent]],
       ["check: verdicts that differ", 0, [matching("pass$") | if .ours == .theirs then 0 else 1 end]],
       ["pair: class shares", 0.005, [matching("share$") | gap]],
       ["pair: the darkest box'\''s channels, %", 7, [matching($dark_channels) | percent]],
       ["pair: what depends on that box, %", 2.5, [matching($dark_dependents) | percent]],
       ["pair: everything else, %", 1,
        [matching("^pair") | select(.name | test("share$|\($dark_channels)|\($dark_dependents)") | not) | percent]],
       ["a frame against itself: marks", 0, [$own_check[0].marks[] | .value // (.studio - .game) | fabs]],
       ["a frame against itself: rms", 0, [$own_pair[0].studio[].rms_log_luminance]]]
    | (.[] | "\(.[0]): worst \(.[2] | max) (limit \(.[1]))"),
      if any(.[]; (.[2] | max) > .[1]) then error("a figure is past its limit") else empty end'
