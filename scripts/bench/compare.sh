# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# pair and check. The Studio's own tools do not run here, so the NumPy refit is the yardstick.

bench_compare() {
    time_numpy
    local frames=(--game "$face/game.png" --studio "$face/studio/creator-all.png" --lut "$lut")
    wall "$RIGCAL" pair "${frames[@]}" --regions "$face/regions.json"
    row pair ms 'refit_numpy.py, a larger job' "$numpy_ms" 7 11.6
    wall "$RIGCAL" check "${frames[@]}" "${patch_option[@]}" --k 0.53
    row check ms 'refit_numpy.py, a larger job' "$numpy_ms" 10.7 14.3
}
