# shellcheck shell=bash
# Checks of the compiled code, each of which must also catch a deliberate fault. checks/README.md says
# what they show.
# shellcheck source=checks/timing/tools.sh
source checks/timing/tools.sh
program=$(timing_program release)

constant_time "$program" --each-size
# musl gives a thread 128 KiB.
wiped_and_fits "$program" 128

# Two of the builds of other-builds.slow.sh, on a few algorithms. macOS gives a thread 512 KiB.
export FLEETKEM_ONLY_FASTEST=1
unoptimised_caller=$(timing_caller 0)
FLEETKEM_ALGORITHMS=ML-KEM-768,HQC-5-v5.1,X-Wing wiped_and_fits "$unoptimised_caller" 512
unoptimised=$(timing_program dev --no-default-features)
FLEETKEM_ALGORITHMS=ML-KEM-768,HQC-1-v5.1 wiped_and_fits "$unoptimised" 512
