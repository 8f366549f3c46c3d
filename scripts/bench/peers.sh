#!/usr/bin/env bash
# make bench: rigcal beside its peers in $SHARED/peers, on the same inputs in the same run.
# Without $SHARED, rigcal alone is timed, on a synthetic session of the same size. The rows are in the other files here.
# shellcheck disable=SC2034 # the groups of rows read the inputs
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
    "$RIGCAL" synth -o $session --orbited --boxes --lut $lut --size 3840x1600 --menu --grain 1 --write-mesh >/dev/null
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

describe_machine
echo "Medians on $inputs. render gives frame_ms and lut mpx_per_s; the rest are whole processes."
echo "Speed is rigcal's as a multiple of the peer's, so a must of 0.5x allows twice the peer's time."
echo
echo '| Work | rigcal | Peak memory | Peer | Its figure | Speed | Must | Aim | Result |'
echo '|---|--:|--:|---|--:|--:|--:|--:|---|'
run_groups bench "$@"
if ((${#absent[@]})); then
    printf '\nPeers that are not in %s/peers, or cannot run:\n' "$SHARED"
    printf -- '- %s\n' "${absent[@]}"
fi
