#!/usr/bin/env bash
# Fails when a folder includes a header from a folder that is not below it (docs/architecture.md), when
# code outside os/ knows the operating system, when a public header is not whole, or when modules include
# each other in a circle.
set -euo pipefail
cd "$(dirname "$0")/.."
declare -A below=(
    [base]="" [os]="base" [colour]="base" [scene]="base colour" [measure]="base colour"
    [render]="base colour scene" [fit]="base colour scene"
    [formats]="base os colour scene measure render"
    [capture]="base os colour scene measure render fit formats"
    [synth]="base os colour scene measure render formats"
    [output]="base os colour scene measure formats"
    [commands]="base os colour scene measure render fit formats capture synth output"
)
status=0
for layer in "${!below[@]}"; do
    for other in "${!below[@]}" cli; do
        [[ " $layer ${below[$layer]} " == *" $other "* ]] && continue
        if grep -rnE "#include \"$other/" "src/$layer"; then
            echo "$layer may not use $other" >&2
            status=1
        fi
    done
done
# Outside os/, the system's headers are those of ISO C, OpenMP and the libraries; and it is not asked which it is.
iso_c='assert|complex|ctype|errno|fenv|float|inttypes|limits|math|setjmp|std(align|arg|atomic|bool|def|int|io|lib)|string|time'
libraries='omp|immintrin|png|zlib|jpeglib|jerror|openexr|(rigcal|gsl|cjson|nettle|assimp|embree[34])/\w+'
posix_calls='getline|getdelim|fmemopen|open_memstream|strn?casecmp|strndup|strtok_r|realpath|fileno|flockfile|setenv'
if grep -rnP --include='*.[ch]' --exclude-dir=os \
    "#\s*include <(?!($iso_c|$libraries)\.h>)|\b(_WIN32|__linux__|__unix__)\b|\b($posix_calls|fopen|rename|clock_gettime)\(" \
    src include; then
    echo "only src/os may know the operating system" >&2
    status=1
fi
if grep -n '#include "' include/rigcal/*.h; then
    echo "a public header may include only public ones" >&2
    status=1
fi
for header in include/rigcal/*.h; do
    if [[ $header != */rigcal.h ]] && ! grep -q "<${header#include/}>" include/rigcal/rigcal.h; then
        echo "rigcal.h does not include $header" >&2
        status=1
    fi
done
# A module is a source with its header.
grep -rHoP --include='*.[ch]' '#include "\K[^"]*\.h' src |
    sed -E 's/^src\/([^.]*)[^:]*:([^.]*).*/\1 \2/' | tsort >/dev/null || status=1
exit "$status"
