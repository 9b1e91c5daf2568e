name: Release

# A tag such as v0.2.0 makes a release with the command for each system, its checksums, and the wheels.
on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: write

defaults:
  run:
    shell: bash

env:
  GH_REPO: ${{ github.repository }}

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md says what changed, and how to upgrade."
        env:
          GH_TOKEN: ${{ github.token }}

  command:
    needs: draft
    strategy:
      matrix:
        # action/install.sh knows these targets.
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: cilog
          target: ${{ matrix.target }}
          build-tool: cargo
          include: README.md,LICENSE-MIT,LICENSE-APACHE
          tar: all
          checksum: sha256
          token: ${{ github.token }}

  wheels:
    needs: draft
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
          - { os: macos-latest, target: x86_64 }
          - { os: macos-latest, target: aarch64 }
          - { os: windows-latest, target: x64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --locked --manifest-path cilog-python/Cargo.toml --out wheels
      - run: gh release upload "$GITHUB_REF_NAME" wheels/*.whl
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: [command, wheels]
    runs-on: ubuntu-latest
    steps:
      - run: gh release edit "$GITHUB_REF_NAME" --draft=false
        env:
          GH_TOKEN: ${{ github.token }}
