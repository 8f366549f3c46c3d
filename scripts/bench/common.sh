# shellcheck shell=bash
# What both benchmarks share. The Makefile sets RIGCAL, SHARED and WORK; each run works in a folder that it removes.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
BENCH=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
"$BENCH/../packages.sh" bench
mkdir -p "$WORK"
scratch=$(mktemp -d "$WORK/run-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# Runs a command from $INPUT into ./out, and sets `ms` and `mb` (peak memory). Exit 1 is a failed check, not an error.
once() {
    local started=${EPOCHREALTIME/./} status=0
    /usr/bin/time -q -f %M -o peak "$@" >out 2>errors <"${INPUT:-/dev/null}" || status=$?
    ms=$(((${EPOCHREALTIME/./} - started) / 1000))
    mb=$(($(<peak) / 1024))
    if ((status > 1)); then
        echo "${*:1:12} failed with $status: $(tail -n 3 errors)" >&2
        return 2
    fi
    export ms mb
}

describe_machine() {
    echo "$("$RIGCAL" --version) on $(nproc) cores of $(sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo)," \
        "load $(cut -d' ' -f1 /proc/loadavg) at the start."
    echo
}

# run_groups bench|scale [GROUP...]: calls bench_GROUP or scale_GROUP for each, or for all that there are.
# Groups are found by name: any other NAME.sh here is sourced, and defines bench_NAME, scale_NAME or both.
run_groups() {
    local kind=$1 file all group
    shift
    for file in "$BENCH"/*.sh; do
        # shellcheck source=/dev/null
        [[ $file =~ /(common|peers|scale)\.sh$ ]] || source "$file"
    done
    mapfile -t all < <(compgen -A function "${kind}_" | cut -d_ -f2-)
    (($#)) || set -- "${all[@]}"
    for group; do
        if [[ " ${all[*]} " != *" $group "* ]]; then
            echo "No rows named \"$group\"; there are: ${all[*]}" >&2
            exit 2
        fi
        "${kind}_$group"
    done
}
