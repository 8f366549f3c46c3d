#!/usr/bin/env bash
# Draws captures.example/ and, from it, docs/images/example.jpg. Run `make` first; the picture needs ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
rigcal=${RIGCAL:-build/rigcal}
session=captures.example

"$rigcal" synth -o "$session" --force --seed 3 --size 1600x900 --studio-size 825x540 \
    --calibration none --gain key=1.6,fills=0.55 --exposure 0.85 --yaw 14 \
    --menu --grain 1 --slip 0.7 --pose 0.3 --tint 0.08 --makeup 0.15 --glow 0.1 --light-colour 0.01

studio=$session/face/studio
label=(-font DejaVu-Sans -fill '#d8d8d8' -gravity southwest)
frames=()
for light in Main_Face Fill_Upper Rim_Right Rim_Left_Head; do
    frames+=(\( "$studio/solo-$light.png" -gravity center -crop 420x540+0+0 +repage -resize 210x270
        "${label[@]}" -pointsize 15 -annotate +8+8 "$light" \))
done
convert \( "$session/face/game.png" -resize 960x540 -gravity east -crop 780x540+0+0 +repage \
    "${label[@]}" -pointsize 18 -annotate +10+8 'Game (synthetic)' \) \
    \( "$studio/creator-all.png" -gravity center -crop 420x540+0+0 +repage \
    "${label[@]}" -pointsize 18 -annotate +10+8 Studio \) \
    \( \( "${frames[@]:0:${#frames[@]}/2}" +append \) \( "${frames[@]:${#frames[@]}/2}" +append \) -append \) \
    +append -strip -sampling-factor 4:4:4 -quality 90 docs/images/example.jpg
