# shellcheck shell=bash
# need_cargo_tool NAME VERSION: builds a cargo subcommand from crates.io if need be, and puts it on
# the path. These tools only start other programs, so they are not optimised.
need_cargo_tool() {
  local prefix=$CACHE/cargo-tools
  PATH=$prefix/bin:$PATH
  cargo "${1#cargo-}" --version 2>/dev/null | grep -qxF "$1 $2" && return
  say "installing $1 $2 from crates.io"
  CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --debug --locked --root "$prefix" "$1@$2"
}
