# shellcheck shell=bash disable=SC2154 # peers.sh sets `value`
# Loading large meshes. rigcal must also draw one, so it is given a tiny frame.

# Writes objects-COUNT.obj: that many objects of one triangle each, at the head slot.
write_objects() {
    awk -v count="$1" 'BEGIN {
        for (i = 0; i < count; i++) {
            x = i % 200 / 1000 - 0.1; y = 1.52 + 0.2 * i / count
            printf "o part%d\nv %f %f -0.1\nv %f %f -0.1\nv %f %f -0.1\nf -3 -2 -1\n", i, x, y, x + 0.001, y, x, y + 0.001
        }
    }' >"objects-$1.obj"
}

# loading_row WORK FILE
loading_row() {
    local assimp_ms=null
    if [[ -x bare-assimp ]]; then
        wall ./bare-assimp "$2"
        assimp_ms=$value
    fi
    wall "$RIGCAL" render --mesh "$2" --size 16x16 --shadows off -o tiny
    row "$1" ms 'bare Assimp' "$assimp_ms" 1 2
}

bench_mesh() {
    cc -O2 "$BENCH/bare_assimp.c" -o bare-assimp -lassimp 2>/dev/null || absent+=('bare_assimp.c (needs libassimp-dev)')
    "$RIGCAL" synth -o meshed --write-mesh >/dev/null
    awk -v n=5 -f "$BENCH/subdivide.awk" meshed/head.obj >meshed/fine.obj
    loading_row "an OBJ of $(grep -c '^f ' meshed/fine.obj) triangles" meshed/fine.obj
    write_objects 40000
    loading_row 'an OBJ of 40000 objects' objects-40000.obj
}

scale_objects() {
    write_objects 40000
    write_objects 400000
    sizes '40,000 and 400,000 objects' 10 40000 400000
    row 'loading an OBJ' render --mesh objects-%.obj --size 16x16 --shadows off -o tiny
}
