"""Writes zombie_sweep/_keys.py from the installed library's keys. A test checks that they agree."""

import textwrap
from pathlib import Path

from zombie_sweep import _native
from zombie_sweep._signatures import KEY_HELP

LETTERS = list("xyzt")
# The keys that take something other than `Values`.
TYPES = {"points": "DataFrame | Path | None", "map": "Maps", "scenarios": "Scenarios"}
HEAD = '''"""The keywords, for editors and type checkers. Written by python/write_keys.py: do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._values import Maps, Path, Scenarios, Values
'''


def fields(keys: list[str]) -> str:
    helps = KEY_HELP | {letter: f"Short for `{_native.key_named(letter)}`." for letter in LETTERS}
    lines = []
    for key in keys:
        lines.append(f"{key}: {TYPES.get(key, 'Values')}")
        lines.extend(textwrap.wrap(f'"""{helps[key]}"""', width=96))
    return textwrap.indent("\n".join(lines), "    ")


def source() -> str:
    # `play` takes the four that have a letter as its first arguments.
    first = [_native.key_named(letter) for letter in LETTERS]
    parameters = [name for name, _ in _native.parameters() if name not in first]
    of_game = [*parameters, "peak", "round"]
    others = [key for key in KEY_HELP if key not in of_game] + LETTERS
    return (
        f"{HEAD}\n\nclass GameKeys(TypedDict, total=False):\n{fields(of_game)}\n\n\n"
        f"class Keys(GameKeys, total=False):\n{fields(others)}\n"
    )


if __name__ == "__main__":
    (Path(__file__).parent / "zombie_sweep" / "_keys.py").write_text(source(), encoding="utf-8")
