#!/bin/bash
# Usage: run.sh FUZZER SECONDS [READER...]
# Fuzzes each reader in turn, or all of them. The corpus, the log and any finds stay beside the fuzzer.
# Readers joined as a+b share a run, in which each of them gets every input.
set -euo pipefail
fuzzer=$(realpath "$1") seconds=$2
shift 2
tests=$(dirname "$(realpath "$0")")
table=$(env -u READER "$fuzzer")
readers=${*:-$(cut -d' ' -f1 <<<"$table" | uniq)}
status=0

for reader in $readers; do
    samples=$(sed -nE "s/^(${reader//+/|}) //p" <<<"$table")
    [[ $samples ]] || { echo "no reader is called $reader" >&2; exit 2; }
    work=${fuzzer%/*}/runs/$reader
    rm -rf "$work/finds"
    mkdir -p "$work"/{corpus,finds}
    cd "$work"
    for sample in $samples; do cp "$tests/samples/$sample" corpus/; done
    # The words that readers look for are the short strings in their source.
    { cat "$tests/syntax.dict"; grep -rohE '"[[:alnum:]_$+-]{2,24}"' "$tests"/../../src/formats | sort -u; } >words.dict
    READER=$reader OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 "$fuzzer" corpus -dict=words.dict -max_total_time="$seconds" \
        -max_len=8192 -timeout=20 -fork=1 -ignore_crashes=1 -artifact_prefix=finds/ >log 2>&1 || true
    executions=$(sed -n 's/^#\([0-9]*\): cov.*/\1/p' log | tail -1)
    finds=$(find finds -type f -not -name 'slow-*' | wc -l)
    echo "$reader: ${executions:-0} executions, $finds finds in $work/finds"
    [[ $executions && $finds == 0 ]] || status=1
done
exit $status
