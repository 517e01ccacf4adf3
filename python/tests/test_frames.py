"""Every frame holds what the command writes."""

import io
import json
import pickle
import warnings
from pathlib import Path

import pandas as pd
import pytest
import zombie_sweep as zs

pytestmark = pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")

TOWN = {"zombies": 5, "victims": 20, "map_size": 8, "turns": 200}
SWEEPS = {
    "grid": {"rules": "statement,original", "hunters": "0-6:3", "turns": "3,200", "runs": 30},
    "assumptions": {
        "hunters": "5%,10%",
        "edges": "walls,wrap",
        "bite_chance": "0.3,1",
        "peak": True,
    },
    "one run": {"hunters": "1,2", "runs": 1},
    "margin": {"hunters": "0-8:4", "margin": 0.05},
    "sample": {"hunters": "0-30", "kill_chance": "0-1:0.001", "sample": 12, "runs": 5},
    "large seeds": {"hunters": "2,3", "seeds": "999999999999990-999999999999999"},
}


def flags(keys):
    spelled = (f"--{k.replace('_', '-')} {'' if v is True else v}" for k, v in keys.items())
    return " ".join(spelled)


@pytest.mark.parametrize("keys", SWEEPS.values(), ids=SWEEPS)
def test_in_memory_in_a_folder_loaded_and_pickled(keys, command, assert_is_file):
    keys = TOWN | keys
    command(f"run {flags(keys)} -q -o theirs")
    ours = [zs.run(**keys), zs.run(**keys, output="ours"), zs.load("theirs")]
    for results in ours + pickle.loads(pickle.dumps(ours)):
        assert_is_file(results.summary, "theirs/summary.csv")
        assert_is_file(results.runs, "theirs/runs.csv")
        if Path("theirs/effects.csv").exists():
            assert_is_file(results.effects, "theirs/effects.csv")
        else:
            assert results.effects.shape == (0, 3)
        assert results.finding == ours[0].finding != ""
    assert Path("ours/runs.csv").read_bytes() == Path("theirs/runs.csv").read_bytes()


def test_a_design_comes_back_in_its_order_with_repeats_and_skipped_rows(command, assert_is_file):
    design = pd.DataFrame({"hunters": [7.5, 1.2, 60, 8], "bite_chance": [1, 1 / 3, 0.5, 1]})
    design.to_csv("design.csv", index=False)
    keys = TOWN | {"round": True, "overfull": "skip", "runs": 10}
    command(f"run {flags(keys)} --points design.csv --by-row -q -o theirs")
    ours = [zs.run(**keys, points=points) for points in (design, "design.csv", Path("design.csv"))]
    ours += [zs.run(**keys, points=design, output="ours"), zs.load("theirs")]
    for results in ours + pickle.loads(pickle.dumps(ours)):
        assert_is_file(results.by_row, "theirs/by-row.csv")
    assert ours[0].by_row.hunters.tolist() == [8, 1, 60, 8]
    assert ours[0].by_row.runs.isna().tolist() == [False, False, True, False]


def test_a_frame_replaces_a_config_s_table_and_its_labels_hide_no_row():
    Path("town.toml").write_text('points = "gone.csv"\nruns = 2', encoding="utf-8")
    design = pd.DataFrame({"label": ["#1", "total", "b"], "hunters": [3, 2, 1]})
    for points in (design, design.set_index("hunters")):
        with pytest.warns(zs.SweepWarning, match="label"):
            results = zs.run("town.toml", **TOWN, points=points)
        assert results.by_row.hunters.tolist() == [3, 2, 1]


def test_results_by_row_align_with_a_sorted_or_labelled_design():
    design = pd.DataFrame({"hunters": [3, 1, 4, 2]})
    by_two = design.assign(kill_limit=1).set_index(["hunters", "kill_limit"], drop=False)
    for points in (design.sort_values("hunters"), design[1:], design.set_axis(list("abcd"))):
        for output in (None, "town"):
            results = zs.run(**TOWN, points=points, runs=2, output=output, overwrite=bool(output))
            assert points.assign(played=results.by_row.hunters).eval("played == hunters").all()
    twice = zs.run(**TOWN, points=design[2:], edges=["walls", "wrap"], runs=2).by_row
    assert twice.index.tolist() == [2, 2, 3, 3]
    indexed = zs.run(**TOWN, points=by_two[[]], runs=2).by_row
    assert indexed.sort_values("hunters").index.tolist() == [(1, 1), (2, 1), (3, 1), (4, 1)]


def test_comparisons(command, assert_is_file):
    keys = TOWN | {"hunters": "5%,10%", "map_size": "8,10", "bite_chance": "0.5,1", "runs": 40}
    ours = [zs.run(**keys), zs.run(**keys, output="town")]
    for by, baseline in [("hunters", "10%"), ("bite_chance", 1), ("map_size", None)]:
        chosen = f"--baseline {baseline}" if baseline else ""
        theirs = command(f"compare town --by {by} {chosen} --stdout")
        for results in ours + pickle.loads(pickle.dumps(ours)):
            assert_is_file(results.compare(by=by, baseline=baseline), io.StringIO(theirs))
    with pytest.raises(zs.PlanError, match="same games"):
        ours[0].compare(by="turns")


def test_thresholds(command, assert_is_file):
    keys = TOWN | {"vary": "z", "target": "0.5,90%", "max_runs": 2000, "kill_chance": "0,1"}
    theirs = command(f"threshold {flags(keys)} --stdout -q")
    assert_is_file(zs.threshold(**keys | {"target": [0.5, 0.9]}), io.StringIO(theirs))
    assert_is_file(zs.threshold(**keys, output="found"), "found/thresholds.csv")
    with pytest.warns(zs.SweepWarning, match="leaves out `runs`"):
        zs.threshold(**keys, runs=10)


def test_a_game_s_row_and_history_are_the_sweep_s(command):
    keys = TOWN | {"hunters": 4, "bite_chance": 0.5, "peak": True}
    game = zs.play(**keys, seed=7)
    assert game.row == json.loads(command(f"play {flags(keys)} --seed 7 --json"))
    assert pickle.loads(pickle.dumps(game)).row == game.row

    course = zs.run(**keys | {"turns": range(game.row["turns_played"] + 1)}, seeds=[7]).runs
    assert len(course) > 3
    pd.testing.assert_frame_equal(game.history, course[game.history.columns].rename_axis("turn"))

    results = zs.run(**keys, runs=9)
    assert results.play(6).row == game.row == results.runs.loc[6].to_dict()


def test_shards_merge_and_a_folder_extends():
    keys = TOWN | {"hunters": [2, 4], "runs": 10}
    assert [zs.run(**keys, output="town", shard=f"{k}/2") for k in (1, 2)] == [None, None]
    with pytest.raises(zs.PlanError, match=r'zs\.merge\("town"\)'):
        zs.load("town")
    pd.testing.assert_frame_equal(zs.merge("town").runs, zs.run(**keys).runs)
    more = zs.run("town", runs=15, extend=True)
    pd.testing.assert_frame_equal(more.runs, zs.run(**keys | {"runs": 15}).runs)


def test_runs_are_never_those_of_a_later_sweep_in_the_same_folder(monkeypatch):
    first = zs.run(**TOWN, hunters=1, runs=5, output="town")
    second = zs.run(**TOWN, hunters=2, runs=5, output="town", overwrite=True)
    monkeypatch.chdir("town")
    assert second.runs.hunters.tolist() == [2] * 5
    with pytest.raises(zs.PlanError, match="has changed"):
        first.runs  # noqa: B018


def test_frames_can_be_edited():
    results = zs.run(**TOWN, hunters=[1, 2], runs=5, peak=True)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for frame in (results.summary, results.runs):
            frame["people"] = frame.zombies + frame.hunters
            frame.loc[0, "hunters"] = 9
    assert results.runs.hunters[0] == results.summary.hunters[0] == 9


def test_a_dry_run_counts_and_writes_nothing():
    estimate = zs.run(**TOWN | {"turns": [5, 9]}, hunters=range(3), output="town", dry_run=True)
    assert estimate[:3] == (6, 6000, 3000)
    assert not Path("town").exists()
