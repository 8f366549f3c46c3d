#!/usr/bin/env bash
# make bench: rigcal beside its peers in $SHARED/peers, on the same inputs in the same run.
# Without $SHARED, rigcal alone is timed, on a synthetic session of the same size.
# shellcheck source=scripts/bench/common.sh
source "$(dirname "$0")/common.sh"

PYTHON=${PYTHON:-/usr/bin/python3} # Debian's modules belong to Debian's Python
absent=()

if [[ -d $SHARED/sessions/two-captures ]]; then
    session=$SHARED/sessions/two-captures lut=$SHARED/sessions/luts/agx.bin mesh=$SHARED/head/head.glb
    patch_option=(--patches "$session/face/patches.json")
    inputs="the practice session two-captures and its head"
else
    session=drawn lut=grade.bin mesh=drawn/head.obj
    "$RIGCAL" lut convert standin-nova --size 64 -o $lut >/dev/null
    "$RIGCAL" synth -o $session --lut $lut --size 3840x1600 --menu --grain 1 --write-mesh >/dev/null
    patch_option=(--regions "$session/face/regions.json")
    inputs="a synthetic session"
fi
face=$session/face

# Sets `value` to the command's median wall time in ms, after a run that warms the caches and sets `mb`.
wall() {
    once "$@"
    hyperfine -N --ignore-failure --style none --runs $((ms > 600 ? 5 : 15)) --export-json times.json "${*@Q}" 2>/dev/null
    value=$(jq '.results[0].median * 1000' times.json)
}

# reported KEY ARGUMENTS...: sets `value` to the median of what rigcal --timing reports.
reported() {
    rm -f reports
    for _ in 1 2 3 4 5; do
        once "$RIGCAL" "${@:2}" --timing --format json
        cat out >>reports
    done
    value=$(jq -s --arg key "$1" 'map(.[$key]) | sort[2]' reports)
}

# has_python_peer FILE MODULES PACKAGES
has_python_peer() {
    [[ -f $SHARED/peers/$1 ]] && "$PYTHON" -c "import $2" 2>/dev/null && return
    absent+=("$1 (needs $3)")
    return 1
}

# row WORK UNIT PEER PEER_VALUE MUST AIM: rigcal's figures are `value` and `mb`. What is unknown is null.
row() {
    jq -nr --arg work "$1" --arg unit "$2" --arg peer "$3" --argjson theirs "$4" --argjson must "$5" --argjson aim "$6" \
        --argjson ours "$value" --arg mb "$mb" '
        def shown: (if . >= 100 then 1 elif . >= 10 then 10 else 100 end) as $scale | . * $scale | round / $scale;
        def times: if . then "\(shown)x" else "" end;
        ($theirs | if . == null then null elif $unit == "ms" then . / $ours else $ours / . end) as $ratio
        | [$work, "\($ours | shown) \($unit)", "\($mb) MB", $peer, if $theirs then "\($theirs | shown) \($unit)" else "absent" end,
           ($ratio, $must, $aim | times),
           if $ratio == null then "" elif $must and $ratio < $must then "**must missed**"
           elif $aim == null then "met" elif $ratio < $aim then "aim missed" else "aim met" end]
        | "| \(join(" | ")) |"'
}

# Sets `numpy_ms`, the yardstick of several rows.
time_numpy() {
    [[ -v numpy_ms ]] && return
    numpy_ms=null
    has_python_peer refit_numpy.py 'numpy, scipy, PIL' 'python3-numpy python3-scipy python3-pil' || return 0
    wall "$PYTHON" "$SHARED/peers/refit_numpy.py" "$session/session.json"
    numpy_ms=$value
}

bench_fit() {
    time_numpy
    wall "$RIGCAL" fit "$session"
    local fit_ms=$value
    row 'fit' ms refit_numpy.py "$numpy_ms" 3 5
    wall "$RIGCAL" fit "$session" --mesh "$mesh"
    row 'fit --mesh' ms refit_numpy.py "$numpy_ms" 0.5 null
    wall "$RIGCAL" fit "$session" --report report.html
    row "fit --report ($(($(wc -c <report.html) / 1000)) kB; limit 5,000)" ms 'fit alone' "$fit_ms" 0.25 null
}

bench_compare() {
    time_numpy
    local frames=(--game "$face/game.png" --studio "$face/studio/creator-all.png" --lut "$lut")
    wall "$RIGCAL" pair "${frames[@]}" --regions "$face/regions.json"
    row pair ms "the Studio's, as 4.3x refit_numpy.py" "$(jq '(numbers * 4.3) // null' <<<"$numpy_ms")" 30 50
    wall "$RIGCAL" check "${frames[@]}" "${patch_option[@]}" --k 0.53
    row check ms "the Studio's, as 0.28x refit_numpy.py" "$(jq '(numbers * 0.28) // null' <<<"$numpy_ms")" 3 4
}

bench_patches() {
    local frames=() opencv_ms=null rows
    for _ in {1..16}; do frames+=("$face/game.png" "$session/hair/game.png"); done
    if has_python_peer patches_opencv.py cv2 python3-opencv; then
        wall "$PYTHON" "$SHARED/peers/patches_opencv.py" "$face/regions.json" "${frames[@]}"
        opencv_ms=$value
    fi
    rows=$(jq '[.game.boxes[] | .[1] + .[3] / 2] | max | ceil' "$face/regions.json")
    wall "$WORK/bare-libpng" "$rows" "${frames[@]}"
    local bare_ms=$value
    wall "$RIGCAL" patches --regions "$face/regions.json" --format jsonl "${frames[@]}"
    row 'patches, 32 frames' ms patches_opencv.py "$opencv_ms" 2 null
    row 'patches, 32 frames' ms "bare libpng on $rows rows" "$bare_ms" null 0.952
}

# Both sides take the middle square of the game frame, which the peer cuts out.
bench_lut() {
    local picture=$face/game.png forward=null inverse=null
    if has_python_peer transform_ocio.py 'PyOpenColorIO, numpy, PIL' 'python3-pyopencolorio python3-numpy python3-pil'; then
        once "$PYTHON" "$SHARED/peers/transform_ocio.py" "$lut" "$picture" square.png
        picture=square.png
        forward=$(sed -n 's/.* forward: \([0-9.]*\) Mpx.*/\1/p' out)
        inverse=$(sed -n 's/.* exact inverse: \([0-9.]*\) Mpx.*/\1/p' out)
    fi
    reported mpx_per_s lut invert --threads 1 --lut "$lut" "$picture" -o scene.exr
    row 'lut invert, one thread' Mpx/s "OpenColorIO's exact inverse" "$inverse" 10 30
    reported mpx_per_s lut apply --threads 1 --lut "$lut" scene.exr -o graded.png
    row 'lut apply, one thread' Mpx/s OpenColorIO "$forward" 4 8
}

# render_rows SIZE (QUALITY MUST AIM)...: each quality against llvmpipe's plain frame of that size.
render_rows() {
    local size=$1 llvmpipe_ms=null
    if [[ -x llvmpipe_rig ]]; then
        once ./llvmpipe_rig "$mesh" "$SHARED/spec/rig-female.json" "$lut" "${size%x*}" "${size#*x}"
        llvmpipe_ms=$(sed -n 's/.*: \([0-9.]*\) ms$/\1/p' out)
    fi
    while (($# > 1)); do
        reported frame_ms render --mesh "$mesh" --lut "$lut" --size "$size" --quality "$2" -o frames
        row "render $size, $2" ms llvmpipe "$llvmpipe_ms" "$3" "$4"
        shift 3
    done
}

bench_render() {
    cc -O2 "$SHARED/peers/llvmpipe_rig.c" -o llvmpipe_rig -lOSMesa -lassimp -lcjson -lstb -lm 2>/dev/null ||
        absent+=('llvmpipe_rig.c (needs libosmesa6-dev libstb-dev)')
    render_rows 3840x1600 faithful 5 10 enhanced 3 null
    render_rows 990x648 faithful 5 10 enhanced 3 null
    render_rows 1920x1080 high 0.5 null ultra 0.1 null
}

describe_machine
echo "Medians on $inputs. render gives frame_ms and lut mpx_per_s; the rest are whole processes."
echo "Speed is rigcal's as a multiple of the peer's, so a must of 0.5x allows twice the peer's time."
echo
echo '| Work | rigcal | Peak memory | Peer | Its figure | Speed | Must | Aim | Result |'
echo '|---|--:|--:|---|--:|--:|--:|--:|---|'
run_groups 'fit compare patches lut render' "$@"
if ((${#absent[@]})); then
    printf '\nPeers that are not in %s/peers, or cannot run:\n' "$SHARED"
    printf -- '- %s\n' "${absent[@]}"
fi
