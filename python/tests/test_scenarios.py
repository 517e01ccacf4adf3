"""Scenarios, the metric that results lead with, and other seeds."""

import html
import io
import json
import pickle
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest
import zombie_sweep as zs
from numpy.testing import assert_allclose

pytestmark = pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")

TOWN = {"zombies": 8, "victims": 20, "hunters": 3, "map_size": 8, "turns": 200, "runs": 60}
NAMES = ["NA", "007", r"$x$ $\no{$", 'a, "b" <i>', "_first", "total"]
CASES = {name: {"kill_chance": 1 - index / 10} for index, name in enumerate(NAMES)}


def test_scenarios_are_those_of_a_config(command, assert_is_file):
    lines = [f"{key} = {value}" for key, value in TOWN.items()]
    for name, keys in CASES.items():
        lines += [f"[scenarios.{json.dumps(name)}]", f"kill_chance = {keys['kill_chance']}"]
    Path("cases.toml").write_text("\n".join(lines), encoding="utf-8")
    command("run cases.toml -q -o theirs")

    ours = [zs.run(**TOWN, scenarios=CASES), zs.run("cases.toml"), zs.load("theirs")]
    for results in ours + pickle.loads(pickle.dumps(ours)):
        assert_is_file(results.runs, "theirs/runs.csv")
        assert results.summary.scenario.tolist() == NAMES
        assert results.summary.scenario.cat.categories.tolist() == NAMES
        assert results.play(60).row["scenario"] == "007"
    game = zs.play(config="cases.toml", scenario="007", seed=1)
    assert game.row == ours[0].play(60).row

    theirs = command("compare theirs --by scenario --baseline 007 --stdout")
    differences = ours[0].compare("scenario", baseline="007")
    assert differences.to_csv(index=False).count("\n") == theirs.count("\n")
    assert set(differences.baseline) == {"007"}
    assert differences.difference.tolist() == pd.read_csv(io.StringIO(theirs)).difference.tolist()


@pytest.mark.parametrize("chosen", [[NAMES[3]], [NAMES[1], NAMES[3]]])
def test_some_scenarios_are_chosen_by_their_whole_names(chosen):
    assert zs.run(**TOWN, scenarios=CASES, scenario=chosen).summary.scenario.tolist() == chosen
    heat = zs.heat(**TOWN, scenarios=CASES, where={"scenario": chosen})
    assert heat.cells.scenario.unique().tolist() == chosen


def test_a_column_or_the_index_of_a_frame_names_the_scenarios():
    design = pd.DataFrame({"policy": NAMES, "kill_limit": [1, 2, 3, 1, 2, 3]})
    for points in (design, design.set_index("policy"), design.set_index("policy", drop=False)):
        by_row = zs.run(**TOWN, points=points, label="policy").by_row
        assert by_row.scenario.tolist() == NAMES
        assert by_row.kill_limit.tolist() == design.kill_limit.tolist()
    for bad in ("#2", "", None):
        with pytest.raises(zs.PlanError, match="row 2 of the DataFrame"):
            zs.run(**TOWN, points=design.replace({"007": bad}), label="policy")


def test_the_plot_opens_on_the_comparison_in_the_user_s_names():
    results = zs.run(**TOWN, scenarios=CASES, metric="victims_left", summary_only=True)
    ax = results.plot()[0]
    assert [label.get_text() for label in ax.get_yticklabels()] == NAMES[1:]
    expected = results.compare("scenario").query("metric == 'victims_left'")
    assert_allclose(ax.collections[0].get_offsets()[:, 0], expected.difference, atol=1e-3)
    intervals = [segment[:, 0] for segment in ax.collections[-1].get_segments()]
    assert_allclose(intervals, expected[["ci_low", "ci_high"]], atol=1e-3)


def test_names_stay_text_in_a_figure_and_a_notebook():
    results = zs.run(**TOWN | {"hunters": range(8)}, scenarios=CASES)
    curves = results.plot()[-1]
    assert [text.get_text() for text in curves.get_legend().get_texts()][:6] == NAMES
    heat = zs.heat(**TOWN, scenarios=CASES)
    for figure in (curves.figure, heat.plot("zombies")[0].figure):
        with plt.rc_context({"svg.fonttype": "none"}):
            figure.savefig("figure.svg")
        drawn = html.unescape(Path("figure.svg").read_text(encoding="utf-8"))
        assert all(name in drawn for name in NAMES)
    for page in (results._repr_html_(), heat._repr_html_()):
        assert "<i>" not in page
        assert "&lt;i&gt;" in html.unescape(page) + page


def test_the_metric_leads_the_finding_and_the_plot_and_changes_no_row():
    keys = TOWN | {"hunters": range(8)}
    usual, results = zs.run(**keys, output="town"), zs.run(**keys, metric="victims_left")
    assert results.summary.equals(usual.summary)
    assert zs.load("town", metric="victims_left").finding == results.finding != usual.finding
    assert "victims" in results.finding
    drawn = results.plot().lines[0].get_ydata()
    assert drawn.tolist() == results.summary.victims_left_mean.tolist()


def test_other_seeds():
    keys = TOWN | {"runs": 3}
    assert zs.run(**keys, first_seed=501).runs.seed.tolist() == [501, 502, 503]
    drawn = zs.run(**keys, first_seed="random")
    assert zs.run(**keys, first_seed=drawn.runs.seed[0]).runs.equals(drawn.runs)
    killed = drawn.heat().cells.zombies_killed_mean.sum()
    assert killed == pytest.approx(drawn.summary.zombies_killed_mean.item())
