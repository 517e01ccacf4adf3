"""The recipes and the notebook in docs/ run as they are written."""

import os
import re
import subprocess
from pathlib import Path
from typing import Any

import duckdb
import nbformat
import pytest
from nbclient import NotebookClient

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def as_a_reader(binary: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """An empty working folder, and the program on PATH."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "zombie-sweep").symlink_to(binary)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


def blocks(language: str) -> str:
    page = (DOCS / "recipes.md").read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    assert found
    return "\n".join(found)


def test_the_pandas_and_duckdb_recipes_give_the_same_win_curve() -> None:
    subprocess.run(["sh", "-ec", blocks("sh")], check=True)
    names: dict[str, Any] = {}
    exec(blocks("python"), names)  # noqa: S102
    from_summary = names["wins"][10_000]
    from_runs = duckdb.connect().sql(blocks("sql")).df()

    assert list(from_runs["hunters"]) == list(from_summary.index)
    assert list(from_runs["wins"]) == pytest.approx(list(from_summary))
    assert len(names["won"]) == round(100 * from_summary.sum()) > 0


def test_the_notebook_is_stored_bare_and_draws_its_curve() -> None:
    notebook = nbformat.read(DOCS / "win-curve.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)

    NotebookClient(notebook, timeout=300).execute()
    assert "image/png" in notebook.cells[-1].outputs[-1].data
