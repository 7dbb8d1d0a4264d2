# shellcheck shell=bash
# For test parts that run the release build of the command. Sourcing this builds it, sets
# $fleetkem, and moves to a scratch folder that is removed at exit.
need_command jq jq
fleetkem=$(cargo build --locked --release --bin fleetkem --message-format json-render-diagnostics |
  jq -r 'select(.target.name == "fleetkem") | .executable // empty')
[ -x "$fleetkem" ] || die "cargo built no fleetkem"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
