#!/usr/bin/env bash
# Draws captures.example/, docs/images/example.jpg and head-levels.jpg. Run `make` first; the pictures need ImageMagick.
set -euo pipefail
cd "$(dirname "$0")/.."
rigcal=${RIGCAL:-build/rigcal}
session=captures.example

"$rigcal" synth -o "$session" --force --seed 15 --any-v --skin 0.25 --size 1600x900 --studio-size 726x476 \
    --calibration none --gain key=1.6,fills=0.55 --exposure 0.85 --yaw 14 \
    --menu --grain 1 --slip 0.7 --pose 2 --hair 0.1 --tint 0.08 --makeup 0.15 --scatter 2 --light-colour 0.01

studio=$session/studio-face
label=(-font DejaVu-Sans -fill '#d8d8d8' -gravity southwest)
frames=()
for light in Main_Face Fill_Upper Rim_Right Rim_Left_Head; do
    frames+=(\( "$studio/solo-$light.png" -resize x540 -gravity center -crop 420x540+0+0 +repage -resize 210x270
        "${label[@]}" -pointsize 15 -annotate +8+8 "$light" \))
done
convert \( "$session/face/game.png" -resize 960x540 -gravity east -crop 780x540+0+0 +repage \
    "${label[@]}" -pointsize 18 -annotate +10+8 'Game (synthetic)' \) \
    \( "$studio/creator-all.png" -resize x540 -gravity center -crop 420x540+0+0 +repage \
    "${label[@]}" -pointsize 18 -annotate +10+8 Studio \) \
    \( \( "${frames[@]:0:${#frames[@]}/2}" +append \) \( "${frames[@]:${#frames[@]}/2}" +append \) -append \) \
    +append -strip -sampling-factor 4:4:4 -quality 90 docs/images/example.jpg

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
levels=()
for quality in faithful enhanced high ultra; do
    "$rigcal" render --quality "$quality" --calibration shipped --lut standin-nova --ambient 0.04 --samples 4 \
        --size 520x720 -o "$work/$quality" >/dev/null
    levels+=(\( "$work/$quality/creator-all.png" -resize 306x "${label[@]}" -background black -splice 0x26
        -gravity south -pointsize 16 -annotate +0+4 "$quality" \))
done
convert "${levels[@]}" +append -strip -sampling-factor 4:4:4 -quality 90 docs/images/head-levels.jpg
