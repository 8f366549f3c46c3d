#!/usr/bin/env bash
# Installs whatever is missing for the purposes given, with apt-get; without it, names the packages.
# usage: scripts/packages.sh build|test|lint|clang|node|chromium|firefox|package|bench|windows|wine...
set -euo pipefail

missing=() compiler=${CC:-cc}
# need PACKAGE COMMAND...: Debian's PACKAGE is wanted unless COMMAND succeeds.
need() {
    "${@:2}" &>/dev/null || [[ " ${missing[*]} " == *" $1 "* ]] || missing+=("$1")
}
program() { command -v "$1"; }
library() { pkg-config --exists "$1"; }
# shellcheck disable=SC2086 # both may hold several words
header() { ${2:-${CC:-cc}} ${CPPFLAGS:-} -E -x c - <<<"#include <$1>"; }
embree() { header embree4/rtcore.h || header embree3/rtcore.h; }

survey() {
    case $1 in
    build)
        need gcc program "${compiler%% *}" # CC may hold several words
        need libc6-dev header stdio.h
        need make program make
        need pkg-config program pkg-config
        need libpng-dev library libpng
        need zlib1g-dev library zlib
        need libjpeg-dev library libjpeg
        need libcjson-dev library libcjson
        need nettle-dev library nettle
        need libassimp-dev library assimp
        need libopenexr-dev library 'OpenEXR >= 3.1'
        need libembree-dev embree
        need libgsl-dev library gsl
        need libopenblas-dev library openblas
        ;;
    test)
        need check library check
        need jq program jq
        need parallel parallel --version # moreutils has another, with no such option
        ;;
    lint)
        need clang-format program clang-format
        need clang-tidy program clang-tidy
        need shellcheck program shellcheck
        need gcc-mingw-w64-x86-64-posix program x86_64-w64-mingw32-gcc-posix # for the headers
        survey clang
        ;;
    clang)
        need clang program clang
        need libomp-dev header omp.h clang
        ;;
    node)
        need nodejs program node
        need npm program npm
        ;;
    chromium | firefox)
        need "${1/firefox/firefox-esr}" program "${1/firefox/firefox-esr}"
        need fonts-dejavu-core test -d /usr/share/fonts/truetype/dejavu
        ;;
    package)
        need git program git
        need jq program jq
        need mandoc program mandoc
        ;;
    bench)
        need jq program jq
        need hyperfine program hyperfine
        need time test -x /usr/bin/time
        ;;
    windows)
        need g++-mingw-w64-x86-64-posix program x86_64-w64-mingw32-g++-posix
        need libz-mingw-w64-dev header zlib.h x86_64-w64-mingw32-gcc-posix
        need libutfcpp-dev test -e /usr/include/utf8.h
        need libstb-dev test -e /usr/include/stb/stb_image.h
        need dpkg-dev program dpkg-source
        need ninja-build program ninja
        need libc6-dev header stdio.h
        for tool in gcc make cmake m4 nasm zip git; do need "$tool" program "$tool"; done
        ;;
    wine)
        need wine program wine
        need wine64 test -e /usr/lib/wine/wine64
        ;;
    *)
        echo "$0: unknown purpose \"$1\"" >&2
        exit 2
        ;;
    esac
}

all_present() {
    missing=()
    for purpose; do survey "$purpose"; done
    ((${#missing[@]} == 0))
}

give_up() {
    printf '%s\n' "$1" "  ${missing[*]}" >&2
    exit 2
}

all_present "$@" && exit
program apt-get >/dev/null || give_up "Install these (Debian's names; docs/install.md has others), then run this again:"
as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
    program sudo >/dev/null || give_up "There is no sudo here. As root, run apt-get update and apt-get install for:"
    as_root=(sudo "${as_root[@]}")
fi
echo "Installing ${missing[*]}" >&2
# One unreachable source fails the update, though the others may have everything.
"${as_root[@]}" apt-get update -qq >&2 || true
"${as_root[@]}" apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "${missing[@]}" >&2 ||
    give_up "apt-get could not install these (on Ubuntu, some are in the universe component):"
all_present "$@" || give_up "These are installed but unusable or too old; rigcal needs Debian 12, Ubuntu 24.04 or later:"
