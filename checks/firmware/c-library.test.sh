# shellcheck shell=bash
# The C library for the Cortex-M4: what it holds, the example, and its bytes against the host's.
need_apt gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm make
target=thumbv7em-none-eabihf
need_target $target core
# This lints the library too.
cargo clippy -q --locked -p fleetkem-c --target $target -- -D warnings

# on_board LIBRARY PROGRAM: prints what the program prints with the library under $WORK/LIBRARY.
on_board() {
  timeout 600 make -s -C examples/firmware/c PREFIX="$WORK/$1" BUILD="$WORK/$1" PROGRAM="$2" \
    VPATH="$ROOT/checks/firmware/c" run 2>&1 </dev/null
}
symbols() { arm-none-eabi-nm --demangle --just-symbols "${@:2}" "$WORK/$1/lib/libfleetkem.a"; }

scripts/install-c --prefix "$WORK/host"
cc -I"$WORK/host/include" -Iexamples/firmware/c checks/firmware/c/transcript.c \
  "$WORK/host/lib/libfleetkem.a" -o "$WORK/transcript"
# Bare metal has no hybrids.
"$WORK/transcript" | grep -vE '^(X-Wing|MLKEM[0-9]+-P[0-9]+) ' >"$WORK/expected"

say "the STM32Cube random source, on a stand-in for the HAL"
cc -Wall -Wextra -Werror -I"$WORK/host/include" -Ichecks/firmware/c/stm32cube \
  examples/firmware/c/stm32cube/hal_random.c checks/firmware/c/stm32cube/main.c \
  "$WORK/host/lib/libfleetkem.a" -o "$WORK/stm32cube"
"$WORK/stm32cube"
{
  printf '#include <%s.h>\n' fleetkem main stdlib
  printf '#define Error_Handler abort\nRNG_HandleTypeDef hrng;\nint main(void) {\n%s\n}\n' "$(example docs/cortex-m4.md c 1)"
} >"$WORK/cube.c"
cc -Wall -Wextra -Werror -I"$WORK/host/include" -Ichecks/firmware/c/stm32cube \
  examples/firmware/c/stm32cube/hal_random.c "$WORK/cube.c" "$WORK/host/lib/libfleetkem.a" -o "$WORK/cube"
"$WORK/cube"

say "the manual's example, on a library of two algorithms"
example docs/c.md sh 3 | sed -E "s|(\\\$PWD/)?build/m4|$WORK/two|" >"$WORK/commands"
BUILD=$WORK/two timeout 600 bash -euo pipefail "$WORK/commands" 2>&1 </dev/null | tee "$WORK/printed"
grep ': agreed$' "$WORK/printed" | diff <(printf '%s: agreed\n' ML-KEM-768 Aigis-enc-2-SM3) -
on_board two transcript | diff <(grep -E '^(ML-KEM-768|Aigis-enc-2-SM3) ' "$WORK/expected") -
arm-none-eabi-size "$WORK"/two/lib/libfleetkem.a "$WORK/two/main.elf"

say "it exports the header's functions, imports nothing, has no variables, and holds no other algorithm"
arm-none-eabi-gcc -mcpu=cortex-m4 -E -P "$WORK/two/include/fleetkem.h" |
  grep -oP '\bfleetkem_\w+(?=\()' | sort | diff - <(symbols two --extern-only | sort)
read -r _ data bss _ < <(arm-none-eabi-size "$WORK/two/lib/libfleetkem.a" | tail -1)
[ $((data + bss)) = 0 ] || die "the library has static variables"
# A symbol's name holds the parameter set that its function is for.
sets() { symbols "$1" | grep -oE '(MlKem|Aigis|Akcn)<[^>]*>|Set768Of2019|hqc|gf2x' | sort -u; }
[ "$(sets two | wc -l)" = 2 ] || die "more was linked than was chosen: $(sets two)"

refusal=$(scripts/install-c --prefix "$WORK/none" --target $target --algorithms HQC-1 2>&1 || true)
[[ $refusal = *"must be full algorithm names"* && ! -e $WORK/none ]] || die "HQC-1 was not refused"
