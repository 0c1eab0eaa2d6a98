#!/bin/sh
# Draws the app's PNG icons from build/icon.svg. Needs rsvg-convert (librsvg).
set -eu
cd "$(dirname "$0")/../build"
mkdir -p icons
rsvg-convert -w 1024 icon.svg -o icon.png
for size in 32 64 128 256 512; do rsvg-convert -w "$size" icon.svg -o "icons/${size}x$size.png"; done
