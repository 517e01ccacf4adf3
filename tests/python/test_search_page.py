"""Opens the report of a search in Chromium, and compares what it shows with the CSV files."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Page

SMALL = "--map-size 6 -t 200 --vary z --max-runs 300"


@dataclass
class Search:
    """A search's folder and what the command printed, with its page open."""

    page: Page
    folder: Path
    printed: str

    def column(self, file: str, name: str, **cells: str) -> list[float]:
        with (self.folder / file).open(encoding="utf-8") as lines:
            rows = list(csv.DictReader(lines))
        return [float(row[name]) for row in rows if cells.items() <= row.items()]

    def traces(self, meta: str) -> list[dict[str, Any]]:
        traces = self.page.eval_on_selector_all(".plot", "plots => plots.flatMap(p => p.data)")
        return [trace for trace in traces if trace.get("meta") == meta]


Open = Callable[[str], Search]


@pytest.fixture
def search(zombie_sweep: Callable[..., str], page: Page, tmp_path: Path) -> Open:
    def make(arguments: str) -> Search:
        printed = zombie_sweep("threshold", *arguments.split(), "-o", "out")
        page.goto((tmp_path / "out" / "report.html").as_uri())
        page.wait_for_selector("body[data-drawn]")
        return Search(page, tmp_path / "out", printed)

    return make


def test_thresholds_are_plotted_against_the_other_parameter(search: Open) -> None:
    shown = search(f"-x 2-8:3 -y 12 {SMALL} --target 0.5,0.7 --within 2")
    for line, target in zip(shown.traces("threshold"), ("0.5", "0.7"), strict=True):
        x, y, low, high = (
            shown.column("thresholds.csv", name, target=target)
            for name in ("zombies", "threshold", "low", "high")
        )
        assert (line["x"], line["y"]) == (x, y)
        assert [tuple(data[:2]) for data in line["customdata"]] == list(zip(low, high, strict=True))
    finding = " ".join(shown.printed.split("\n\n")[0].split())
    assert shown.page.inner_text("#finding") == finding


def test_one_threshold_is_shown_on_its_probes_at_the_densities_played(search: Open) -> None:
    shown = search(f"-x 4 -y 12 -z 0%-50%:5% {SMALL} --target 0.5")
    densities = [100 * hunters / 36 for hunters in shown.column("probes.csv", "hunters")]
    close_up, everything = shown.traces("probes")
    for curve in (close_up, everything):
        assert curve["x"] == pytest.approx(densities, abs=1e-4)
        assert curve["y"] == pytest.approx(shown.column("probes.csv", "humans_win_share"))
    [threshold] = shown.column("thresholds.csv", "threshold")
    marks = [mark["x"] for mark in shown.traces("threshold")]
    assert marks == [[pytest.approx(100 * threshold / 36, abs=1e-4)]] * 2


def test_a_search_with_no_threshold_shows_how_near_it_came(search: Open) -> None:
    shown = search(f"-x 8,12 -y 12 -z 0-1 {SMALL} --target 0.9")
    _, highest = shown.traces("extremes")
    wins = [shown.column("probes.csv", "humans_win_share", zombies=x) for x in ("8", "12")]
    assert highest["y"] == pytest.approx([max(shares) for shares in wins])


def test_a_target_that_was_never_seen_reached_is_not_marked(search: Open) -> None:
    shown = search(f"-x 8 -y 12 -z 0-1 --kill-chance 0 {SMALL} --target 0.01")
    assert shown.column("thresholds.csv", "high", status="bracketed") == [1]
    assert shown.traces("probes")
    assert shown.traces("threshold") == []
    assert shown.page.inner_text("#finding").startswith("No candidate was found")


def test_scenarios_are_told_apart_by_their_names_as_text(search: Open, tmp_path: Path) -> None:
    scenarios = "[scenarios.007]\n[scenarios.'a <i>b']\nzombies = 8\n"
    (tmp_path / "town.toml").write_text(f"zombies = 3\nvictims = 12\n{scenarios}", encoding="utf-8")
    shown = search(f"town.toml {SMALL} --target 0.8")
    assert shown.page.locator(".plot").last.locator(".legendtext").all_text_contents() == [
        "007",
        "a <i>b",
    ]
    assert shown.page.locator("tbody th:first-child").all_inner_texts() == ["007", "a <i>b"]
