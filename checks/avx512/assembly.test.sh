# shellcheck shell=bash
# Keccak's assembly for AVX-512 is what its generator writes, and the generator's order is sound.
"$(python_linters)/bin/mypy" --strict --cache-dir "$WORK" lab/x86
python3 -B lab/x86/keccak.py --check
