#!/usr/bin/env bash
# Prints the path of a Chromium for the browser tests: $CHROMIUM, one on PATH, or Debian's, which it installs.
set -euo pipefail
for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    command -v "$name" && exit
done
"$(dirname "$0")/packages.sh" chromium
command -v chromium
