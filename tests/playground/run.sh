#!/bin/sh
# Run it through ./dev playground --test [NAME...], which builds what it needs.
status=0
node tests/playground/page_test.js "$@" || status=1
export TSR_HARNESS="${TSR_HARNESS:-$PWD/build/tsr-test}"
"$TSR_HARNESS" tests/playground/cases.lua "$PWD/build/wasm/session.js" "$@" || status=1
exit $status
