name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - run: .ci/run

  # The tests that need no outside tool, on the other systems and on the newest Rust.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, rust: "1.95" }
          - { system: macos-latest, rust: "1.95", flags: --features sound }
          - { system: ubuntu-latest, rust: stable }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal && rustup default ${{ matrix.rust }}
      - run: cargo test --locked --workspace --no-fail-fast ${{ matrix.flags }}
