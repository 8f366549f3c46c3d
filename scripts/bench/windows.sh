# shellcheck shell=bash disable=SC2154 # peers.sh sets the inputs and `value`
# rigcal.exe under Wine, beside the Linux program. 1.3 times its time is 0.77 of its speed.

bench_windows() {
    local exe=${RIGCAL%/*}/windows/rigcal.exe
    if [[ ! -e $exe || ! -e /usr/lib/wine/wine64 ]]; then
        absent+=('rigcal.exe (needs make test-windows)')
        return
    fi
    make -s -C "$BENCH/../.." BUILD="${RIGCAL%/*}" windows >&2
    # A subshell would lose the rows, so Wine's settings are local instead.
    local -x WINEPREFIX WINEDEBUG WINEDLLOVERRIDES WINE LC_ALL
    # shellcheck source=scripts/windows/wine.sh
    source "$BENCH/../windows/wine.sh"
    start_wine "$PWD/wine" "$exe"
    beside_linux fit fit "$session"
    beside_linux 'render' render -o frames
    beside_linux 'render, 16 frames' render --solo -o frames
    beside_linux 'render, ultra' render --quality ultra -o frames
    stop_wine
}

# beside_linux WORK ARGUMENT...
beside_linux() {
    wall "$RIGCAL" "${@:2}"
    local linux_ms=$value
    wall wine/rigcal "${@:2}"
    row "rigcal.exe under Wine: $1" ms 'the Linux program' "$linux_ms" 0.77 null
}
