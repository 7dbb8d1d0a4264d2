# shellcheck shell=bash
# For scripts that run the command. Sourcing this builds it as the tests do, unless $fleetkem is set,
# and moves to a scratch folder that is removed at exit.
need_command jq jq
[ -n "${fleetkem:-}" ] || fleetkem=$(test_build)/fleetkem
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
