"""A call's keywords as the library's `Config`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from . import _native
from ._errors import CallError
from ._native import PlanError
from ._tables import as_csv, is_in_memory
from ._values import is_several, items, optional_path, optional_text, path, text, texts


def by_key(keywords: Mapping[str, object]) -> dict[str, object]:
    """The keywords that are given, each under its key's main name."""
    given: dict[str, object] = {}
    for keyword, value in keywords.items():
        key = _native.key_named(str(keyword)) or str(keyword)
        if value is not None and key in given:
            raise PlanError(f"`{key}` is given twice, the second time as `{keyword}`")
        # A mistyped keyword is refused even where its value is None.
        if value is not None or not _native.key_named(key):
            given[key] = "" if value is None else value
    return given


def make_config(source: object, keywords: Mapping[str, object]) -> _native.Config:
    """`source` is the path of a config or a folder, if there is one."""
    if not isinstance(source, str | os.PathLike | None):
        raise CallError(
            "the first argument is the path of a config or a folder, "
            f"not this {type(source).__name__}\n"
            "help: give all else by keyword, as in `zombies=20` or `points=frame`"
        )
    config, keys = _native.Config(optional_path("config", source)), by_key(keywords)
    for key, value in keys.items():
        if key == "points" and is_in_memory(value):
            config.set_table(as_csv(key, value, optional_text("label", keys.get("label"))))
        elif key == "points":
            config.set(key, path(key, value))
        elif key == "map":
            _set_maps(config, value)
        elif key == "scenarios":
            _set_scenarios(config, value)
        elif key == "scenario" and is_several(value):
            config.set_list(key, texts(key, value))
        else:
            config.set(key, text(key, value))
    return config


def _set_maps(config: _native.Config, maps: object) -> None:
    if isinstance(maps, Mapping):
        if not maps:
            raise PlanError('`map` is empty\nhelp: give `{"name": picture}`, or leave it out')
        for name, picture in maps.items():
            config.set_map(text("map", name), _picture(name, picture))
        return
    # In a list, the open square is None.
    files = ["" if file is None else file for file in items(maps)]
    if any(not isinstance(file, str | os.PathLike) or "\n" in str(file) for file in files):
        raise PlanError(
            "`map` takes paths, or pictures with their names\n"
            'help: name a picture as in `map={"town": picture}`'
        )
    config.set_list("map", [path("map", file) if file else "" for file in files])


def _picture(name: object, picture: object) -> str:
    """The lines of a picture, which may be given as rows of characters."""
    if isinstance(picture, str):
        return picture
    if hasattr(picture, "to_numpy"):
        picture = picture.to_numpy()
    if not isinstance(picture, Iterable) or isinstance(picture, bytes | Mapping):
        raise PlanError(
            f"the map `{name}` cannot be this {type(picture).__name__}\n"
            "help: give a string of lines or a 2-D array of characters; a path goes without a name"
        )
    lines = []
    for row, cells in enumerate(picture, 1):
        letters = list(cells) if isinstance(cells, str) else items(cells)
        lines.append("".join(_letter(name, row, *cell) for cell in enumerate(letters, 1)))
    return "\n".join(lines)


def _letter(name: object, row: int, column: int, cell: object) -> str:
    letter = cell.decode("latin-1") if isinstance(cell, bytes) else cell
    # As in a sheet, an empty cell is open.
    if letter in ("", " "):
        return "."
    if not isinstance(letter, str) or len(letter) != 1 or not letter.isprintable():
        raise PlanError(
            f"the map `{name}` has {cell!r} in row {row}, column {column}, counted from 1\n"
            'help: give one character a cell, as `np.where(walls, "#", ".")` does'
        )
    return letter


def _set_scenarios(config: _native.Config, scenarios: object) -> None:
    example = 'help: write it as in `scenarios={"today": {}, "barricades": {"obstacles": "10%"}}`'
    if not isinstance(scenarios, Mapping) or not scenarios:
        raise PlanError(f"`scenarios` is a dict of names, each with its own keys\n{example}")
    for name, keys in scenarios.items():
        if not isinstance(keys, Mapping):
            kind = type(keys).__name__
            raise PlanError(f"the scenario `{name}` is a dict of keys, not this {kind}\n{example}")
        try:
            own = make_config(None, keys)
        except PlanError as error:
            raise PlanError(f"the scenario `{name}`: {error}") from None
        config.set_scenario(text("scenarios", name), own)
