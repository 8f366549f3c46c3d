#!/usr/bin/env bash
# The small meshes, pictures, sector and LUT in $SHARED/faults give the values that its README calls right.
set -euo pipefail
faults=$SHARED/faults
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
status=0

# judge FILE FOUND PATTERN
judge() {
    if [[ $2 =~ $3 ]]; then
        echo "ok     $1"
    else
        echo "FAILED $1: expected $3, found $2"
        status=1
    fi
}

draw() {
    "$RIGCAL" render --rig "$faults/ambient-rig.json" --ambient 1 --material lambert --shadows off --size 64x64 \
        --mesh "$faults/$1" -o drawn >said
}

# The codes of the pixel in column 32 and the given row.
pixel() {
    echo "{\"units\": \"pixels\", \"game\": {\"p\": [32, $1, 1, 1]}}" >box.json
    "$RIGCAL" patches --patches box.json --format json drawn/creator-all.png | jq -c '.[0].srgb | map(round)'
}

# The neutral LUT's 32 nodes leave a code or two of error.
near() {
    jq --argjson found "$(pixel "$2")" -n "[\$found, [$1]] | transpose | all(.[0] - .[1] | fabs <= 2)"
}

colour() {
    draw "$1"
    judge "$1" "$(near "$2" 32) $(pixel 32)" '^true'
}

# refused FILE PATTERN COMMAND...
refused() {
    local code=0
    "$RIGCAL" "${@:3}" "$faults/$1" >said 2>&1 || code=$?
    judge "$1" "$code $(<said)" "^2 .*$2"
}

colour o_nokd.obj 200,40,40
colour xform_rot.gltf 40,40,200
colour morph_empty.gltf 200,40,40
colour a0m.glb 0,0,0
colour skin_parent.gltf 200,40,40
judge 'skin_parent.gltf, its height' "$(near 0,0,0 6) $(near 200,40,40 12) $(near 200,40,40 52) $(near 0,0,0 57)" '^true true true true$'
draw wkit_default_vc.gltf
judge wkit_default_vc.gltf "$(pixel 32 | jq '.[0] > .[1] and .[1] > .[2] and .[2] > 80') $(<said)" '^true .*untextured skin'
refused webp_required.gltf EXT_texture_webp render -o drawn --mesh
refused hdr-no-cicp.png HDR lut invert --lut neutral -o scene.exr
refused header-only.jxr 'HDR.*SDR' lut invert --lut neutral -o scene.exr
refused kelvin.streamingsector.json 'Warm.*temperature.*Ev.*EV.*NoDiffuse.*sceneDiffuse' rig import -o rig.json
refused identity.3dl '3dl \(' lut info
judge pad-in-header.jpg "$("$RIGCAL" patches --format json "$faults/pad-in-header.jpg" | jq '.[0].pixels > 0')" true
exit "$status"
