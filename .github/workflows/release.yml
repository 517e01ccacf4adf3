name: Release

on:
  push:
    tags: ["v*"]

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
        # Each is built on its own kind of processor, so that it can be tried there.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-26, target: aarch64-apple-darwin }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/zombie-sweep${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@v7
      - uses: ./.github/actions/rust
        id: rust
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"

      # Zig links against glibc 2.17, which even CentOS 7 has. Unlike a static build with musl,
      # the binary keeps glibc's allocator and memory routines.
      - name: Build the binary for Linux
        if: runner.os == 'Linux'
        run: |
          pip install cargo-zigbuild==0.24.1 ziglang==0.17.1
          cargo zigbuild --locked --release --target "$TARGET.2.17"
          needed=$(objdump -T "$BINARY" | grep -o 'GLIBC_[0-9.]*')
          newest=$(printf '%s\n' "$needed" GLIBC_2.17 | sort --version-sort | tail -n 1)
          test "$newest" = GLIBC_2.17

      - name: Build the binary for macOS
        if: runner.os == 'macOS'
        run: cargo build --locked --release --target "$TARGET"

      # With the C runtime linked in, it needs no Visual C++ Redistributable.
      - name: Build the binary for Windows
        if: runner.os == 'Windows'
        env:
          RUSTFLAGS: -C target-feature=+crt-static
        run: cargo build --locked --release --target "$TARGET"

      - name: Try the binary
        run: |
          "$BINARY" run configs/tipping-point.toml --runs 20 -o "$RUNNER_TEMP/trial"
          "$BINARY" verify "$RUNNER_TEMP/trial"

      # The binary holds plotly.js, whose licence must go with it.
      - name: Pack the binary
        run: |
          mkdir staged dist
          cp "$BINARY" README.md LICENSE staged
          cp src/report/vendor/LICENSE staged/LICENSE-plotly
          tar -czf "dist/zombie-sweep-$GITHUB_REF_NAME-$TARGET.tar.gz" -C staged .

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          rust-toolchain: ${{ steps.rust.outputs.version }}
          # A target folder of its own, since on Linux the wheel is built with an older glibc.
          args: --release --locked --out dist --target-dir target/wheel

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Attach them to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
