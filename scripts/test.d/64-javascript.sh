# shellcheck shell=bash
# The npm package, quickly built: its lints, and its tests in Node and in Chromium.
# `javascript-slow` runs the same tests on the release's build.
# shellcheck source=crates/fleetkem-js/tests/run.sh
source crates/fleetkem-js/tests/run.sh
need_command chromium chromium
tools=$(js_test_tools)/.bin

"$tools/oxlint" --deny-warnings "$JS"
"$tools/prettier" --log-level warn --check "$JS"/{js,tests,benchmark}
# This also runs clippy and tsc.
"$JS/build" --quick "$WORK/package" fleetkem ml-kem-768 x-wing
install_tarball "$(pack_tarball "$WORK/package" "$WORK")"
test_in_app node chromium
