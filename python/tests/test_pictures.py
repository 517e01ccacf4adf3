"""Plots draw the results' own numbers, and a title stays text wherever it is shown."""

import html
import re
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
import zombie_sweep as zs
from numpy.testing import assert_allclose, assert_array_equal

pytestmark = pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")

TOWN = {"zombies": 5, "victims": 20, "hunters": 4, "map_size": 8, "turns": 200, "runs": 20}
TITLE = r"<script>alert(1)</script> $\nonsense{$ & co"


def run(**keys):
    return zs.run(**TOWN | keys)


def test_a_curve_for_each_group_even_after_the_summary_is_edited():
    results = run(hunters=range(12), edges=["walls", "wrap"])
    curves = [rows.copy() for _, rows in results.summary.groupby("edges", observed=True)]
    results.summary["humans_win_share"] *= 100
    for metric, column in [
        (None, "humans_win_share"),
        ("victims_left", "victims_left_mean"),
        ("zombies_win_share", "zombies_win_share"),
    ]:
        ax = results.plot(metric)
        for line, rows in zip(ax.lines, curves, strict=True):
            assert_array_equal(line.get_xydata(), rows[["hunters", column]])
            assert rows.edges.iloc[0] in line.get_label()


def test_a_curve_marks_the_crossing_that_the_table_gives():
    results = run(zombies=10, hunters=range(12), runs=100)
    crossing = results.crossings("hunters").loc[0]
    *_, interval, mark = results.plot().collections
    assert_allclose(mark.get_offsets(), [[crossing.crossing, 0.5]], atol=0.01)
    assert_allclose(
        interval.get_segments()[0][:, 0], [crossing.ci_low, crossing.ci_high], atol=0.01
    )


def test_the_curves_can_be_chosen():
    results = run(zombies=range(2, 12), hunters=range(8), edges=["walls", "wrap"], runs=5)
    where = {"hunters": [2, 5], "edges": "wrap"}
    ax = results.plot("victims_left", along="zombies", by="hunters", where=where)
    for line, hunters in zip(ax.lines, [2, 5], strict=True):
        rows = results.summary.query(f"hunters == {hunters} and edges == 'wrap'")
        assert_array_equal(line.get_xydata(), rows[["zombies", "victims_left_mean"]])


def test_a_density_is_its_own_axis():
    ax = run(hunters="0%-20%:5%", map_size=[10, 20]).plot()
    assert [list(line.get_xdata()) for line in ax.lines] == [[0, 5, 10, 15, 20]] * 2
    assert "%" in ax.get_xlabel()


def test_a_map_leaves_out_what_was_skipped():
    results = run(zombies=range(1, 30, 4), hunters=range(0, 30, 3), overfull="skip")
    grid = results.summary.pivot(index="hunters", columns="zombies", values="humans_win_share")
    ax = results.plot()
    assert ax.get_xlabel().startswith("Zombies")
    assert grid.isna().any(axis=None)
    assert_array_equal(ax.collections[0].get_array().filled(np.nan), grid)
    assert "Skipped" in ax.get_legend().get_texts()[-1].get_text()


def test_several_maps_need_as_many_axes():
    results = run(zombies=range(1, 7), hunters=range(7), edges=["walls", "wrap"], runs=2)
    _, axes = plt.subplots(1, 2)
    assert list(results.plot(ax=axes)) == list(axes)
    with pytest.raises(zs.PlanError, match="needs 2 axes"):
        results.plot(ax=axes[0])


def test_a_time_course():
    results = run(turns=range(30))
    lines = results.plot().lines
    assert len(lines) == 3
    for line in lines:
        assert_array_equal(line.get_ydata(), results.summary[f"{line.get_label()}_left_mean"])


def test_a_sample_is_scattered_against_each_parameter():
    results = run(zombies="1-15", hunters="0-20", sample=30)
    for ax in results.plot():
        name = ax.get_xlabel().split()[0].lower()
        drawn = sorted(ax.collections[0].get_offsets().tolist())
        assert drawn == sorted(results.summary[[name, "humans_win_share"]].to_numpy().tolist())


def test_one_point_has_its_outcomes_and_distributions():
    results = run(runs=100)
    bars, *histograms = results.plot()
    shares = results.runs.outcome.value_counts(normalize=True, sort=False)
    assert_allclose([bar.get_height() for bar in bars.patches], shares)
    assert len(histograms) == 3
    killed = results.runs.zombies_killed.value_counts(normalize=True)
    assert results.plot("zombies_killed").patches[0].get_xy()[:, 1].max() == pytest.approx(
        killed.max()
    )
    assert len(run(summary_only=True).plot().patches) == 3


def test_a_large_sweep_is_thinned_and_says_so():
    results = zs.run(
        zombies=range(240), victims=0, hunters=range(240), map_size=22, turns=0, runs=1
    )
    ax = results.plot("zombies_left")
    assert "thinned" in repr(results)
    drawn = ax.collections[0].get_array()
    assert (drawn == drawn[0]).all()
    assert drawn[0, 0] == 0 and drawn[0, -1] == 239


def test_a_title_stays_text():
    results = run(hunters=range(8), title=TITLE)
    page = results._repr_html_()
    assert "<script" not in page
    assert html.escape(TITLE) in page
    assert html.escape(results.finding) in page
    assert "\x1b" not in repr(run(title="\x1b[2J"))

    figure = results.plot().figure
    with plt.rc_context({"svg.fonttype": "none"}):
        figure.savefig("curve.svg")
    assert TITLE in html.unescape(Path("curve.svg").read_text(encoding="utf-8"))
    figure.savefig("curve.pdf")
    assert Path("curve.pdf").read_bytes().startswith(b"%PDF")


def test_a_game_shows_the_page_that_the_command_saves(command):
    command("play 20 300 26 50 --seed 7 --html theirs.html")
    game = zs.play(20, 300, 26, 50, seed=7)
    game.save("ours.html")
    (shown,) = re.findall('srcdoc="([^"]*)"', game._repr_html_())
    assert (
        html.unescape(shown)
        == Path("theirs.html").read_text(encoding="utf-8")
        == Path("ours.html").read_text(encoding="utf-8")
    )
