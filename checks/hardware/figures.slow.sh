# shellcheck shell=bash
# scripts/hardware simulates, synthesises and routes the smallest design.
need_command jq jq
scripts/hardware --json --fresh --seeds 1 compact-7681 |
  jq -e 'any(.ecp5_mhz > 0) and all(.lut > 0 and .dsp == 1 and .cycles > 0)'
