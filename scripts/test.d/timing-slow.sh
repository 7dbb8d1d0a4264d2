# shellcheck shell=bash
# On request: the checks of the compiled code in builds for size, and the stack of a debug build.
# shellcheck source=scripts/timing.sh
source scripts/timing.sh

for profile in opt-z opt-s; do
  program=$(timing_program $profile)
  constant_time "$program"
  same_answers "$program"
done

program=$(timing_program dev)
# Rust's default for a thread.
"$program" stack 2048
same_answers "$program"
