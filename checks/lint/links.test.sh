# shellcheck shell=bash
# Every relative link in the Markdown leads to a file that exists, and to a heading that it has.
lychee=$(conda_env lychee lychee=0.23.0)/bin/lychee
# `git grep` passes over symbolic links. The parts of lab/papers.md are checked there, where their links start.
git grep -lz '' -- '*.md' ':!lab/papers/reproduce/text' |
  xargs -0 "$lychee" --offline --include-fragments --no-progress
