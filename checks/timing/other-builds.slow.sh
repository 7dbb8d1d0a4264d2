# shellcheck shell=bash
# The checks of the compiled code in every other build. A thread gets 128 KiB from musl,
# and 512 KiB from macOS.
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh

for profile in opt-z opt-s opt-1 opt-2 dev dev-override; do
  say "$profile"
  program=$(timing_program $profile)
  case $profile in
    opt-*) wiped_and_fits "$program" 128 144 ;;
    dev*) wiped_and_fits "$program" 512 ;;
  esac
  same_answers "$program"
done

for level in 0 1 s z; do
  say "a caller at opt-level $level, on the release build"
  program=$(timing_caller $level)
  wiped_and_fits "$program" 512
done

# Without the curves and key files, which are other crates' code.
for profile in opt-z opt-s; do
  program=$(timing_program $profile --no-default-features)
  constant_time "$program"
done
