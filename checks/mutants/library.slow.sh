# shellcheck shell=bash
# This takes about two hours. cargo-mutants changes the schemes and the lattice core, in
# one place at a time. Each change must fail a test, or stand with its reason in .cargo/survivors.txt.
# With MUTANTS_SINCE set to a commit, only the code that has changed since then is taken.
need_cargo_tool cargo-mutants 27.1.0
results=target/mutants.out

# All of this is done hundreds of times, so the long sweeps are left out.
export CARGO_INCREMENTAL=1 RUST_BACKTRACE=0
sweeps=(a_flip_in_any_byte the_official_files on_each_backend products:: secret_coefficient other_formats
  lattice_flip process:: properties:: backend::)

scope=()
if [ -n "${MUTANTS_SINCE-}" ]; then
  git diff --find-renames "$MUTANTS_SINCE" -- 'crates/fleetkem/src/*.rs' >"$WORK/changes.diff"
  scope=(--in-diff "$WORK/changes.diff")
fi

# mutants OPT_LEVEL OPTION...: tests those of the living mutants that the options choose. $ONLY has
# words that choose the tests by name.
mutants() {
  read -ra only <<<"${ONLY-}"
  # A build or a test that never ends counts as a failure, so its limit is far above its unchanged time.
  # The status is 3 if there is such a one, and else 2 if some mutants survive.
  CARGO_PROFILE_TEST_OPT_LEVEL=$1 cargo mutants --package fleetkem --output target --iterate --jobs "$(nproc)" \
    --build-timeout-multiplier 2 --timeout-multiplier 6 "${scope[@]}" "${@:2}" \
    -- -- "${only[@]}" "${sweeps[@]/#/--skip=}" || [[ $? = [23] ]]
  cat $results/timeout.txt >>$results/caught.txt
}

mkdir -p target
rm -rf $results
# Building takes most of the time, so short tests in an unoptimised build come first.
mutants 0 --cargo-arg=--lib --re '(streams|parse|algebra|sm2)\.rs|Draws<'
ONLY='compatibility:: hybrids:: batches::owned batches::the_first' mutants 0 --cargo-arg=--test=api
mutants 1 --cargo-arg=--test={api,hqc,lattice}

unexplained=$(sed -E 's|^crates/fleetkem/src/||; s/:[0-9]+:[0-9]+:/:/' $results/missed.txt | sort |
  comm -23 - <(sort .cargo/survivors.txt))
[ -z "$unexplained" ] || die "no test notices these changes:"$'\n'"$unexplained"
