# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# The display transform and its inverse, beside OpenColorIO 2.5.
# OCIO names its prefix; without one, micromamba installs it. BENCH_LUT and BENCH_SCREENSHOT name real files to use.

build_ocio_peer() {
    local prefix=${OCIO:-$WORK/ocio}
    [[ -f $SHARED/peers/transform_ocio.cpp ]] || return
    [[ -d $prefix ]] || micromamba create -qy -p "$prefix" -c conda-forge 'opencolorio=2.5' >/dev/null || return
    c++ -O2 "$SHARED/peers/transform_ocio.cpp" -I"$prefix/include" -L"$prefix/lib" -lOpenColorIO -lpng \
        -Wl,-rpath,"$prefix/lib" -Wl,--allow-shlib-undefined -o transform_ocio
}

# Sets `picture`, which is grainy all over: flat black costs rigcal next to nothing, and the peer its full time.
choose_lut_inputs() {
    "$RIGCAL" lut convert "${BENCH_LUT:-standin-vanilla}" -o vanilla.bin >/dev/null
    picture=${BENCH_SCREENSHOT:-grainy/face/game.png}
    [[ -v BENCH_SCREENSHOT ]] ||
        "$RIGCAL" synth -o grainy --captures 1 --lut vanilla.bin --yaws none --samples 1 --menu --grain 3 >/dev/null
}

bench_lut() {
    local picture forward=null inverse=null
    choose_lut_inputs
    if build_ocio_peer 2>/dev/null; then
        once ./transform_ocio vanilla.bin "$picture"
        forward=$(sed -n 's/.* forward: \([0-9.]*\) Mpx.*/\1/p' out)
        inverse=$(sed -n 's/.* exact inverse: \([0-9.]*\) Mpx.*/\1/p' out)
    else
        absent+=('transform_ocio.cpp (needs g++, and micromamba or OCIO=PREFIX of OpenColorIO 2.5)')
    fi
    reported mpx_per_s lut invert --threads 1 --lut vanilla.bin "$picture" -o scene.exr
    row 'lut invert, one thread' Mpx/s "OpenColorIO 2.5's exact inverse" "$inverse" 20 40
    reported mpx_per_s lut apply --threads 1 --lut vanilla.bin scene.exr -o graded.png
    row 'lut apply, one thread' Mpx/s 'OpenColorIO 2.5' "$forward" 4 6
    grep -qw avx512f /proc/cpuinfo || return 0
    RIGCAL_LANES=8 reported mpx_per_s lut apply --threads 1 --lut vanilla.bin scene.exr -o graded.png
    row 'lut apply, one thread, AVX2 alone' Mpx/s 'OpenColorIO 2.5' "$forward" 4 6
}
