# A tag such as v1.2.3 builds an archive, a wheel and an npm package for each platform, and attaches them to a draft
# release. Nothing goes to a registry.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The container's C library is older than the runner's, so the binaries start on more systems.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1.95-bookworm" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:1.95-bookworm" }
          # GitHub is retiring its Intel Macs, so this one is built on ARM and cannot be tried there.
          - { runner: macos-26, target: x86_64-apple-darwin, cross: true }
          - { runner: macos-26, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      NAME: tql-${{ github.ref_name }}-${{ matrix.target }}
      TARGET: ${{ matrix.target }}
      PYTHON: ${{ matrix.container && 'python3' || 'python' }}
      # What the wheel's name promises.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: apt-get update && apt-get install -y --no-install-recommends npm python3-pip
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update --target "$TARGET"
      - run: cargo +1.95 install --locked --path . --target "$TARGET" --root build
      - name: Make the wheel and the npm packages
        run: $PYTHON packaging/build.py --binary build/bin/tql* --out dist
      - name: Check that the binary has the tag's version, and that each package works
        if: ${{ !matrix.cross }}
        run: |
          test "$(build/bin/tql --version)" = "tql ${GITHUB_REF_NAME#v}"
          $PYTHON packaging/check.py dist
      - name: Make the archive
        run: |
          mkdir "$NAME"
          cp build/bin/* LICENSE README.md "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - name: Keep npm's launcher, which is the same for all platforms, only once
        if: matrix.target != 'x86_64-unknown-linux-gnu'
        run: rm dist/tql-cli-[0-9]*.tgz
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist/*

  # The draft has the platforms that were built. The run still fails if one was not.
  draft:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Fill in the example workflow, so that it needs no variables
        run: |
          sed -e "s|[$][{][{] vars.TQL_REPOSITORY [}][}]|$GITHUB_SERVER_URL/$GITHUB_REPOSITORY|" \
              -e "s|[$][{][{] vars.TQL_REVISION [}][}]|$(git rev-parse HEAD)|" \
              -e "/# Set the repository variables/d" examples/ci/github-actions.yml > dist/tql.yml
      - working-directory: dist
        run: |
          sha256sum tql* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes --verify-tag tql* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
