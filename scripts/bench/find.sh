# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# Finding V, and measuring a template on her, beside dlib's detector and landmarks. dlib uses one thread.

build_dlib_peer() {
    [[ -f $SHARED/peers/find_dlib.cpp && -f /usr/share/dlib/shape_predictor_68_face_landmarks.dat ]] || return
    [[ $WORK/find_dlib -nt $SHARED/peers/find_dlib.cpp ]] ||
        c++ -O2 -mavx2 -std=c++17 "$SHARED/peers/find_dlib.cpp" -ldlib -lpng -ljpeg -llapack -lblas -o "$WORK/find_dlib"
}

bench_find() {
    local frames=("$SHARED"/sessions/lifelike/*/*/{face,hair}.png) one_ms=null all_ms=null
    [[ -f ${frames[0]} ]] || frames=("$face/game.png" "$session/hair/game.png")
    if build_dlib_peer 2>/dev/null; then
        wall "$WORK/find_dlib" "${frames[0]}"
        one_ms=$value
        wall "$WORK/find_dlib" "${frames[@]}"
        all_ms=$value
    else
        absent+=('find_dlib.cpp (needs g++ libdlib-dev libdlib-data)')
    fi
    wall "$RIGCAL" find "${frames[0]}"
    row 'find, one frame' ms find_dlib.cpp "$one_ms" 2 null
    wall "$RIGCAL" find --threads 1 "${frames[@]}"
    row "find, ${#frames[@]} frames, one thread" ms find_dlib.cpp "$all_ms" 2 null
    wall "$RIGCAL" patches --template face --format jsonl --threads 1 "${frames[@]}"
    row "patches --template, ${#frames[@]} frames, one thread" ms 'find_dlib.cpp, finding alone' "$all_ms" 2 null
}
