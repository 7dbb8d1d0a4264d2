# shellcheck shell=bash
# Formatting and lints. Parts with a toolchain or Python packages of their own run clippy, mypy
# and Verilator on their code themselves.
need_command shellcheck shellcheck
linters=$(python_linters)

git ls-files -z '*.rs' | xargs -0 rustfmt --edition 2024 --check
# In the tests' profile, which has built the macros already. This has the marks for Valgrind, and the
# runs below are without them.
PYO3_NO_PYTHON=1 cargo clippy --locked --profile test --workspace --exclude fleetkem-fuzz --all-features \
  --all-targets -- -D warnings --cfg fleetkem_valgrind
RUSTDOCFLAGS='-D warnings' cargo doc --locked --profile test --no-deps -p fleetkem

"$linters/bin/ruff" check .
"$linters/bin/ruff" format --check .

git grep -lzE '^(#!/usr/bin/env bash|# shellcheck shell=)' -- ':!*.md' | xargs -0 shellcheck -x

# It also runs shellcheck on the workflow's commands.
actionlint=$(conda_env actionlint actionlint=1.7.12)
"$actionlint/bin/actionlint" .github/workflows/*.yml
