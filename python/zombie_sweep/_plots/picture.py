"""The parts of the library's picture of a sweep, as it sends them in JSON."""

from __future__ import annotations

from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray


class Estimate(TypedDict):
    """A number with its 95% interval. An end that is None is open or unknown."""

    value: float | None
    low: float | None
    high: float | None


class BoundaryPoint(Estimate):
    at: float


class NamedEstimate(Estimate):
    label: str


class Metric(TypedDict):
    name: str
    title: str
    is_share: bool


class Axis(TypedDict):
    title: str
    # What the positions 0, 1, 2 and so on stand for, unless the parameter is a number.
    names: list[str]


class Group(TypedDict):
    """One curve, map or set of bars."""

    label: str | None
    # Its rows of the summary, and for each axis where those rows lie along it.
    rows: list[int]
    positions: list[list[float]]
    # The metric at each row.
    values: list[Estimate]
    # Where a curve passes one half, and where each column of a map does.
    crossing: Estimate | None
    boundary: list[BoundaryPoint]
    # For each axis of a map, where the points lie that could not be played.
    skipped: list[list[float]]


class Comparison(TypedDict):
    title: str
    note: str
    axis_title: str
    reference: float
    rows: list[NamedEstimate]


def numbers(estimates: list[Any], field: str) -> NDArray[np.float64]:
    """One field of each estimate, to the ten digits that `summary` has, and with NaN for None."""
    exact = np.array([estimate[field] for estimate in estimates], dtype=float)
    return np.array([float(f"{number:.10g}") for number in exact])
