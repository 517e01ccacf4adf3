"""Opens reports in Chromium, and compares what is plotted with the CSV files."""

import csv
import shlex
import subprocess
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Page

CONFIGS = Path(__file__).parents[2] / "configs"
OUTCOMES = ("humans_win", "zombies_win", "undecided")

Row = dict[str, str]
Trace = dict[str, Any]


class Report:
    """A results folder, with its page open."""

    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self.folder = page, folder
        page.goto((folder / "report.html").as_uri())
        page.wait_for_selector("body[data-drawn]")

    def rows(self, file: str = "summary.csv", **cells: object) -> list[Row]:
        with (self.folder / file).open(encoding="utf-8") as lines:
            rows = list(csv.DictReader(lines))
        return [row for row in rows if all(row[key] == str(cell) for key, cell in cells.items())]

    def traces(self, meta: str | None = None, **fields: str) -> list[Trace]:
        """The traces that Plotly holds. `meta` names the column that a trace shows."""
        traces = self.page.eval_on_selector_all(".plot", "plots => plots.flatMap(p => p.data)")
        wanted = fields | ({"meta": meta} if meta else {})
        return [t for t in traces if all(t.get(key) == value for key, value in wanted.items())]

    def choose(self, label: str) -> None:
        [place] = self.page.select_option("#slice", label=label)
        self.page.wait_for_selector(f"body[data-drawn='{place}']")


Open = Callable[..., Report]


@pytest.fixture
def report(zombie_sweep: Callable[..., str], page: Page, tmp_path: Path) -> Open:
    def make(command: str, *more: object) -> Report:
        zombie_sweep(*command.split(), *more, "-o", "out")
        return Report(page, tmp_path / "out")

    return make


def column(rows: list[Row], name: str) -> list[float]:
    return [float(row[name]) for row in rows]


def assert_banded(trace: Trace, rows: list[Row], x: str, low: str, high: str) -> None:
    assert rows
    assert (trace["x"], trace["y"]) == (column(rows, x), column(rows, trace["meta"]))
    assert trace["customdata"] == [[float(row[low]), float(row[high])] for row in rows]


def filled(heat: Trace) -> dict[tuple[int, int], float]:
    return {
        (x, y): cell
        for y, cells in zip(heat["y"], heat["z"], strict=True)
        for x, cell in zip(heat["x"], cells, strict=True)
        if cell is not None
    }


@pytest.mark.parametrize(
    "config",
    sorted(path.stem for path in CONFIGS.glob("*.toml") if path.stem != "atlas"),
)
def test_every_example_is_drawn_and_fits_a_phone(report: Open, page: Page, config: str) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    report("run --runs 10", CONFIGS / f"{config}.toml")
    assert page.locator(".plot .ytitle").count() == page.locator("figure").count() >= 2
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert "umans win" in page.inner_text("#finding")


def test_a_point_shows_its_shares_and_every_run(report: Open) -> None:
    shown = report("run -x 8 -y 150 -z 4 -t 400 --runs 400")
    runs = shown.rows("runs.csv")
    for outcome in OUTCOMES:
        [bar] = shown.traces(f"{outcome}_share")
        assert bar["y"] == column(shown.rows(), f"{outcome}_share")

    def assert_counts(bars: Trace, rows: list[Row]) -> None:
        values = Counter(int(row[bars["meta"]]) for row in rows)
        spans = [[int(end) for end in label.split(" to ")] for label in bars["customdata"]]
        assert bars["y"] == [sum(values[v] for v in range(s[0], s[-1] + 1)) for s in spans]
        assert sum(bars["y"]) == len(rows)

    for counter in list(runs[0])[9:]:
        [bars] = shown.traces(counter)
        assert_counts(bars, runs)
    for outcome in OUTCOMES:
        [bars] = shown.traces("turns_played", name=outcome.replace("_", " ").capitalize())
        assert_counts(bars, shown.rows("runs.csv", outcome=outcome))
    assert shown.page.locator(".plot").nth(1).evaluate("p => p.layout.xaxis.type") == "log"


def test_without_runs_a_point_shows_its_quantiles(report: Open) -> None:
    shown = report("run -x 8 -y 150 -z 4 -t 400 --runs 50 --summary-only")
    [box] = shown.traces("single_kills")
    parts = {
        "lowerfence": "min",
        "q1": "p05",
        "median": "median",
        "q3": "p95",
        "upperfence": "max",
    }
    for part, statistic in parts.items():
        assert box[part] == column(shown.rows(), f"single_kills_{statistic}")
    assert "no runs.csv" in shown.page.inner_text("#omissions")


def test_curves_overlay_the_rules_and_leave_the_limits_to_the_selector(
    report: Open,
) -> None:
    shown = report("run -x 10 -y 100 -z 0-12:2 -t 30,500 --rules statement,pursuit --runs 30")
    assert shown.page.locator("#slice option:checked").inner_text() == "500 turns"
    for turns in (500, 30):
        shown.choose(f"{turns} turns")
        assert shown.page.inner_text("#finding").startswith(f"Within {turns} turns")
        for place, rules in enumerate(("statement", "pursuit")):
            rows, name = shown.rows(rules=rules, turns=turns), f"{rules} rules"
            [wins] = shown.traces("humans_win_share", name=name)
            assert_banded(wins, rows, "hunters", "humans_win_ci_low", "humans_win_ci_high")
            assert shown.traces("undecided_share")[place]["y"] == column(rows, "undecided_share")
            for counter in (
                "single_kills",
                "double_kills",
                "victims_bitten",
                "hunters_bitten",
            ):
                [means] = shown.traces(f"{counter}_mean", name=name)
                assert_banded(means, rows, "hunters", f"{counter}_p05", f"{counter}_p95")


def test_many_limits_show_the_populations_over_time(report: Open) -> None:
    shown = report("run -x 10 -y 100 -z 5 -t 0-40 --runs 30")
    for kind in ("zombies", "victims", "hunters"):
        [means] = shown.traces(f"{kind}_left_mean")
        assert_banded(means, shown.rows(), "turns", f"{kind}_left_p05", f"{kind}_left_p95")


def test_maps_hold_every_point_and_mark_the_overfull(report: Open) -> None:
    shown = report("run -x 20 -y 80-400:80 -z 0-80:16 -t 500 --runs 20 --overfull skip")
    rows = {(int(row["victims"]), int(row["hunters"])): row for row in shown.rows()}
    [wins], [saved], [overfull, *also_overfull] = map(
        shown.traces, ("humans_win_share", "victims_saved", "overfull")
    )
    assert filled(wins) == {at: float(row["humans_win_share"]) for at, row in rows.items()}
    assert filled(saved) == {
        at: float(row["victims_left_mean"]) / at[0] for at, row in rows.items()
    }
    grid = {(y, z) for y in range(80, 401, 80) for z in range(0, 81, 16)}
    assert also_overfull == [overfull] * (1 + len(shown.traces("undecided_share")))
    assert set(filled(overfull)) == grid - set(rows) != set()
    contours = shown.traces(type="contour")
    assert [contour["contours"]["start"] for contour in contours] == [0.5, 0.95]
    assert all(contour["z"] == wins["z"] for contour in contours)


def test_a_sample_is_a_scatter_of_its_points(report: Open) -> None:
    shown = report("run -x 1-30 -y 1-200 -z 1-20 -t 200 --sample 40 --runs 10")
    plots = shown.traces("humans_win_share")
    for dots, x in zip(plots, ("zombies", "victims", "hunters"), strict=True):
        assert dots["x"] == column(shown.rows(), x)
        assert dots["y"] == column(shown.rows(), "humans_win_share")


def test_values_show_on_hover_and_a_figure_can_be_saved(report: Open, page: Page) -> None:
    shown = report("run -x 10 -y 100 -z 1-5 -t 500 --runs 20")
    page.locator(".plot .nsewdrag").first.hover(force=True)
    [middle] = column(shown.rows(hunters=3), "humans_win_share")
    assert f"{middle:.1%}" in page.wait_for_selector(".hoverlayer .legend").text_content()
    for button, mark in (("SVG", b"Chance that humans win"), ("PNG", b"\x89PNG")):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).first.click()
        assert mark in download.value.path().read_bytes()


def test_a_title_stays_text_in_the_page_and_in_the_command(
    report: Open, page: Page, binary: Path, tmp_path: Path
) -> None:
    title = '-</title></script><!-- <b>Tom\'s</b> &amp; {figures} "$HOME" `pwd` \\ é'
    shown = report("run -x 1 -y 1 -z 1 -t 5 --runs 3", f"--title={title}")
    assert (page.title(), page.text_content("h1")) == (title, title)
    assert page.locator("b").count() == 0

    command = page.locator("#commands code").first.text_content()
    again = command.replace("zombie-sweep", shlex.quote(str(binary)), 1)
    subprocess.run(["sh", "-c", f"{again} -q -o again"], cwd=tmp_path, check=True)
    page_again = tmp_path / "again" / "report.html"
    assert page_again.read_bytes() == (shown.folder / "report.html").read_bytes()


def test_variance_shares_are_those_of_effects_csv(report: Open) -> None:
    shown = report("run -x 5,20 -y 20,60 -z 2,10 -t 200 --runs 20")
    [shares] = shown.traces("effects")
    assert shares["x"] == ["Zombies", "Victims", "Hunters", "Interactions", "Chance"]
    plotted = [share for row in shares["z"] for share in row]
    assert plotted == column(shown.rows("effects.csv"), "share")


def test_thresholds_are_plotted_against_the_other_parameter(report: Open) -> None:
    shown = report("threshold -x 5-25:10 -y 30 -t 500 --vary z --target 0.5,0.9 --max-runs 500")
    for target, name in ((0.5, "50%"), (0.9, "90%")):
        [line] = shown.traces("threshold", name=name)
        rows = shown.rows("thresholds.csv", target=target)
        assert (line["x"], line["y"]) == (column(rows, "zombies"), column(rows, "threshold"))
        brackets = [[int(row["low"]), int(row["high"]), row["status"]] for row in rows]
        assert line["customdata"] == brackets
    assert "Humans win at least 50% of games with" in shown.page.inner_text("#finding")


def test_one_threshold_is_shown_on_its_probes(report: Open) -> None:
    shown = report("threshold -x 12 -y 30 -t 500 --vary z --target 0.5 --max-runs 2000")
    probes = shown.rows("probes.csv")
    close_up, everything = shown.traces("probes")
    for curve in (close_up, everything):
        assert curve["x"] == column(probes, "hunters")
        assert curve["y"] == pytest.approx(column(probes, "humans_win_share"))
    marks = [mark["x"] for mark in shown.traces("threshold")]
    assert marks == [column(shown.rows("thresholds.csv"), "threshold")] * 2
