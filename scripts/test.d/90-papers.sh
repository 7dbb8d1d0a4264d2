# shellcheck shell=bash
# The manual's failure rates against their computation, and scripts/papers on made-up figures.
# shellcheck source=bench/tools.sh
source bench/tools.sh

cd papers || exit
check_types reproduce
python -m unittest discover -s tests
