# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# The renderer, beside Mesa's llvmpipe.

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
