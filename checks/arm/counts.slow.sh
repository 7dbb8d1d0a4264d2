# shellcheck shell=bash
# scripts/arm counts the instructions of each operation, and models Keccak.
need_command jq jq
scripts/arm --ours --json ML-KEM-768 |
  jq -e 'map(select([.algorithm, .implementation, .mode] == ["ML-KEM-768", "fleetkem", "cold"]))
    | length == 3 and all(.instructions > 0)'
scripts/arm --keccak | grep four_plain
