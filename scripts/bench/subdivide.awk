# Cuts each triangle of an OBJ file into n * n, for a large mesh of the same shape.      usage: awk -v n=5 -f ... in.obj
# Every corner must be written as index/index/index or index//index, with one index for all its attributes.
$1 == "v" || $1 == "vt" || $1 == "vn" {
    index_now = ++count[$1]
    width[$1] = NF
    for (field = 2; field <= NF; field++)
        data[$1, index_now, field] = $field
    next
}
$1 != "f" { print; next }
{
    for (i = 0; i <= n; i++)
        for (j = 0; i + j <= n; j++) {
            for (kind in width)
                print_blend(kind, i / n, j / n)
            written++
            corner[i, j] = written "/" ("vt" in width ? written : "") "/" written
        }
    for (i = 0; i < n; i++)
        for (j = 0; i + j < n; j++) {
            print "f", corner[i, j], corner[i + 1, j], corner[i, j + 1]
            if (i + j < n - 1)
                print "f", corner[i + 1, j], corner[i + 1, j + 1], corner[i, j + 1]
        }
}

function print_blend(kind, s, t,    line, field) {
    line = kind
    for (field = 2; field <= width[kind]; field++)
        line = line sprintf(" %.6f", (1 - s - t) * data[kind, $2 + 0, field] + s * data[kind, $3 + 0, field] + t * data[kind, $4 + 0, field])
    print line
}
