# shellcheck shell=bash
# The manual's failure rates against their computation, and scripts/papers on made-up figures.
# shellcheck source=papers/tools.sh
source papers/tools.sh
linters=$(python_linters)

cd papers || exit
MYPYPATH=$ROOT/bench "$linters/bin/mypy" --strict --python-executable "$(command -v python)" reproduce
python -m unittest discover -s tests
