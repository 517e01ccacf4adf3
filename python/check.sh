#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment, and checks it from outside the checkout.
# Its arguments go to maturin: `--profile dev` is quicker to build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
step() { printf '\n== %s\n' "$*"; "$@"; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m venv "$scratch/venv"
export PATH=$scratch/venv/bin:$PATH
step pip install --quiet --no-compile maturin --requirement "$root/python/tests/requirements.txt"

cd "$root"
step cargo fmt --check --package zombie-sweep-python
step cargo clippy --locked --package zombie-sweep-python -- -D warnings
[ $# -gt 0 ] || set -- --release
step maturin build --locked --out "$scratch/wheels" "$@"
step pip install --quiet --no-index "$scratch"/wheels/zombie_sweep-*-cp310-abi3-*.whl

files=(python benches/python.py docs/study.ipynb)
step ruff check "${files[@]}"
step ruff format --check "${files[@]}"
step mypy --strict python/zombie_sweep python/write_keys.py benches/python.py

cd "$scratch"
zombie-sweep init siege > siege.toml
step zombie-sweep run siege.toml --quiet
test -s results/siege/maps/keep.txt
step python -m mypy.stubtest zombie_sweep._native
step pytest -q -p no:cacheprovider "$root/python/tests"
