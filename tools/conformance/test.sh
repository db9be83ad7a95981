#!/usr/bin/env bash
# Runs the abifuzz binary $1 with the command $2 and the remaining arguments, as Bazel's Test Encyclopedia specifies.
set -uo pipefail
abifuzz=$1 command=$2
shift 2
export ABIFUZZ_DATA=$PWD/${abifuzz%tools/conformance/abifuzz} TMPDIR=$TEST_TMPDIR
run=${TEST_UNDECLARED_OUTPUTS_DIR:-$TEST_TMPDIR/run}
[[ -z ${TEST_SHARD_STATUS_FILE-} ]] || touch "$TEST_SHARD_STATUS_FILE"

"$abifuzz" "$command" --no-cache --out "$run" --shard "${TEST_SHARD_INDEX:-0}/${TEST_TOTAL_SHARDS:-1}" "$@"
status=$?
if [[ -f $run/run.json ]]; then
  "$abifuzz" report "$run" --format html >"$run/report.html"
  "$abifuzz" report "$run" --format junit >"${XML_OUTPUT_FILE:-/dev/null}"
fi
exit "$status"
