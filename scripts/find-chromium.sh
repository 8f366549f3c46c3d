#!/usr/bin/env bash
# Prints the path of a Chromium for the browser tests: $CHROMIUM, one on PATH, or Debian's, which it installs.
set -euo pipefail
for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    command -v "$name" && exit
done
if ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium: install it, or set CHROMIUM to its path." >&2
    exit 2
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
[[ $EUID == 0 ]] || as_root=(sudo "${as_root[@]}")
echo "Installing chromium" >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >&2
command -v chromium || command -v chromium-browser
