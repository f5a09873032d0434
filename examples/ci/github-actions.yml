# Copy to .github/workflows/tql.yml. It runs the rules in .tql/ and marks their findings in pull requests.
name: tql

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  rules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # `--since` and history selectors such as `:hot` need the whole history.
          fetch-depth: 0

      # Set the repository variables TQL_REPOSITORY (a git URL of tql) and TQL_REVISION (a commit).
      - uses: actions/cache@v4
        id: cache
        with:
          path: ~/.cargo/bin/tql
          key: tql-${{ runner.os }}-${{ vars.TQL_REVISION }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$REPOSITORY" --rev "$REVISION" tql-cli
        env:
          REPOSITORY: ${{ vars.TQL_REPOSITORY }}
          REVISION: ${{ vars.TQL_REVISION }}

      # In an old codebase, add `--baseline .tql/baseline.json`.
      - run: tql run --format github
