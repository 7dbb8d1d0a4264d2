# shellcheck shell=bash
# The npm package, quickly built: its lints, and its tests in Node and in Chromium.
# release.slow.sh runs the same tests on the release's build.
# shellcheck source=checks/javascript/tools.sh
source checks/javascript/tools.sh
need_command chromium chromium
tools=$(js_test_tools)/.bin

"$tools/oxlint" --deny-warnings "$JS"
"$tools/prettier" --log-level warn --check "$JS"/{js,tests,benchmark}
# This also runs clippy and tsc.
"$JS/build" --quick "$WORK/package" fleetkem ml-kem-768 x-wing
install_tarball "$(pack_tarball "$WORK/package" "$WORK")"
test_in_app node chromium
