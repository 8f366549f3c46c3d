#!/usr/bin/env bash
# make bench-scale: each command at the usual size and at about ten times it, on inputs that it draws itself.
# shellcheck source=scripts/bench/common.sh
source "$(dirname "$0")/common.sh"

LUT=(--lut standin-nova)

# As `once`; short runs are noisy, so they get the best of three.
best() {
    local least=
    for _ in 1 2 3; do
        once "$@"
        [[ $least && $least -le $ms ]] || least=$ms
        ((least < 1000)) || break
    done
    ms=$least
}

# sizes TEXT GROWTH USUAL LARGE: what the next rows compare, and the two words that stand for % in their commands.
sizes() { size_text=$1 growth=$2 usual=$3 large=$4; }

# [LIST=FILE] [MUST=TIMES] row WORK ARGUMENTS...: the time must grow by TIMES at most.
row() {
    local work=$1 list=${LIST:-/dev/null}
    shift
    INPUT=${list//%/$usual} best "$RIGCAL" "${@//%/$usual}"
    local usual_ms=$ms usual_mb=$mb
    INPUT=${list//%/$large} best "$RIGCAL" "${@//%/$large}"
    jq -nr --arg work "$work" --arg sizes "$size_text" --argjson must "${MUST:-null}" \
        --argjson n "[$growth, $usual_ms, $ms, $usual_mb, $mb]" '
        def times: "\(. * 10 | round / 10)x";
        $n as [$growth, $usual_ms, $large_ms, $usual_mb, $large_mb] | [$large_ms / $usual_ms, $large_mb / $usual_mb] as $grew
        | [$work, $sizes, ($growth | times), "\($usual_ms) ms", "\($large_ms) ms", ($grew[0] | times),
           "\($usual_mb) MB", "\($large_mb) MB", ($grew[1] | times),
           if $must then (if $grew[0] > $must then "**must missed**" else "met" end) + ": \($must)x at most"
           elif ($grew | max) > 1.3 * $growth then "**faster than the input**" else "" end]
        | "| \(join(" | ")) |"'
}

# Draws ./usual, once: two 1920x1080 captures, with the head as a mesh.
draw_usual() { [[ -d usual ]] || "$RIGCAL" synth -o usual --boxes --menu --grain 1 --write-mesh >/dev/null; }

# repeat_captures FOLDER COUNT: writes captures-COUNT, a session that takes the folder's captures in turn.
repeat_captures() {
    cp -rl "$1" "captures-$2"
    jq --argjson count "$2" '.captures |= [range($count) as $i | .[$i % length] | .name += "-\($i)"]' \
        "$1/session.json" >session.json
    mv session.json "captures-$2"
}

scale_captures() {
    draw_usual
    sizes '2 and 16 captures, its most' 8 2 16
    row synth synth -o captures-% --force --captures % --menu --grain 1
    local count
    for count in 20 25 250; do repeat_captures captures-16 $count; done
    sizes '2 and 20 captures' 10 2 20
    row shares shares captures-%
    MUST=10 row fit fit captures-%
    row 'fit --free all' fit captures-% --free all
    row 'fit --compare' fit captures-% --compare
    row 'fit --report' fit captures-% --report report.html
    row 'fit --mesh' fit captures-% --mesh usual/head.obj
    row 'diff --session' diff none shipped --session captures-%
    sizes '25 and 250 captures' 10 25 250
    MUST=10 row fit fit captures-%
}

scale_pixels() {
    sizes '1920x1080 and 7680x4320' 16 1920x1080 7680x4320
    row synth synth -o % --force --orbited --boxes --captures 1 --size % --samples 1 --menu --grain 1
    row fit fit %
    row 'fit --report' fit % --report report.html
    local frames=(--game %/face/game.png --studio %/face/studio/creator-all.png --regions %/face/regions.json "${LUT[@]}")
    row pair pair "${frames[@]}"
    row check check "${frames[@]}"
    row pick pick % -o pick.html
    row 'patches --lut, the whole frame' patches "${LUT[@]}" %/face/game.png
    row 'lut invert' lut invert "${LUT[@]}" %/face/game.png -o %.exr
    row 'lut apply' lut apply "${LUT[@]}" %.exr -o graded.png
    row render render --size % -o render-%
    row 'render --quality high' render --size % --quality high -o render-%
}

# The lists name the ten frames of one burst again and again.
scale_frames() {
    "$RIGCAL" synth -o burst --boxes --captures 1 --burst 10 --yaws none --samples 1 --menu --grain 1 >/dev/null
    local count regions=(--regions burst/face/regions.json)
    for count in 100 1000; do
        for ((i = 0; i < count; i++)); do echo "burst/face/game-$((i % 10)).png"; done >frames-$count
    done
    sizes '100 and 1,000 frames' 10 100 1000
    LIST=frames-% row patches patches "${regions[@]}" --format csv
    LIST=frames-% row 'patches --track --lut' patches "${regions[@]}" --track "${LUT[@]}" --format csv
    LIST=frames-% row 'series steady' series steady "${regions[@]}" "${LUT[@]}"
}

# A grid of boxes 6 px wide over the mask's bounds.
scale_boxes() {
    draw_usual
    local count
    for count in 500 5000; do
        jq --argjson count $count '(.game.mask | transpose | map([min, max])) as [[$left, $right], [$top, $bottom]]
            | ($count / 50) as $rows | .game.boxes = ([range($count) | {key: "box\(.)", value:
              [$left + ($right - $left) * (. % 50) / 50, $top + ($bottom - $top) * (. / 50 | floor) / $rows, 6, 6]}] | from_entries)' \
            usual/face/regions.json >usual/boxes-$count.json
        jq --arg regions boxes-$count.json '.captures |= [.[0] | .regions = $regions]' usual/session.json >usual/session-$count.json
    done
    sizes '500 and 5,000 boxes' 10 500 5000
    row 'patches --lut' patches --regions usual/boxes-%.json "${LUT[@]}" usual/face/game.png
    row 'patches --track' patches --regions usual/boxes-%.json --track usual/face/game.png usual/face/game.png
    row shares shares usual/session-%.json
    row fit fit usual/session-%.json
    row 'fit --report' fit usual/session-%.json --report report.html
}

scale_triangles() {
    draw_usual
    awk -v n=5 -f "$BENCH/subdivide.awk" usual/head.obj >usual/fine.obj
    cp usual/head.landmarks.json usual/fine.landmarks.json
    sizes "$(grep -c '^f ' usual/head.obj) and $(grep -c '^f ' usual/fine.obj) triangles" 25 head fine
    row render render --mesh usual/%.obj -o render-%
    row 'render --quality ultra' render --mesh usual/%.obj --quality ultra -o render-%
    row 'fit --mesh' fit usual --mesh usual/%.obj
}

# Prints each number as four bytes, least significant first.
words() {
    local word
    for word; do
        printf '%b' "$(printf '\\x%02x' $((word & 255)) $((word >> 8 & 255)) $((word >> 16 & 255)) $((word >> 24)))"
    done
}

# DDS and WolvenKit's JSON hold the texels that follow XLUT's 16-byte header.
write_luts() {
    local edge=$1
    "$RIGCAL" lut convert standin-nova --size "$edge" -o "$edge.bin" >/dev/null
    "$RIGCAL" lut convert "$edge.bin" -o "$edge.cube" >/dev/null
    {
        printf 'DDS ' && words 124 0 "$edge" "$edge" 0 "$edge" && head -c 48 /dev/zero
        words 32 4 && printf DX10 && head -c 40 /dev/zero && words 2 4 0 1 0
        tail -c +17 "$edge.bin"
    } >"$edge.dds"
    tail -c +17 "$edge.bin" | base64 -w0 | jq -R --argjson edge "$edge" '{Header: {}, Data: {RootChunk: {
        "$type": "CBitmapTexture", width: $edge, height: $edge, depth: $edge,
        setup: {rawFormat: "TRF_HDRFloat", compression: "TCM_None"},
        renderTextureResource: {renderResourceBlobPC: {Data: {textureData: {Bytes: .}}}}}}}' >"$edge.xbm.json"
}

scale_luts() {
    draw_usual
    write_luts 64
    write_luts 129
    sizes '64³ and 129³' 8.2 64 129
    local form
    for form in bin cube dds xbm.json; do
        row "lut sample, .$form" lut sample "%.$form" 0.4 0.4 0.4
    done
    row 'lut info' lut info %.bin
    row 'lut convert to .cube' lut convert %.bin -o converted.cube
    row 'lut invert' lut invert --lut %.bin usual/face/game.png -o scene.exr
}

describe_machine
echo 'Whole processes: one run, or the best of three under a second. A row is marked when it grows 1.3 times as fast as its input.'
echo
echo '| Work | Sizes | Input grows | Usual | Large | Time grows | Usual peak | Large peak | Memory grows | |'
echo '|---|---|--:|--:|--:|--:|--:|--:|--:|---|'
run_groups scale "$@"
