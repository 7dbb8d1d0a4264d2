name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # The tests compare stored files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: The libraries
        run: >-
          cargo test --locked --all-features
          -p fleetkem -p fleetkem-age -p fleetkem-hpke -p fleetkem-plan
      - name: The command, with Linux's shell tools
        if: runner.os == 'Linux'
        run: cargo test --locked --all-features -p fleetkem-cli
      - name: The command, on any system
        env:
          FLEETKEM_PROGRAM: ${{ github.workspace }}/target/release/fleetkem${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          cargo build --locked --release -p fleetkem-cli
          python -m pip install pytest==9.2.0
          python -m pytest crates/fleetkem-cli/tests/shipped
      - name: The Python package
        run: |
          python -m pip install .
          python -m pytest --doctest-modules --pyargs fleetkem

  packages:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: dist/
          if-no-files-found: error
