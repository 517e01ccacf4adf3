"""The other commands, as functions that give what the commands give."""

import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest
import zombie_sweep as zs

pytestmark = pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")

TOWN = {"zombies": 8, "victims": 20, "map_size": 8, "turns": 200}
FLAGS = "-x 8 -y 20 --map-size 8 -t 200"


def test_crossings(command, assert_is_file):
    results = zs.run(**TOWN, hunters=range(8), aim=["sides", "corners"], runs=50, output="town")
    theirs = command("crossings town --along hunters --target 0.1,0.5,0.9 --stdout")
    ours = results.crossings(along="hunters", target=[0.1, 0.5, 0.9])
    assert_is_file(ours, io.StringIO(theirs))
    assert ours.attrs["finding"] in command("crossings town --along z --target 0.1,0.5,0.9")
    assert results.crossings("z", goal="zombies_win").target.tolist() == [0.5, 0.5]


def test_a_search_from_a_config_is_estimated_played_and_loaded(command, assert_is_file):
    search = '[threshold]\nvary = "kill_chance"\ntarget = [0.3, 0.5]\nmax_runs = 3000\nwithin = 0.1'
    Path("search.toml").write_text(f"hunters = 4\n{search}", encoding="utf-8")
    estimate = zs.threshold("search.toml", **TOWN, dry_run=True, output="found")
    assert (estimate.answers, estimate.most_games) == (2, 6000)
    assert not Path("found").exists()

    found = zs.threshold("search.toml", **TOWN, within=0.2, output="found")
    assert set(found.status) == {"within"}
    theirs = command(f"threshold search.toml {FLAGS} --within 0.2 --stdout -q")
    for table in (found, zs.load("found")):
        assert_is_file(table, io.StringIO(theirs))
        assert table.attrs["finding"] == found.attrs["finding"] != ""


def test_fit_takes_a_frame_or_a_file(command, assert_is_file):
    keys = TOWN | {"hunters": 3, "turns": 5, "bite_chance": 0.5, "seeds": "9001-9100"}
    games = zs.run(**keys).runs.drop(columns="bite_chance").assign(remark="total")
    games.drop(columns="remark").to_csv("games.csv", index=False)
    theirs = command("fit games.csv --bite-chance 0.2,0.5,1 --stdout -q")
    for observed in (games, "games.csv"):
        candidates = zs.fit(observed, bite_chance=[0.2, 0.5, 1], output="fit.csv")
        assert_is_file(candidates, io.StringIO(theirs))
    assert_is_file(candidates, "fit.csv")
    assert candidates.query("verdict == 'consistent'").bite_chance.tolist() == [0.5]
    assert "0.5" in candidates.attrs["finding"]

    games.loc[3, "victims_left"] = -1
    with pytest.raises(zs.PlanError, match="line 5"):
        zs.fit(games, bite_chance=[0.2, 0.5, 1])


def test_export_from_a_folder_or_from_memory(command):
    keys = TOWN | {"hunters": [2, 4], "runs": 10}
    in_memory, stored = zs.run(**keys), zs.run(**keys, output="town")
    command("export town --to csv --delimiter ; --decimal , -q -o theirs")
    zs.export("town", "a", to="csv", delimiter=";", decimal=",")
    stored.export("b", delimiter=";", decimal=",")
    in_memory.export("c", delimiter=";", decimal=",")
    for folder in "abc":
        for file in ("runs.csv", "summary.csv"):
            assert Path(folder, file).read_bytes() == Path("theirs", file).read_bytes()

    in_memory.export("town.xlsx")
    with zipfile.ZipFile("town.xlsx") as workbook:
        assert b'name="summary"' in workbook.read("xl/workbook.xml")
    with pytest.raises(zs.PlanError, match="overwrite=True"):
        stored.export("town.xlsx")
    zs.run(**keys | {"hunters": 1}, output="town", overwrite=True)
    with pytest.raises(zs.PlanError, match="has changed"):
        stored.export("other.xlsx")


def test_show_verify_and_report(command):
    keys = TOWN | {"hunters": [2, 4], "runs": 10, "output": "town", "no_report": True}
    zs.run(**keys, shard="1/2")
    zs.run(**keys, shard="2/2")
    status, theirs = zs.show("town"), json.loads(command("show town --json"))
    assert status._asdict() == {name: theirs[name] for name in status._fields} | {
        "next": status.next
    }
    assert 'zs.merge("town"' in status.next

    zs.merge("town", no_report=True)
    assert zs.verify("town", all=True)[1:] == ("runs.csv", 20, 20)
    usual = zs.report("town").read_bytes()
    assert zs.report("town", metric="victims_left").read_bytes() != usual
    runs = Path("town/runs.csv")
    runs.write_bytes(runs.read_bytes().replace(b",200,3,", b",200,4,"))
    with pytest.raises(zs.PlanError, match="runs.csv"):
        zs.verify("town")


def test_bench():
    quick = {"hunters": 3, "threads": 1, "repeat": 1, "seconds": 0.001}
    first = zs.bench(**TOWN, **quick, engine=["auto", "reference"], label="NA", output="speed.csv")
    assert first.label.tolist() == ["NA", "NA"]
    assert len(pd.read_csv("speed.csv")) == 2
    assert zs.bench(**TOWN, **quick, engine="auto", baseline="speed.csv").baseline_ratio.item() > 0
