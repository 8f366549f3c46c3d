#!/usr/bin/env bash
# Prints the path of a browser for the tests: $CHROMIUM or $FIREFOX, one on PATH, or Debian's, which it installs.
# usage: scripts/find-browser.sh chromium|firefox
set -euo pipefail
case $1 in
chromium) names=("${CHROMIUM:-chromium}" chromium-browser google-chrome) ;;
firefox) names=("${FIREFOX:-firefox-esr}" firefox) ;;
*)
    echo "$0: unknown browser \"$1\"" >&2
    exit 2
    ;;
esac
for name in "${names[@]}"; do
    command -v "$name" && exit
done
"$(dirname "$0")/packages.sh" "$1"
command -v "${names[0]}"
