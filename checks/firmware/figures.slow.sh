# shellcheck shell=bash
# scripts/firmware gives the cycles and the stack of each operation.
need_command jq jq
scripts/firmware --json ML-KEM-768 | jq -e 'length >= 3 and all(.cycles > 0 and .stack_bytes > 0)'
