#!/usr/bin/env bash
# Prints C source that holds the named files, for rc_embedded_find (src/formats/embedded.h).
# A file in any page/ folder is named page/<its name>.
set -euo pipefail
echo '#include "formats/embedded.h"'
index=0
for file in "$@"; do
    echo "static const unsigned char file_$((index++))[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done
echo 'const rc_embedded rc_embedded_files[] = {'
index=0
for file in "$@"; do
    echo "{\"${file/#*\/page\//page/}\", (const char *)file_$index, sizeof file_$index - 1},"
    index=$((index + 1))
done
echo '{0}};'
