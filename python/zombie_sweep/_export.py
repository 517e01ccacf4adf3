"""Writes results in a form that spreadsheets open."""

from typing import NamedTuple

from . import _native
from ._native import PlanError
from ._signatures import checked
from ._values import Path, optional_text, path, switch
from ._watch import Watch


class ExportOptions(NamedTuple):
    output: str
    # The delimiter and the decimal mark of CSV files. A workbook has neither.
    marks: tuple[str, str] | None
    overwrite: bool


def export_options(
    output: object, to: object, delimiter: object, decimal: object, overwrite: object
) -> ExportOptions:
    file, has_marks = path("output", output), delimiter is not None or decimal is not None
    usual = "xlsx" if file.lower().endswith(".xlsx") else "csv" if has_marks else None
    match (optional_text("to", to) or usual or "").lower():
        case "xlsx" if has_marks:
            raise PlanError(
                '`delimiter` and `decimal` are for `to="csv"`\n'
                "help: leave them out: a workbook shows its numbers in each reader's own way"
            )
        case "xlsx":
            marks = None
        case "csv":
            marks = (_mark("delimiter", delimiter, ","), _mark("decimal", decimal, "."))
        case _:
            raise PlanError(
                '`to` is "xlsx" for a workbook, or "csv" for a folder of CSV files\n'
                "help: give one of them, or an `output` that ends in .xlsx"
            )
    return ExportOptions(file, marks, switch("overwrite", overwrite))


def _mark(keyword: str, value: object, usual: str) -> str:
    mark = usual if value is None else "\t" if value == "tab" else value
    if not isinstance(mark, str) or len(mark) != 1:
        raise PlanError(f"`{keyword}` is one character, not {value!r}")
    return mark


@checked
def export(
    folder: Path,
    output: Path,
    *,
    to: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    partial: bool = False,
    overwrite: bool = False,
    quiet: bool = False,
) -> None:
    """Writes a folder's sweep or search as a workbook, or as CSV files for another locale.

    >>> _ = zs.run(zombies=20, victims=300, hunters=[0, 50], turns=100, runs=20, output="city")
    >>> zs.export("city", "city.xlsx")
    >>> zs.export("city", "city-fr", delimiter=";", decimal=",")

    Args:
        output: The workbook, or the folder for the CSV files.
        to: "xlsx" or "csv". It can be left out if `output` ends in .xlsx, or a mark is given.
        delimiter: What comes between the cells of a CSV file: ",", ";", ":", "|" or a tab.
        decimal: Its decimal mark: "." or ",".
        partial: If the sweep is running or interrupted, use its finished points.
        overwrite: Replace files that exist already.
    """
    options = export_options(output, to, delimiter, decimal, overwrite)
    _native.export(path("folder", folder), options, switch("partial", partial), Watch(quiet=quiet))
