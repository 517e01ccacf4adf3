"""A program written for 0.2.0, with the values that release gives. Never change it."""

import hashlib
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import zombie_sweep as zs

pytestmark = pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")

TOWN = {"zombies": 5, "victims": 20, "map_size": 8, "turns": 200}
GRID = TOWN | {"hunters": range(2, 7, 2), "edges": ["walls", "wrap"], "runs": 40}
WINS = [36, 40, 40, 38, 40, 40]
CHECKSUMS = {
    "effects.csv": "e1e4b4dd3f3d963166d03d9b54f4f1309621892962479cbcc4f9f58d3e601801",
    "runs.csv": "897d642866b606a267bf19a404ef9d9c14db903fe901203ac5382a2acd7aeee6",
    "summary.csv": "234b19208deb0b8e2c3a4a34592a31cd0d929e75738aa238121aceb30aeb34e1",
}


def checksums(folder):
    files = Path(folder).glob("*.csv")
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def test_a_sweep_in_memory():
    results = zs.run(**GRID, threads=1, engine="portable", quiet=True)
    assert isinstance(results, zs.Results)
    assert results.summary.humans_win_runs.tolist() == WINS
    assert results.summary.humans_win_ci_low[0] == 0.7694822477
    assert results.summary.edges.dtype == "category"
    assert results.runs.shape == (240, 18)
    assert results.runs.turns_played[:2].tolist() == [12, 55]
    assert results.runs.turns_played.dtype == np.int64
    assert results.effects.loc[1].tolist() == ["humans_win", "hunters", 0.05128205128]
    assert isinstance(results.finding, str)
    assert results.play(1).row == results.runs.loc[1].to_dict()
    assert pickle.loads(pickle.dumps(results)).runs.equals(results.runs)

    first = results.compare("edges", "wrap").loc[0]
    assert first[["baseline", "metric", "difference"]].tolist() == ["wrap", "humans_win", -0.05]
    assert first.p_adjusted == 0.3959076014


def test_a_plot():
    results = zs.run(**TOWN, hunters=range(12), runs=10)
    ax = results.plot("victims_left")
    assert ax.lines[0].get_ydata().tolist() == results.summary.victims_left_mean.tolist()
    assert results.plot(ax=ax) is ax


def test_folders():
    zs.run(**GRID | {"runs": 10}, output=Path("town"), no_report=True)
    zs.run("town", runs=40, extend=True)
    assert checksums("town") == CHECKSUMS
    assert zs.load("town", partial=False).summary.humans_win_runs.tolist() == WINS

    Path("town.toml").write_text("x = 5\ny = 20\nt = 200\nmap_size = 8\n", encoding="utf-8")
    for shard in ("1/2", "2/2"):
        keys = {"z": "2-6:2", "edges": "walls,wrap", "seeds": "1-40"}
        assert zs.run("town.toml", **keys, output="parts", shard=shard, overwrite=True) is None
    assert len(zs.merge("parts", overwrite=True, no_report=True, quiet=True).runs) == 240
    assert checksums("parts") == CHECKSUMS


def test_a_dry_run():
    estimate = zs.run(**GRID, dry_run=True)
    assert isinstance(estimate, zs.Estimate)
    points, runs, games, seconds, csv_bytes = estimate
    assert (points, runs, games) == (6, 240, 240)
    assert (seconds, csv_bytes) == (estimate.seconds, estimate.csv_bytes)


def test_a_design():
    columns = {
        "hunters": [4.4, 1.6, 2.0],
        "label": ["total", "#2", ""],
        "scenario": ["#1", "total", None],
        "map": ["total", "old", None],
        "aim": ["ask", None, "total"],
    }
    design = pd.DataFrame(columns, index=list("abc"))
    with pytest.warns(zs.SweepWarning):
        by_row = zs.run(**TOWN, points=design, round=True, runs=40).by_row
    assert by_row.hunters.to_dict() == {"a": 4, "b": 2, "c": 2}
    assert by_row.humans_win_runs.tolist() == [40, 36, 36]
    assert not {"label", "scenario", "map", "aim"} & set(by_row)


def test_a_search():
    found = zs.threshold(**TOWN, vary="z", target=[0.5, 0.9], goal="humans_win", max_runs=3000)
    assert type(found) is pd.DataFrame
    assert found[["target", "threshold", "low", "high", "status", "runs"]].to_numpy().tolist() == [
        [0.5, 1, 1, 1, "resolved", 1275],
        [0.9, 2, 2, 2, "resolved", 2187],
    ]


def test_games():
    game = zs.play(5, 20, 4, 200, seed=7, map_size=8, peak=True)
    assert isinstance(game, zs.Game)
    assert list(game.row.values()) == [
        *("statement", 8, 5, 20, 4, 200, 7, "humans_win"),
        *(24, 18, 2, 22, 17, 0, 0, 3, 4, 12, 5),
    ]
    assert game.history.zombies_left.idxmax() == 5
    assert pickle.loads(pickle.dumps(game)).row == game.row
    game.save("game.html")
    assert Path("game.html").read_bytes().lower().startswith(b"<!doctype html>")

    assumptions = {"generator": "pcg64", "edges": "wrap", "obstacles": "5%", "outbreak": "centre"}
    assumptions |= {"rules": "original", "kill_limit": 3, "kill_chance": 0.9, "bite_chance": 0.5}
    row = zs.play(**TOWN, hunters=4, seed=7, **assumptions).row
    assert (row["outcome"], row["turns_played"], row["zombies_killed"]) == ("zombies_win", 25, 9)


def test_errors():
    assert issubclass(zs.PlanError, ValueError)
    assert issubclass(zs.SweepWarning, UserWarning)
    assert isinstance(zs.__version__, str)
    with pytest.raises(zs.PlanError):
        zs.run(**TOWN, huntres=2)
    with pytest.raises(TypeError):
        zs.run(5, 20, 2, 200)
    with pytest.raises(KeyError):
        zs.run(**GRID).play(999)
