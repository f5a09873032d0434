# Copy to .github/workflows/tql.yml. It runs the rules in .tql/ and reports their findings
# in the job's summary and on the lines of a pull request.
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
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ~/.cargo/bin/tql
          key: tql-${{ runner.os }}-${{ runner.arch }}-${{ vars.TQL_REVISION }}
      - name: Build tql
        if: steps.cache.outputs.cache-hit != 'true'
        # Outside the checkout, whose `rust-toolchain.toml` and `.cargo/config.toml` are for its own code.
        working-directory: ${{ runner.temp }}
        run: |
          : "${REPOSITORY:?set the repository variable TQL_REPOSITORY}" "${REVISION:?set the repository variable TQL_REVISION}"
          rustup toolchain install 1.95 --profile minimal --no-self-update
          cargo +1.95 install --locked --git "$REPOSITORY" --rev "$REVISION" tql-cli
        env:
          REPOSITORY: ${{ vars.TQL_REPOSITORY }}
          REVISION: ${{ vars.TQL_REVISION }}
      # Saved here, since a job that fails would not save it at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/tql
          key: ${{ steps.cache.outputs.cache-primary-key }}

      # In an old codebase, add `--baseline .tql/baseline.json` to both.
      - name: Run the rules
        run: |
          tql run --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          tql run --format github
