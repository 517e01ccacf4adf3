"""Other programs read the results as they are, and get the right types and values."""

import csv
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from openxml_audit import OpenXmlValidator
from scipy import stats

Run = Callable[..., str]
Columns = dict[str, list[Any]]

PARAMETERS = ["rules", "map_size", "zombies", "victims", "hunters", "turns"]
OUTCOMES = ["humans_win", "zombies_win", "undecided"]
FIGURES = ["single_kills", "double_kills", "zombies_killed", "victims_bitten", "hunters_bitten"]
NAMES = ("rules", "outcome", "metric", "source")
REALS = ("share", "ci_low", "ci_high", "mean", "sd", "p05", "median", "p95")
LARGEST_SEED = 10**15 - 1

GRID = "-x 3,12 -y 0,9 -z 0-4:2 -t 0,3,200 --map-size 6 --rules statement,original"
# Each sweep, and the files that it has beside runs.csv and summary.csv.
SWEEPS = {
    "grid": (f"{GRID} --runs 37", ["effects.csv"]),
    "one run a point": (f"{GRID} --runs 1", []),
    "margin": ("-x 12 -y 0 -z 0-3 -t 4,50 --map-size 5 --margin 0.04", []),
    "huge seeds": (
        f"-x 1-9 -y 5 -z 0-9 -t 30 --sample 8 --seeds 0,1,{LARGEST_SEED}",
        ["points.csv"],
    ),
    # With no zombie nothing happens, for more rows than any reader looks at to guess a type.
    "first rows all zero": (
        "-x 0,4 -y 0-146 -z 0-146 -t 1 --runs 2",
        ["effects.csv"],
    ),
}


def type_of(column: str) -> type:
    return str if column in NAMES else float if column.endswith(REALS) else int


def as_written(path: Path) -> Columns:
    """Each cell as the type that its column is documented to have."""
    with path.open(newline="", encoding="utf-8") as file:
        columns = zip(*csv.reader(file), strict=True)
    types = ((name, type_of(name), cells) for name, *cells in columns)
    return {name: [kind(cell) if cell else None for cell in cells] for name, kind, cells in types}


def with_pandas(path: Path) -> Columns:
    table = pd.read_csv(path)
    return table.astype(object).where(table.notna(), None).to_dict("list")


def with_polars(path: Path) -> Columns:
    return pl.read_csv(path).to_dict(as_series=False)


def with_duckdb(path: Path) -> Columns:
    table = duckdb.connect().read_csv(str(path))
    return dict(zip(table.columns, map(list, zip(*table.fetchall())), strict=True))


@pytest.mark.parametrize("sweep", SWEEPS)
def test_data_frames_need_no_options(zombie_sweep: Run, tmp_path: Path, sweep: str) -> None:
    flags, other_files = SWEEPS[sweep]
    zombie_sweep("run", *flags.split(), "-o", "out", "--no-report")
    for name in ["runs.csv", "summary.csv", *other_files]:
        expected = as_written(tmp_path / "out" / name)
        for read in (with_pandas, with_polars, with_duckdb):
            found = read(tmp_path / "out" / name)
            assert list(found) == list(expected)
            for column, cells in expected.items():
                where = f"{read.__name__}: {column} of {name}"
                assert set(map(type, found[column])) == set(map(type, cells)), where
                assert is_same(found[column], cells), where


def is_same(found: list[Any], expected: list[Any]) -> bool:
    """pandas' fast parser reads only 17 digits, counting the zeros that lead a small number."""
    return found == expected or found == pytest.approx(expected, rel=1e-15, abs=1e-16)


def summarise(runs: pd.DataFrame) -> pd.DataFrame:
    """summary.csv by pandas and scipy alone."""
    points = runs.groupby(PARAMETERS, sort=False)
    size = points.size()
    columns = {"runs": size}
    for outcome in OUTCOMES:
        count = points["outcome"].agg(lambda cells, name=outcome: sum(cells == name))
        tests = map(stats.binomtest, count, size)
        low, high = zip(*(test.proportion_ci(method="wilson") for test in tests))
        cells = {"runs": count, "share": count / size, "ci_low": low, "ci_high": high}
        columns |= {f"{outcome}_{name}": cell for name, cell in cells.items()}
    for counter in [*runs.loc[:, "single_kills":], "turns_played"]:
        values = points[counter]
        mean, half = values.mean(), stats.t.ppf(0.975, size - 1) * values.sem()
        cells = {
            "mean": mean,
            "sd": values.std(),
            "ci_low": mean - half,
            "ci_high": mean + half,
            "min": values.min(),
            "p05": values.quantile(0.05),
            "median": values.median(),
            "p95": values.quantile(0.95),
            "max": values.max(),
        }
        columns |= {f"{counter}_{name}": cell for name, cell in cells.items()}
    return pd.DataFrame(columns).reset_index()


@pytest.mark.parametrize("sweep", ["grid", "one run a point", "margin", "huge seeds"])
def test_a_group_by_reproduces_the_summary_to_its_ten_digits(
    zombie_sweep: Run, tmp_path: Path, sweep: str
) -> None:
    zombie_sweep("run", *SWEEPS[sweep][0].split(), "-o", "out", "--no-report")
    summary = pd.read_csv(tmp_path / "out/summary.csv")
    expected = summarise(pd.read_csv(tmp_path / "out/runs.csv"))

    assert list(summary) == list(expected)
    for column in summary:
        found, exact = summary[column], expected[column]
        if type_of(column) is not float:
            assert list(found) == list(exact), column
            continue
        assert list(found.isna()) == list(exact.isna()), column
        tenth_digit = 10 ** (np.floor(np.log10(exact.abs().clip(lower=1e-300))) - 9)
        # Half a unit of rounding, and the error of floating point itself.
        allowed = 0.5 * tenth_digit + 1e-14 * exact.abs().clip(lower=1)
        assert not ((found - exact).abs() > allowed).any(), column


@pytest.fixture(scope="module")
def libreoffice(tmp_path_factory: pytest.TempPathFactory) -> Callable[..., Path]:
    """Opens a file, saves it in a format, and returns the folder that it was saved in."""
    profile = tmp_path_factory.mktemp("profile").as_uri()

    def convert(path: Path, to: str, *options: str) -> Path:
        folder = tmp_path_factory.mktemp("converted")
        command = ["soffice", f"-env:UserInstallation={profile}", "--headless"]
        command += [*options, "--convert-to", to, "--outdir", str(folder), str(path)]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return folder

    return convert


@pytest.fixture
def results(zombie_sweep: Run, tmp_path: Path) -> Path:
    seeds = f"1-6,{LARGEST_SEED}"
    zombie_sweep("run", *GRID.split(), "--seeds", seeds, "--title", "=1+1", "-o", "out")
    return tmp_path / "out"


def columns_of(sheet: Any) -> Columns:
    return {name: cells for name, *cells in sheet.iter_cols(values_only=True)}


def test_libreoffice_gives_back_the_workbook(
    zombie_sweep: Run, libreoffice: Callable[..., Path], results: Path
) -> None:
    path = results.with_name("book.xlsx")
    zombie_sweep("export", results, "--to", "xlsx", "-o", path)
    book = openpyxl.load_workbook(libreoffice(path, "xlsx") / path.name)

    assert book.sheetnames == ["summary", "effects", "runs", "about", "charts"]
    for sheet in book.worksheets[:-2]:
        assert columns_of(sheet) == as_written(results / f"{sheet.title}.csv")
        # With no window, LibreOffice keeps no settings of the view.
        assert openpyxl.load_workbook(path)[sheet.title].freeze_panes == "A2"
        assert sheet.auto_filter.ref == sheet.dimensions
    title = book["about"]["B1"]
    assert (title.value, title.data_type) == ("=1+1", "s")

    # Every sheet as it shows on the screen, in American English.
    options = "44,34,76,1,,1033,false,true,true,false,false,-1"
    shown = libreoffice(path, f"csv:Text - txt - csv (StarCalc):{options}")
    assert f",{LARGEST_SEED}," in (shown / "book-runs.csv").read_text()
    assert "title,=1+1\n" in (shown / "book-about.csv").read_text()


def test_the_workbook_opens_on_charts_of_the_summary(
    zombie_sweep: Run, libreoffice: Callable[..., Path], tmp_path: Path
) -> None:
    flags = "-x 8 -y 30 -z 0-8 -t 20,500 --map-size 8 --runs 30 --title =1+1"
    zombie_sweep("run", *flags.split(), "-o", "out")
    zombie_sweep("export", "out", "--to", "xlsx", "-o", "book.xlsx")
    assert openpyxl.load_workbook(tmp_path / "book.xlsx").active.title == "charts"
    sheet = openpyxl.load_workbook(libreoffice(tmp_path / "book.xlsx", "xlsx") / "book.xlsx")[
        "charts"
    ]
    assert (sheet["A1"].value, sheet["A1"].data_type) == ("=1+1", "s")

    def bound(values: Any) -> list[float]:
        return [cell.value for [cell] in sheet[values.numRef.f.removeprefix("charts!")]]

    summary = pd.read_csv(tmp_path / "out/summary.csv")
    columns = ["humans_win_share", *(f"{name}_mean" for name in FIGURES)]
    # openpyxl has no public way to a sheet's charts.
    for chart, name in zip(sheet._charts, columns, strict=True):
        # The baseline comes first, and that is the longest turn limit.
        for series, turns in zip(chart.series, (500, 20), strict=True):
            assert str(turns) in sheet[series.tx.strRef.f.removeprefix("charts!")].value
            rows = summary[summary["turns"] == turns]
            assert bound(series.xVal) == list(rows["hunters"])
            assert bound(series.yVal) == pytest.approx(list(rows[name]))
            if name == "humans_win_share":
                top = np.add(bound(series.yVal), bound(series.errBars.plus))
                assert top == pytest.approx(list(rows["humans_win_ci_high"]))


SCENARIOS = """
x = 8
y = 30
t = 200
map_size = 8
runs = 60
[scenarios.007]
[scenarios.'a, "b" <c:marker>']
kill_chance = 0.6
[scenarios.'1.5']
obstacles = 9
"""
# One sweep for each shape of picture.
PICTURES = {
    "bars": "-x 8 -y 30 -z 2 -t 50 --rules statement,original --runs 9",
    "curves": "-x 8 -y 30 -z 0-8 -t 20,500 --runs 9",
    "a curve without markers": "-x 8 -y 30 -z 2 -t 0-70 --runs 9",
    "a map": "-x 1-12 -y 30 -z 0-11 -t 50 --runs 4",
    "a sample": "-x 1-12 -y 0-30 -z 0-11 -t 50 --sample 20 --runs 4",
    "scenarios at a point": "town.toml -z 4",
    "scenarios along a curve": "town.toml -z 0-12:2",
}


@pytest.mark.parametrize("picture", PICTURES)
def test_the_workbook_is_valid_by_the_schemas(
    zombie_sweep: Run, tmp_path: Path, picture: str
) -> None:
    (tmp_path / "town.toml").write_text(SCENARIOS)
    flags = [*PICTURES[picture].split(), "--map-size", 8, "--summary-only", "--no-report"]
    zombie_sweep("run", *flags, "-o", "out")
    zombie_sweep("export", "out", "--to", "xlsx", "-o", "book.xlsx")
    assert len(openpyxl.load_workbook(tmp_path / "book.xlsx")["charts"]._charts) >= 6
    assert OpenXmlValidator().validate(tmp_path / "book.xlsx").errors == []


def test_libreoffice_keeps_the_names_of_scenarios_as_text(
    zombie_sweep: Run, libreoffice: Callable[..., Path], tmp_path: Path
) -> None:
    (tmp_path / "town.toml").write_text(SCENARIOS)
    zombie_sweep("run", "town.toml", "-z", 4, "-o", "out", "--no-report")
    zombie_sweep("export", "out", "--to", "xlsx", "-o", "book.xlsx")
    book = openpyxl.load_workbook(libreoffice(tmp_path / "book.xlsx", "xlsx") / "book.xlsx")
    assert columns_of(book["summary"])["scenario"] == ["007", 'a, "b" <c:marker>', "1.5"]


def test_the_workbook_opens_on_the_scenarios_and_the_chosen_metric(
    zombie_sweep: Run, tmp_path: Path
) -> None:
    (tmp_path / "town.toml").write_text(SCENARIOS)
    zombie_sweep("run", "town.toml", "-z", 4, "--metric", "victims_left", "-o", "out")
    zombie_sweep("export", "out", "--to", "xlsx", "-o", "book.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "book.xlsx")["charts"]
    [change], [metric] = (chart.series for chart in sheet._charts[:2])

    summary = pd.read_csv(tmp_path / "out/summary.csv", dtype={"scenario": str})
    means = dict(zip(summary["scenario"], summary["victims_left_mean"], strict=True))
    baseline = means["007"]
    assert bars(sheet, metric) == pytest.approx(means)
    changes = {name: mean - baseline for name, mean in means.items() if name != "007"}
    assert bars(sheet, change) == pytest.approx(changes)


def bars(sheet: Any, series: Any) -> dict[str, float]:
    """The label and the value of each bar, from the cells that it is bound to."""
    references = (series.cat.strRef.f, series.val.numRef.f)
    labels, values = (sheet[reference.removeprefix("charts!")] for reference in references)
    return {label.value: value.value for [label], [value] in zip(labels, values, strict=True)}


def test_a_french_libreoffice_reads_the_french_copy_as_numbers(
    zombie_sweep: Run, libreoffice: Callable[..., Path], results: Path
) -> None:
    def in_french(path: Path, delimiter: str) -> Columns:
        options = f"--infilter=CSV:{ord(delimiter)},34,76,1,,1036"
        folder = libreoffice(path, "xlsx", options)
        return columns_of(openpyxl.load_workbook(folder / "summary.xlsx").active)

    french = results.with_name("french")
    dialect = ["--delimiter", ";", "--decimal", ","]
    zombie_sweep("export", results, "--to", "csv", *dialect, "-o", french)

    original = results / "summary.csv"
    assert in_french(french / "summary.csv", ";") == as_written(original)
    # The locale is in force: the original's reals come as text.
    assert isinstance(in_french(original, ",")["humans_win_ci_high"][0], str)
