# shellcheck shell=bash
# Puts first on the path a Python that has the benchmark's driver and its libraries, which the reports
# in lab/arm/ and lab/papers/ use too. Source it after scripts/lib.sh.

PATH=$(python_env reports matplotlib==3.11.2 tabulate==0.10.0 types-tabulate==0.10.0.20261223)/bin:$PATH
export PYTHONPATH=$ROOT/lab/bench

# check_types FOLDER: runs mypy on a package that uses those libraries.
check_types() {
  MYPYPATH=$ROOT/lab/bench "$(python_linters)/bin/mypy" --strict --cache-dir "$CACHE/mypy-reports" \
    --python-executable "$(command -v python)" "$1"
}
