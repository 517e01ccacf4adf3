name: Install Rust
description: >-
  Installs the release of Rust that Cargo.toml names as `rust-version`, and makes it the default.
  A later release may bring new lints, which `-D warnings` would turn into failures.

outputs:
  version:
    description: The release that was installed.
    value: ${{ steps.install.outputs.version }}

runs:
  using: composite
  steps:
    - id: install
      shell: bash
      run: |
        version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
        rustup toolchain install "$version" --no-self-update --profile minimal --component clippy,rustfmt
        rustup default "$version"
        echo "version=$version" >> "$GITHUB_OUTPUT"
