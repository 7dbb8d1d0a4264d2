# shellcheck shell=bash
# The manual's failure rates against their computation, and scripts/papers on made-up figures.
# shellcheck source=lab/bench/tools.sh
source lab/bench/tools.sh

cd lab/papers || exit
check_types reproduce
python -m unittest discover -s tests
