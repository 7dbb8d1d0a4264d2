# shellcheck shell=bash
# The C libraries, as installed: their symbols, their package files, and programs built on them.
# shellcheck source=checks/python/tools.sh
source checks/python/tools.sh
need_command pkg-config pkg-config
need_command cmake cmake
need_command g++ g++
openssl=$(openssl_3_5)
pqmagic=$(echo "$(python_test_tools)"/lib/python3*/site-packages/pqmagic)
tests=$ROOT/crates/fleetkem-c/tests

scripts/c-header --check

# Staged, then moved: the package files must not remember where they were made.
DESTDIR=$WORK/stage scripts/install-c --prefix /opt/fleetkem
prefix=$WORK/prefix
mv "$WORK/stage/opt/fleetkem" "$prefix"
header=$prefix/include/fleetkem.h
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
read -ra shared <<<"$(pkg-config --cflags --libs fleetkem) -Wl,-rpath,$prefix/lib"
read -ra static <<<"$(pkg-config --cflags --libs --static fleetkem | sed 's/-lfleetkem/-l:libfleetkem.a/')"
strict=(-O1 -g -Wall -Wextra -Werror)
sanitized=(-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
cd "$WORK" || exit

say "both libraries export the header's functions and nothing else, and api.c calls them all"
cc -E -P "$header" | grep -oP '\bfleetkem_\w+(?=\()' | sort >declared
nm --dynamic --defined-only --just-symbols "$prefix/lib/libfleetkem.so" | sort | diff declared -
nm --extern-only --defined-only --just-symbols "$prefix/lib/libfleetkem.a" | sort | diff declared -
rows=$(sed -nE 's/^#define FLEETKEM_(\w+)_NAME ".*/ROW(\1)/p' "$header" | xargs)
cc "${strict[@]}" "${sanitized[@]}" "-DHEADER_ROWS=$rows" -I"$prefix/include" -c "$tests/api.c"
nm --undefined-only --just-symbols api.o | grep ^fleetkem_ | sort | diff declared -

say "the interface, under AddressSanitizer"
cc "${sanitized[@]}" api.o "${shared[@]}" -o api-shared
./api-shared
cc "${sanitized[@]}" api.o "${static[@]}" -o api-static
./api-static

say "stack, leftovers and a full heap"
# Lazy binding would save vector registers, and the secrets in them, on the stack.
cc "${strict[@]}" "$tests/memory.c" "${static[@]}" -o memory \
  -Wl,-z,now,--wrap=malloc,--wrap=posix_memalign,--wrap=free
./memory

say "beside OpenSSL, PQMagic and another Rust library"
rustc --edition 2024 --crate-type staticlib -O "$tests/neighbour/lib.rs" -o libneighbour.a
cc "${strict[@]}" -I"$openssl/include" -I"$prefix/include" -c "$tests/neighbours.c"
crypto=("$openssl/lib/libcrypto.so" -L"$pqmagic" -lpqmagic_std "-Wl,-rpath,$openssl/lib:$pqmagic")
cc neighbours.o "${static[@]}" libneighbour.a "${crypto[@]}" -o neighbours-static
cc neighbours.o libneighbour.a "${shared[@]}" "${crypto[@]}" -o neighbours-shared
for program in neighbours-static neighbours-shared; do
  grep -v '^#' "$ROOT/crates/fleetkem/tests/data/lattice_answers.txt" | "./$program"
done

say "NIST's interface"
# nist EXPECTED_OUTPUT COMPILER...
nist() {
  "${@:2}" "${strict[@]}" -pedantic "$tests/nist.c" "${shared[@]}" -o nist
  [ "$(./nist)" = "$1" ] || die "nist.c did not print $1"
}
nist "ML-KEM-768 0" cc -std=c99
nist "ML-KEM-768 2" c++ -std=c++11 -DFLEETKEM_RANDOM=counted_random
while read -r macro name; do
  nist "$name 2" cc -std=c99 "-DFLEETKEM_ALGORITHM=$macro" -DFLEETKEM_RANDOM=counted_random
done < <(sed -nE 's/^#define FLEETKEM_(\w+)_NAME "(.*)"/\1 \2/p' "$header")
command=$(test_build)/fleetkem
# The digests are those of the HQC team's files for v5.1.0.
declare -A official=(
  [HQC-1-v5.1]=c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e
  [HQC-3-v5.1]=7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff
  [HQC-5-v5.1]=e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb
)
while read -r macro name; do
  cc -std=c99 -Wall -Wextra -Werror "-DFLEETKEM_ALGORITHM=$macro" -I"$openssl/include" \
    "$tests/nist_kat.c" "${shared[@]}" "${crypto[@]}" -o kat
  ./kat >"$name.rsp"
  "$command" kat -a "$name" | cmp - "$name.rsp"
done < <(sed -nE 's/^#define FLEETKEM_(\w+)_NAME "(.*)"/\1 \2/p' "$header")
for name in "${!official[@]}"; do echo "${official[$name]}  $name.rsp"; done | sha256sum --check
refusal=$(cc -fsyntax-only -DFLEETKEM_ALGORITHM=HQC_1 "$prefix/include/fleetkem_nist.h" 2>&1 || true)
[[ $refusal = *"is not one of the algorithms"* ]] || die "an unfinished name was not refused"

say "the examples of docs/c.md, by pkg-config and by CMake"
example docs/c.md c 1 >example.c
at_home() { example docs/c.md sh "$1" | sed "s|~|$WORK|; s|\$HOME|$WORK|" | bash -euo pipefail; }
(cd "$ROOT" && at_home 1)
at_home 2
./example
for number in $(example_numbers docs/c.md c); do
  example docs/c.md c "$number" >other.c
  cc "${strict[@]}" "${sanitized[@]}" other.c "${shared[@]}" -o other
  ./other
done
{
  example docs/c.md cmake 1
  echo 'add_executable(static example.c)'
  echo 'target_link_libraries(static fleetkem::static)'
} >CMakeLists.txt
cmake --log-level=WARNING -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build build >/dev/null
build/example
rm "$prefix"/lib/libfleetkem.so*
build/static
