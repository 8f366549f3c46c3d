#!/usr/bin/env bash
# Every PngSuite image gives the size and the mean that OpenCV found.
set -euo pipefail
cd "$SHARED/public/png"
"$RIGCAL" patches --format json ./*.png | jq -er --slurpfile expected ../expected.json '
    $expected[0].png as $png
    | map($png[.file[2:]] as $want | {
        sized: (.pixels == $want.width * $want.height and .centre == [$want.width / 2, $want.height / 2]),
        error: ([.srgb, $want.mean] | transpose | map(.[0] - .[1] | fabs) | max)})
    | (map(.error) | max) as $worst
    | "\(length) of \($png | length) files, worst mean off by \($worst) of a code",
      (length == ($png | length) and all(.sized) and $worst < 1e-5)'
