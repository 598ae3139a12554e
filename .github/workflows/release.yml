# A tag such as v0.1.0 tests and builds outflank on each system, and publishes what was built.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The program and the C library.
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          # The static runtime spares users an installer.
          - { os: windows-2025, name: windows-x86_64, rustflags: -Ctarget-feature=+crt-static }
          - { os: macos-15-intel, name: macos-x86_64 }
          - { os: macos-26, name: macos-aarch64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
      NAME: outflank-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --component llvm-tools --no-self-update && rustup default stable
      - run: cargo test --locked
      - run: scripts/package.sh "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: target/dist/${{ env.NAME }}.*
          if-no-files-found: error

  # The npm package and the static board.
  web:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown && rustup default stable
      - run: scripts/build_web.sh
      - run: tar -C target/dist -czf target/dist/outflank-board.tar.gz board
      - uses: actions/upload-artifact@v7
        with:
          name: outflank-web
          path: target/dist/outflank-*
          if-no-files-found: error

  # One wheel for each system serves every CPython from 3.10 on, but for free-threaded builds.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15-intel, macos-26]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --component llvm-tools --no-self-update && rustup default stable
      - run: scripts/build_wheel.sh
      - run: python -m pip install target/dist/wheel/*.whl gymnasium matplotlib numpy pandas pettingzoo pytest
      - run: python -m pytest bindings/python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: target/dist/wheel/*.whl
          if-no-files-found: error

  # A failed job costs only its own download. Running it again adds that to the release.
  publish:
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: [build, web, wheel]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the version
        run: |
          for manifest in Cargo.toml bindings/*/Cargo.toml bindings/wasm/package.json; do
            grep --extended-regexp "^ *\"?version\"?( =|:) \"${GITHUB_REF_NAME#v}\"" "$manifest"
          done
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Publish
        working-directory: dist
        run: |
          sha256sum outflank-* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber outflank-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
