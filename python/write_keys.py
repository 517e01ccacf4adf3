"""Writes zombie_sweep/_keys.py from the installed library's keys. A test checks that they agree."""

import textwrap
from pathlib import Path

from zombie_sweep import _native

LETTERS = list("xyzt")
HEAD = '''"""The keywords, for editors and type checkers. Written by python/write_keys.py: do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._values import Path, Values
'''


def fields(keys: list[str]) -> str:
    helps, choices = dict(_native.keys()), dict(_native.parameters())
    helps |= {letter: f"Short for `{_native.key_named(letter)}`" for letter in LETTERS}
    lines = []
    for key in keys:
        names = f": {', '.join(choices[key])}" if choices.get(key) else ""
        lines.append(f"{key}: {'DataFrame | Path | None' if key == 'points' else 'Values'}")
        lines.extend(textwrap.wrap(f'"""{helps[key]}{names}."""', width=96))
    return textwrap.indent("\n".join(lines), "    ")


def source() -> str:
    keys = list(dict(_native.keys()))
    # `play` takes the four that have a letter as its first arguments.
    first = [_native.key_named(letter) for letter in LETTERS]
    of_game = [key for key in keys if key in dict(_native.parameters()) or key == "peak"]
    of_game = [key for key in of_game if key not in first]
    others = [key for key in keys if key not in of_game] + LETTERS
    return (
        f"{HEAD}\n\nclass GameKeys(TypedDict, total=False):\n{fields(of_game)}\n\n\n"
        f"class Keys(GameKeys, total=False):\n{fields(others)}\n"
    )


if __name__ == "__main__":
    (Path(__file__).parent / "zombie_sweep" / "_keys.py").write_text(source(), encoding="utf-8")
