"""Opens reports in Chromium, and compares what is plotted with the CSV files."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import pytest
from open_report import FIGURES, NAMES, OUTCOMES, SCENARIOS, WINS, Open, Row, Trace, column
from playwright.sync_api import Page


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
            for counter in FIGURES:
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
    for name in FIGURES:
        [means] = shown.traces(f"{name}_mean")
        assert filled(means) == {at: float(row[f"{name}_mean"]) for at, row in rows.items()}
    grid = {(y, z) for y in range(80, 401, 80) for z in range(0, 81, 16)}
    assert also_overfull == [overfull] * (1 + len(FIGURES) + len(shown.traces("undecided_share")))
    assert set(filled(overfull)) == grid - set(rows) != set()
    [contour] = shown.traces(type="contour")
    assert (contour["contours"]["start"], contour["z"]) == (0.95, wins["z"])


def printed_rows(csv_text: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(csv_text)))


def test_the_line_of_a_map_and_its_band_are_the_crossings(
    report: Open, zombie_sweep: Callable[..., str]
) -> None:
    shown = report("run -x 8 -y 25-40:5 -z 0-8 -t 300 --map-size 8 --runs 40")
    crossings = printed_rows(zombie_sweep("crossings", "out", "--along", "hunters", "--stdout"))
    [line], [band] = shown.traces("boundary"), shown.traces("boundary_band")
    assert line["x"] == column(crossings, "victims")
    assert line["y"] == pytest.approx(column(crossings, "crossing"))
    ends = column(crossings, "ci_low") + column(crossings, "ci_high")[::-1]
    assert band["y"] == pytest.approx(ends)


def test_a_sample_is_a_scatter_of_its_points(report: Open) -> None:
    shown = report("run -x 1-30 -y 1-200 -z 1-20 -t 200 --sample 40 --runs 10")
    plots = shown.traces("humans_win_share")
    for dots, x in zip(plots, ("zombies", "victims", "hunters"), strict=True):
        assert dots["x"] == column(shown.rows(), x)
        assert dots["y"] == column(shown.rows(), "humans_win_share")
    for name in FIGURES:
        [means] = shown.traces(f"{name}_mean")
        assert means["y"] == column(shown.rows(), f"{name}_mean")


def test_points_on_one_spot_are_drawn_as_their_mean(report: Open) -> None:
    shown = report("run -x 9-10 -y 50-52 -z 0-30 -t 200 --sample 40 --runs 10")
    dots = shown.traces("pairs")[0]
    assert len(dots["x"]) == 6
    for x, y, colour in zip(dots["x"], dots["y"], dots["marker"]["color"], strict=True):
        assert colour == pytest.approx(fmean(column(shown.rows(zombies=x, victims=y), WINS)))


def test_the_hover_and_the_table_round_alike(report: Open, page: Page) -> None:
    # One win more than a multiple of four, in 80 games, is a percentage that ends in .25.
    shown = report("run -x 10 -y 100 -z 1-9 -t 300 --runs 80")
    assert any(int(row["humans_win_runs"]) % 4 == 1 for row in shown.rows())
    cells = shown.table()
    for meta, index in ((WINS, 1), ("single_kills_mean", 5), ("hunters_bitten_mean", 9)):
        curve = shown.traces(meta)[0]
        assert [text.split()[0] for text in curve["text"]] == [row[index] for row in cells]
    page.locator(".plot .nsewdrag").first.hover(force=True)
    assert cells[4][1] in page.wait_for_selector(".hoverlayer .legend").text_content()


def test_the_table_follows_the_selector_and_has_the_rows_around_the_crossing(
    report: Open, zombie_sweep: Callable[..., str]
) -> None:
    shown = report("run -x 3 -y 0 -z 0-1080 -t 1,2 --map-size 33 --edges walls,wrap --runs 2")
    crossings = printed_rows(zombie_sweep("crossings", "out", "--along", "hunters", "--stdout"))
    for turns, label in (("2", "2 turns"), ("1", "1 turn")):
        shown.choose(label)
        rows = shown.table()
        assert {row[2] for row in rows} == {turns}
        [at] = [r["crossing"] for r in crossings if (r["edges"], r["turns"]) == ("walls", turns)]
        nearest = sorted(abs(int(row[1]) - float(at)) for row in rows if row[0] == "walls")
        assert len(rows) < 520 and nearest[1] <= 1


def test_a_small_chance_has_axes_on_which_it_can_be_seen(report: Open) -> None:
    shown = report("run -x 6-11,30 -y 0 -z 1 -t 9 --map-size 6 --runs 20000 --summary-only")
    shares = column(shown.rows(), WINS)
    assert 0 < max(shares) < shown.axis("y")["range"][1] < 1.5 * max(shares) < 0.2
    [rare] = shown.traces("rare_wins")
    assert rare["y"] == [share or None for share in shares]
    assert None in rare["y"] and rare["connectgaps"] is False
    assert shown.axis("y", 2)["type"] == "log"


def test_a_zero_keeps_its_place_on_a_log_axis(report: Open, page: Page) -> None:
    shown = report("run -x 20 -y 100 -z 0,1,2,4,8,16,32,64,128,256 -t 200 --runs 10")
    axis = shown.axis("x")
    assert (axis["type"], axis["ticks"]) == ("log", ["0", "1", "10", "100"])
    plot = page.locator(".plot").first
    assert plot.locator(".point").count() == 10
    assert plot.evaluate("p => p.layout.shapes.map(line => line.y0)") == [0.5]
    plot.locator(".point").first.hover(force=True)
    assert page.wait_for_selector(".hoverlayer .legendtitletext").text_content() == "0"


def test_a_chance_is_an_axis_and_the_peaks_are_drawn(report: Open) -> None:
    shown = report("run -x 5 -y 30 -z 2 -t 99 --map-size 8 --bite-chance 0-1:0.2 --peak --runs 9")
    for name in ("peak_zombies", "peak_turn"):
        [means] = shown.traces(f"{name}_mean")
        assert_banded(means, shown.rows(), "bite_chance", f"{name}_p05", f"{name}_p95")
    assert "Peak zombies" in shown.page.locator("#summary thead th").all_inner_texts()


def test_each_map_size_is_a_curve_against_density(report: Open) -> None:
    shown = report("run -x 5% -y 50% -z 2%-8%:2% -t 99 --map-size 10-30:5 --runs 5")
    for side in range(10, 31, 5):
        [curve] = shown.traces(WINS, name=f"{side}×{side} map")
        rows = shown.rows(map_size=side)
        played = [100 * hunters / side**2 for hunters in column(rows, "hunters")]
        assert (curve["x"], curve["y"]) == (pytest.approx(played, abs=1e-4), column(rows, WINS))
    assert "4%" in shown.axis("x")["ticks"]


def test_several_assumptions_show_how_far_each_moves_the_result(report: Open) -> None:
    town = "-x 8 -y 30 -z 0-12 -t 500 --map-size 8 --runs 40"
    shown = report(f"run {town} --edges walls,wrap --kill-chance 0.7,1")
    [tipping], [change] = shown.traces("crossing"), shown.traces("difference")
    changes = ["edges that wrap", "kill chance of 0.7"]
    assert shown.axis("y", 0)["ticks"] == ["no change", *changes]
    assert shown.axis("y", 1)["ticks"] == changes
    cases = [("walls", 1.0), ("wrap", 1.0), ("walls", 0.7)]
    curves = [column(shown.rows(edges=edges, kill_chance=chance), WINS) for edges, chance in cases]
    assert change["x"] == pytest.approx([100 * (fmean(c) - fmean(curves[0])) for c in curves[1:]])
    for at, curve in zip(tipping["x"], curves, strict=True):
        assert curve[int(at)] <= 0.5 <= curve[int(at) + 1]
    assert [curve["y"] for curve in shown.traces(WINS) if "stackgroup" not in curve] == curves

    shown.choose("edges that wrap")
    assert [row[0] for row in shown.table("#changes")][1:] == ["walls at the edges", changes[1]]


def test_scenarios_open_on_their_differences_in_the_metric(
    report: Open, zombie_sweep: Callable[..., str], tmp_path: Path
) -> None:
    (tmp_path / "c.toml").write_text(SCENARIOS, encoding="utf-8")
    shown = report("run c.toml --metric victims_left")
    compared = printed_rows(zombie_sweep("compare", "out", "--by", "scenario", "--stdout"))
    compared = [row for row in compared if row["metric"] == "victims_left"]
    [dots], [bars] = shown.traces("difference"), shown.traces("metric")
    assert shown.page.locator(".plot").first.evaluate("p => p.data.at(-1).meta") == "difference"
    assert dots["x"] == pytest.approx(column(compared, "difference"))
    for end, name in enumerate(["ci_low", "ci_high"]):
        assert [ends[end] for ends in dots["customdata"]] == pytest.approx(column(compared, name))
    assert bars["y"] == column(shown.rows(), "victims_left_mean")
    assert shown.axis("y", 0)["ticks"] == NAMES[1:]
    # A long name is broken into lines.
    ticks = [tick.replace(" ", "") for tick in shown.axis("x", 1)["ticks"]]
    assert ticks == [name.replace(" ", "") for name in NAMES]


@pytest.mark.parametrize("axes", ["-z 1-5", "-y 10-40:10 -z 1-4", "-x 1-9 -z 1-9 --sample 9"])
def test_the_metric_is_the_first_picture(report: Open, page: Page, axes: str) -> None:
    town = {"-x": "5", "-y": "30", "-t": "99"}
    fixed = " ".join(f"{flag} {value}" for flag, value in town.items() if flag not in axes)
    shown = report(f"run {fixed} {axes} --map-size 8 --runs 5 --metric hunters_left")
    first = page.locator(".plot").first.evaluate("p => p.data.find(t => t.meta === 'metric')")
    values = filled(first).values() if first.get("type") == "heatmap" else first["y"]
    assert sorted(values) == sorted(column(shown.rows(), "hunters_left_mean"))


def test_variance_shares_are_those_of_effects_csv(report: Open) -> None:
    shown = report("run -x 5,20 -y 20,60 -z 2,10 -t 200 --runs 20")
    [shares] = shown.traces("effects")
    assert shares["x"] == ["Zombies", "Victims", "Hunters", "Interactions", "Chance"]
    plotted = [share for row in shares["z"] for share in row]
    assert plotted == column(shown.rows("effects.csv"), "share")
