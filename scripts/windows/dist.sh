#!/usr/bin/env bash
# Packs FOLDER/rigcal.exe as FOLDER/NAME.zip, and the source that the GPL wants beside it as NAME-source.zip.
# All but the program comes from the last commit, so that nobody's private captures are packed by accident.
# usage: scripts/windows/dist.sh FOLDER NAME
set -euo pipefail
built=$(realpath "$1") name=$2
cd "$(dirname "$0")/../.."
if ! git diff --quiet HEAD --; then
    echo "$0: commit your changes first, or the source that is packed would not be the program's" >&2
    exit 2
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
program=$work/$name source=$work/$name-source
mkdir -p "$program/licences" "$source/libraries"

git archive HEAD README.md CHANGELOG.md docs captures.example | tar -x -C "$program"
cp "$built/rigcal.exe" "$program"
cp -L "$built"/libraries/licences/* "$program/licences"
cp LICENSE "$program/licences/rigcal.txt"
for text in GPL-2 GPL-3 LGPL-3 Apache-2.0; do
    cp "/usr/share/common-licenses/$text" "$program/licences/$text.txt"
done
# These are linked as Debian built them, or are headers alone.
ready_made=(gcc-mingw-w64-base mingw-w64-common libz-mingw-w64-dev libutfcpp-dev libstb-dev)
for package in "${ready_made[@]}"; do
    cp "/usr/share/doc/$package/copyright" "$program/licences/$package.txt"
done
{
    sed "s/@NAME@/$name/; s/@COMMIT@/$(git rev-parse HEAD)/" scripts/windows/terms.txt
    basename -s .dsc "$built"/libraries/source/*.dsc | sed 's/^/  /; s/_/ /'
    dpkg-query -W -f '  ${source:Package} ${source:Version}\n' "${ready_made[@]}"
} | sed 's/$/\r/' >"$program/LICENSE.txt"

git archive --prefix=rigcal/ HEAD | tar -x -C "$source"
cp -L "$built"/libraries/source/* "$source/libraries"
cp -RL /usr/include/{utf8.h,utf8,stb} "$source/libraries"

cd "$work"
for folder in "$name" "$name-source"; do
    rm -f "$built/$folder.zip"
    zip -qrX -n .gz:.xz:.bz2:.png "$built/$folder.zip" "$folder"
    echo "$built/$folder.zip"
done
