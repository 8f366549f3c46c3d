#!/usr/bin/env bash
# Cross-builds the libraries for Windows from Debian's source packages, and links them into FOLDER.
# Each is kept in RIGCAL_CACHE (default ~/.cache/rigcal) under a hash of its recipe and the compiler's version.
# usage: [JOBS=N] scripts/windows/libraries.sh FOLDER
set -euo pipefail
host=x86_64-w64-mingw32
# shellcheck source=scripts/windows/recipes.sh
source "$(dirname "$0")/recipes.sh"
folder=${1:?usage: $0 FOLDER}
cache=$(realpath -m "${RIGCAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rigcal}/windows")
jobs=${JOBS:-$(nproc)}
unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS MAKEFLAGS MAKELEVEL

mkdir -p "$cache"
exec 9>"$cache/lock"
flock 9
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# apt-get with the deb-src twins of this machine's Debian sources, leaving the machine's own lists alone.
apt_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists" \
        -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=3 "$@"
}

list_sources() {
    [[ ! -d $work/lists ]] || return 0
    mkdir -p "$work/lists/partial" "$work/apt"
    # shellcheck disable=SC2016 # apt's variables
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Created-By: Packages' |
        sort -u >"$work/sources.list"
    if [[ ! -s $work/sources.list ]]; then
        echo "$0: apt has no list of Debian's packages. This needs Debian 12; run apt-get update there first." >&2
        exit 2
    fi
    apt_sources update
}

# build NAME PLACE [BASE]: PLACE gets include/ and lib/, with the source package and its copyright file.
build() {
    prefix=$2
    rm -rf "$prefix"
    mkdir -p "$prefix"/{include,lib,source,licences}
    [[ -z ${3:-} ]] || cp -R "$3"/{include,lib} "$prefix"
    cd "$prefix/source"
    apt_sources source --download-only --only-source "$1"
    dpkg-source --no-copy -x ./*.dsc "$work/$1"
    cd "$work/$1"
    cp debian/copyright "$prefix/licences/$1.txt"
    "recipe_$1"
    touch "$prefix/complete"
}

declare -A place=([none]='')
for name in "${libraries[@]}"; do
    base=${place[${builds_on[$name]:-none}]}
    key=$({ declare -f "recipe_$name" cmake_build configure build && "$host-gcc-posix" --version && echo "${base##*/}"; } | sha256sum)
    place[$name]=$cache/$name-${key:0:12}
    [[ ! -e ${place[$name]}/complete ]] || continue
    echo "  cross-building $name" >&2
    list_sources
    # In the background, since as a condition it would run without errexit.
    build "$name" "${place[$name]}" "$base" &>"$cache/$name.log" &
    if ! wait $!; then
        tail -n 30 "$cache/$name.log" >&2
        echo "$0: $name did not build; see $cache/$name.log" >&2
        exit 2
    fi
done

rm -rf "$folder"
mkdir -p "$folder"
for name in "${libraries[@]}"; do
    cp -Rsf "${place[$name]}"/{include,lib,source,licences} "$folder"
done
