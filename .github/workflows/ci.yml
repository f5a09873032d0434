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
      - run: apt-get update && apt-get install -y --no-install-recommends npm
      - run: .ci/run
