"""The recipes in docs/ run as they are written."""

import json
import os
import re
import shutil
import subprocess
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import duckdb
import openpyxl
import pytest

DOCS = Path(__file__).parents[2] / "docs"
SCENARIOS = ["NA", "007", 'a, "b" <i>']


@pytest.fixture(autouse=True)
def as_a_reader(binary: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """An empty working folder, and the program on PATH."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "zombie-sweep").symlink_to(binary)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


def blocks(language: str, page: str = "outputs.md") -> str:
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert found
    return "\n".join(found)


def query(index: int) -> Any:
    return duckdb.connect().sql(blocks("sql").split(";")[index]).df()


@pytest.fixture
def names() -> dict[str, Any]:
    """What the Python recipes leave behind, once the shell's have run."""
    subprocess.run(["sh", "-ec", blocks("sh")], check=True)
    left: dict[str, Any] = {}
    exec(blocks("python"), left)  # noqa: S102
    return left


def test_the_salib_recipe_gives_the_indices_of_a_join_by_hand() -> None:
    names: dict[str, Any] = {}
    exec(blocks("python", "config.md"), names)  # noqa: S102
    pd, problem = names["pd"], names["problem"]
    design = pd.read_csv("sobol.csv", dtype=str)
    for column, unit in [("zombies", "1"), ("hunters", "1"), ("bite_chance", "0.000001")]:
        rounded = [Decimal(cell).quantize(Decimal(unit), ROUND_HALF_UP) for cell in design[column]]
        design[column] = list(map(float, rounded))
    summary = pd.read_csv("results/sobol/summary.csv").astype({"zombies": float, "hunters": float})
    joined = design.merge(summary, how="left", on=problem["names"])["victims_bitten_mean"]
    assert list(joined) == list(names["bitten"]) != list(summary["victims_bitten_mean"])

    by_hand = names["sobol"].analyze(problem, joined.to_numpy(), calc_second_order=False, seed=1)
    assert list(by_hand["ST"]) == list(names["indices"]["ST"])


def test_the_snakemake_recipe_can_be_run_again() -> None:
    Path("Snakefile").write_text(blocks("snakemake", "long-sweeps.md"))
    for runs in (3, 3, 5):
        Path("my town.toml").write_text(f"x = 5\ny = 20\nz = 5\nt = 9\nruns = {runs}\n")
        subprocess.run(["snakemake", "-c1", "-F", "results/my town/summary.csv"], check=True)
        assert len(Path("results/my town/runs.csv").read_text().splitlines()) == 1 + runs
        subprocess.run(["zombie-sweep", "verify", "results/my town"], check=True)


def test_fit_reads_the_table_that_the_recipe_prints(zombie_sweep, capsys) -> None:
    seeds = iter(range(5001, 6000))

    def play(*point: int) -> SimpleNamespace:
        row = zombie_sweep("play", *point, "--aim", "sides", "--seed", next(seeds), "--json")
        return SimpleNamespace(**json.loads(row))

    exec(blocks("python", "questions.md"), {"play": play})  # noqa: S102
    Path("games.csv").write_text(capsys.readouterr().out)
    answer = zombie_sweep("fit", "games.csv", "--aim", "random,sides,corners", "--stdout")
    kept = [row.split(",")[0] for row in answer.splitlines() if ",consistent," in row]
    assert kept == ["sides"]


def test_the_pandas_and_duckdb_recipes_give_the_same_win_curve(names) -> None:
    from_summary = names["wins"][10_000]
    from_runs = query(0)

    assert list(from_runs["hunters"]) == list(from_summary.index)
    assert list(from_runs["wins"]) == pytest.approx(list(from_summary))
    assert len(names["won"]) == round(100 * from_summary.sum()) > 0


def test_scenarios_keep_their_names_in_each_reader(names) -> None:
    assert list(names["cases"]["scenario"]) == SCENARIOS
    assert sorted(query(1)["scenario"]) == sorted(SCENARIOS)

    export = ["zombie-sweep", "export", "results/cases", "--to", "xlsx", "-o", "cases.xlsx"]
    subprocess.run(export, check=True)
    sheet = openpyxl.load_workbook("cases.xlsx")["summary"]
    assert [cell.value for cell in sheet["A"]] == ["scenario", *SCENARIOS]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_r_recipes() -> None:
    subprocess.run(["sh", "-ec", blocks("sh")], check=True)
    checks = "stopifnot(nrow(curve) == 14, !anyNA(cases$scenario))\nwriteLines(cases$scenario)\n"
    Path("recipes.R").write_text(blocks("r") + checks, encoding="utf-8")
    printed = subprocess.check_output(["Rscript", "recipes.R"], encoding="utf-8")
    assert printed.splitlines() == SCENARIOS
