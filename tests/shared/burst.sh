#!/usr/bin/env bash
# Tracked centres against the planted ones, over the frames after the first.
set -euo pipefail
cd "$SHARED/sessions/burst"
"$RIGCAL" patches --regions regions.json --track --format json frame-*.png | jq -er --slurpfile truth truth.json '
    map(select(.file != "frame-0.png") | [.centre, $truth[0][.file][.patch]] | transpose | map(pow(.[0] - .[1]; 2)) | add)
    | (add / length | sqrt) as $rms
    | "\(length) centres: \($rms) px rms (at most 1.5), worst \(max | sqrt) px", $rms <= 1.5'
