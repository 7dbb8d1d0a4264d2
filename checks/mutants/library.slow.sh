# shellcheck shell=bash
# This takes about two hours. cargo-mutants changes the schemes and the lattice core, in
# one place at a time. Each change must fail a test, or stand with its reason in .cargo/survivors.txt.
need_cargo_tool cargo-mutants 27.1.0
results=target/mutants.out

# All of this is done hundreds of times, so the long sweeps are left out.
export CARGO_INCREMENTAL=1 RUST_BACKTRACE=0
sweeps=(a_flip_in_any_byte the_official_files on_each_backend products:: secret_coefficient other_formats
  lattice_flip process:: properties::)

# mutants OPT_LEVEL SECONDS OPTION...: tests those of the living mutants that the options choose. $ONLY
# filters the tests by name.
mutants() {
  # Its status is 2 if some survive, and 3 if a build or a test never ends, which is a failure too.
  CARGO_PROFILE_TEST_OPT_LEVEL=$1 cargo mutants --package fleetkem --output target --iterate \
    --build-timeout-multiplier 0.8 --timeout "${@:2}" -- -- ${ONLY:+"$ONLY"} "${sweeps[@]/#/--skip=}" || [[ $? = [23] ]]
  cat $results/timeout.txt >>$results/caught.txt
}

mkdir -p target
rm -rf $results
# Building takes most of the time, so short tests in an unoptimised build come first.
mutants 0 15 --cargo-arg=--lib --re '(streams|parse|algebra)\.rs|in load$|Draws<'
ONLY=compatibility:: mutants 0 25 --cargo-arg=--test=api --exclude-re 'groups\.rs'
mutants 1 60 --cargo-arg=--test={api,hqc,lattice}

unexplained=$(sed -E 's|^crates/fleetkem/src/||; s/:[0-9]+:[0-9]+:/:/' $results/missed.txt | sort |
  comm -23 - <(sort .cargo/survivors.txt))
[ -z "$unexplained" ] || die "no test notices these changes:"$'\n'"$unexplained"
