#!/usr/bin/env bash
# Found landmarks against the true ones, in percent of the distance from eyes to chin. REAL may name a JSON file
# with more frames: [{"file": path, "landmarks": {name: [x, y]}}].
set -euo pipefail
shopt -s inherit_errexit

# judge LABEL MEDIAN: standard input has the true landmarks of each frame.
judge() {
    local truth
    truth=$(jq -sc flatten)
    jq -r '.[].file' <<<"$truth" | "$RIGCAL" find --format json |
        jq -er --argjson truth "$truth" --arg title "$1" --argjson most "$2" '
        def apart(a; b): [a, b] | transpose | map(pow(.[0] - .[1]; 2)) | add | sqrt;
        [., $truth] | transpose | map(.[0] as $found | .[1].landmarks as $true
            | if $found.sure then . else error("\($found.file): not found for sure") end
            | apart([$true.eye_right, $true.eye_left] | transpose | map(add / 2); $true.chin) as $size
            | [$found.landmarks | to_entries[] | apart(.value; $true[.key])] | add / length / $size * 100)
        | sort | ((.[length / 2 | floor] + .[(length - 1) / 2 | floor]) / 2) as $median
        | "\($title): \(length) frames, median \($median) % (at most \($most)), worst \(last) % (at most 8)",
          $median <= $most and last <= 8'
}

cd "$SHARED/sessions"
{
    jq '(input_filename | rtrimstr("poses.json")) as $folder | to_entries[]
        | {file: "\($folder)\(.key).png", landmarks: .value.landmarks}' lifelike/*/*/poses.json
    cat "${REAL:-/dev/null}"
} | judge 'Lifelike game frames' 3
{
    jq '(input_filename | rtrimstr("regions.json")) as $folder
        | {file: "\($folder)game.png", landmarks: .game.landmarks}' {two-captures,path-traced,fringe}/*/regions.json
    jq '(input_filename | rtrimstr("regions.json")) as $folder
        | {file: "\($folder)studio/creator-all.png", landmarks: .studio.landmarks}' two-captures/*/regions.json
    jq '(input_filename | sub("raster/(?<page>.*)-regions.json"; "studio-\(.page)/creator-all.png")) as $file
        | {file: $file, landmarks: .studio.landmarks}' lifelike/*/raster/*-regions.json
} | judge 'The scanned head and Studio frames' 4
