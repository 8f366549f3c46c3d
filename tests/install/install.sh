#!/usr/bin/env bash
# Installs rigcal from its tarball and from a clone, removes the sources, and uses what was installed.
# usage: tests/install/install.sh TARBALL      (make test-install; both hold the last commit)
set -euo pipefail
tarball=$(realpath "$1")
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}
# The caller's BUILD and CFLAGS are not a user's.
make_in() { make -s -C "$1" BUILD=build CFLAGS=-O1 "${@:2}" >make.log 2>&1 || fail "make ${*:2}: $(cat make.log)"; }

# Exposure and yaw are planted here, so the answer does not come from rigcal.
refits() {
    "$1" synth -o "$2" --orbited --size 960x540 --calibration none --gain key=1.5 --exposure 0.8 --yaw 12 >/dev/null
    "$1" fit "$2" -o "$2/table.ts" --format json |
        jq -e '.calibration | (.gains.Main_Face / 1.5 - 1 | fabs) < 0.05 and (.exposure / 0.8 - 1 | fabs) < 0.03
            and (.yawOffset - 12 | fabs) < 1' >/dev/null || fail "$1 missed the planted calibration"
}

# completes EXPECTED WORD...: what Tab offers for the last word.
completes() {
    local COMP_WORDS=(rigcal "${@:2}") COMP_CWORD=$(($# - 1)) COMPREPLY
    _rigcal rigcal "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "\"${COMP_WORDS[*]}\" completes to \"${COMPREPLY[*]}\", not \"$1\""
}

echo "From the tarball, into a prefix with a space"
prefix="$scratch/my prefix"
mkdir 'the source'
tar -xzf "$tarball" -C 'the source' --strip-components=1
make_in 'the source' install PREFIX="$prefix"
cp 'the source/docs/examples/refit.c' .
rm -rf 'the source'
refits "$prefix/bin/rigcal" first

echo "The library, through pkg-config"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
[[ "rigcal $(pkg-config --modversion rigcal)" == $("$prefix/bin/rigcal" --version) ]] || fail "the versions differ"
pkg-config --cflags --libs rigcal | xargs cc -std=c17 -Wall -Wextra -Werror refit.c -o refit
./refit first | cmp - first/table.ts || fail "the example's table is not the program's"
for header in "$prefix"/include/rigcal/*.h; do
    cc -std=c17 -Wall -Wextra -Werror -fsyntax-only -I"$prefix/include" -include "$header" -x c /dev/null
done

echo "The man page, the completion and the schemas"
page=$prefix/share/man/man1/rigcal.1
mandoc -Tlint -Werror "$page"
grep -q '^\.SS rigcal lut invert' "$page" || fail "the man page lacks a subcommand"
grep -q '^\.B \\-\\-update SOURCE' "$page" || fail "the man page lacks an option"
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/rigcal"
completes 'render' ren
completes 'info invert' lut in
completes '--update' fit session.json --upd
completes 'json jsonl' patches --format j
completes 'json' fit --format j
completes 'enhanced' render --quality = e
completes 'female first' render --rig f
jq -e .properties.captures "$prefix/share/rigcal/schemas/session.schema.json" >/dev/null

echo "From a clone, staged with DESTDIR"
git -c advice.detachedHead=false clone -q "file://$root" clone
make_in clone install DESTDIR="$scratch/stage" PREFIX=/opt/rigcal
grep -qx prefix=/opt/rigcal stage/opt/rigcal/lib/pkgconfig/rigcal.pc || fail "rigcal.pc has the wrong prefix"
cp -r stage kept
touch stage/opt/rigcal/include/rigcal/other.h
make_in clone uninstall DESTDIR="$scratch/stage" PREFIX=/opt/rigcal
[[ $(find stage -type f) == stage/opt/rigcal/include/rigcal/other.h ]] || fail "uninstall left: $(find stage -type f)"
rm -rf clone
refits kept/opt/rigcal/bin/rigcal second
