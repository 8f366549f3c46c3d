# shellcheck shell=bash
# start_wine FOLDER EXE: sets Wine up in FOLDER, apart from the user's own, and writes FOLDER/rigcal, which runs EXE.
wine_programs=/usr/lib/wine # Debian's; its /usr/bin/wine is a script that adds to each start

start_wine() {
    export WINEPREFIX=$1/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
    export WINE=$wine_programs/wine64 LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    # The server and the services stay, or each command would start them and lend them its streams.
    "$wine_programs/wineserver" --persistent </dev/null &>/dev/null
    "$WINE" wineboot --init </dev/null &>"$1/wineboot.log"
    printf '#!/bin/sh\nexec %q %q "$@"\n' "$WINE" "$(realpath "$2")" >"$1/rigcal"
    chmod +x "$1/rigcal"
}

# Ends this prefix's processes, and no others.
stop_wine() {
    "$wine_programs/wineserver" --kill || true
    "$wine_programs/wineserver" --wait
}
