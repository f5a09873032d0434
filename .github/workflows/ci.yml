name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - run: apt-get update && apt-get install -y --no-install-recommends python3-pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: .ci/run

  # The job above tests on Linux. Paths, links, locks and file times differ on these.
  test:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2022]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --no-fail-fast
