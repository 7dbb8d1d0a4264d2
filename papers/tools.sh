# shellcheck shell=bash
# Installs NumPy, and puts this folder's package and the benchmark's driver on Python's path.
# Source it after scripts/lib.sh.

papers_python=$(python_env papers 'numpy==2.*')
export PATH=$papers_python/bin:$PATH PYTHONPATH=$ROOT/papers:$ROOT/bench
