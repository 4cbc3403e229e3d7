#!/usr/bin/env bash
# Fuzzes parsers side by side: run.sh BUILD_FOLDER [PARSER...]. What they find lands in BUILD_FOLDER/found.
set -euo pipefail
inputs=$(cd "$(dirname "$0")/inputs" && pwd)
build=$1
shift

fuzz() {
    mkdir -p "$build/corpus/$1" "$build/found" "$build/scratch/$1"
    if TUFF_PARSER=$1 TUFF_SCRATCH=$build/scratch/$1 "$build/bin/tuff-fuzz" -max_total_time="${TUFF_FUZZ_SECONDS:-600}" \
        -timeout=30 -rss_limit_mb=4096 -max_len=32768 -artifact_prefix="$build/found/$1-" \
        "$build/corpus/$1" "$inputs/$1" 2>"$build/$1.log"; then
        echo "$1: $(tail -n 1 "$build/$1.log")"
    else
        echo "$1: FAILED; see $build/$1.log"
        return 1
    fi
}
export -f fuzz
export build inputs

(($#)) || { cd "$inputs" && set -- *; }
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -n 1 -P "${TUFF_FUZZ_JOBS:-$(nproc)}" bash -c 'fuzz "$1"' fuzz
