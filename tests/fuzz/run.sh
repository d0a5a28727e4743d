#!/usr/bin/env bash
# Fuzzes the given targets, or all. Run it through ./dev fuzz, which builds them.
# build/fuzz/work/TARGET keeps the corpus, the log, and any input that caused a fault.
set -euo pipefail

fuzzer=$PWD/build/fuzz/tsr-fuzz
faults=0
export LSAN_OPTIONS=suppressions=$PWD/tests/fuzz/cycles.supp:print_suppressions=0

fuzz() {
    local work=build/fuzz/work/$1
    mkdir -p "$work/corpus"
    build/tsr-test tests/fuzz/seed.lua "$1" "$work/corpus"
    if (cd "$work" && TSR_FUZZ_TARGET=$1 "$fuzzer" -max_total_time="${FUZZ_SECONDS:-60}" \
        -max_len=2048 -timeout=60 -rss_limit_mb=4096 corpus >log 2>&1); then
        echo "$1: $(grep ^Done "$work/log")"
    else
        grep -v '^#[0-9]' "$work/log" | tail -n 80
        echo "$1: FAULT. Repeat it in $work with: TSR_FUZZ_TARGET=$1 ../../tsr-fuzz FILE"
        faults=$((faults + 1))
    fi
}

mapfile -t known < <("$fuzzer")
(($#)) || set -- "${known[@]}"
for target; do
    if [[ " ${known[*]} " != *" $target "* ]]; then
        echo "dev: the fuzz targets are: ${known[*]}" >&2
        exit 2
    fi
    fuzz "$target"
done
((faults == 0))
