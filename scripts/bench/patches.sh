# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# Box means of many frames, beside OpenCV and beside decoding alone.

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
