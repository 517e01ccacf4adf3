"""What keywords take, and what is said of those that cannot be used."""

import inspect
import re
import runpy
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import zombie_sweep as zs
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from zombie_sweep import _keys, _native

TOWN = {"zombies": 0, "victims": 5, "hunters": 1, "turns": 10, "runs": 1}
TENTHS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
FIFTIETHS = [step / 50 for step in range(15, 50)]


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("hunters", range(0, 8, 3), [0, 3, 6]),
        ("hunters", range(7, 0, -3), [1, 4, 7]),
        ("hunters", (1, "4-5", range(8, 10)), [1, 4, 5, 8, 9]),
        ("hunters", [1, 200], [1, 200]),
        ("hunters", np.arange(3, dtype=np.uint8), [0, 1, 2]),
        ("hunters", np.array(4), [4]),
        ("hunters", np.float64(4), [4]),
        ("hunters", np.arange(1, 4) * 0.1 * 100, [10, 20, 30]),
        ("hunters", pd.Series([3, 1]), [1, 3]),
        ("hunters", "1%-2%:0.5%", [4, 6, 8]),
        ("turns", 1e9, [10**9]),
        ("bite_chance", np.linspace(0.1, 1, 10), TENTHS),
        ("bite_chance", np.linspace(0.1, 1, 10, dtype=np.float32), TENTHS),
        ("bite_chance", np.arange(0.3, 0.99, 0.02), FIFTIETHS),
        ("bite_chance", np.arange(0.3, 0.99, 0.02, dtype=np.float32), FIFTIETHS),
        ("bite_chance", np.arange(1, 0.05, -0.1), TENTHS),
        ("bite_chance", pd.Series(TENTHS, dtype="float32"), TENTHS),
        ("bite_chance", pd.Series(TENTHS, dtype="Float32"), TENTHS),
        ("bite_chance", pd.Index(TENTHS, dtype="float32"), TENTHS),
        ("bite_chance", np.float32(TENTHS).tolist(), TENTHS),
        ("bite_chance", np.float32([0.000001, 0.999999]), [0.000001, 0.999999]),
        ("bite_chance", [0, 1e-6, Fraction(1, 4)], [0, 0.000001, 0.25]),
        ("rules", np.array(["original", "statement"]), ["statement", "original"]),
    ],
)
def test_values(key, value, expected):
    assert zs.run(**TOWN | {key: value}).summary[key].tolist() == expected


@pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")
@pytest.mark.parametrize(
    "chances",
    [
        np.arange(0.3, 0.99, 0.02),
        np.arange(0.3, 0.99, 0.02, dtype=np.float32),
        np.float32(FIFTIETHS).astype(float),
        pd.array(FIFTIETHS, dtype="Float32"),
    ],
)
def test_a_frame_s_floats_lose_their_noise(chances):
    results = zs.run(**TOWN, points=pd.DataFrame({"bite_chance": chances}))
    assert results.by_row.bite_chance.tolist() == FIFTIETHS


@pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")
def test_an_optimiser_s_trial_is_rounded_on_request():
    summary = zs.run(**TOWN | {"hunters": 12.6}, bite_chance=1 / 3, round=True).summary
    assert summary.loc[0, ["hunters", "bite_chance"]].tolist() == [13, 0.333333]


@pytest.mark.parametrize("cell", ["", " ", None, "#2", "total", "hunters", "```", "\n"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_no_row_of_a_frame_is_dropped_in_silence(cell, place):
    hunters = ["1%", "10%"]
    hunters.insert(place, cell)
    design = pd.DataFrame({"hunters": hunters}, index=["low", "mid", "high"])
    with pytest.raises(zs.PlanError, match=f"line {place + 2}"):
        zs.run(**TOWN | {"hunters": None}, points=design)


def test_none_leaves_any_keyword_out():
    def none_for_all(function):
        return dict.fromkeys(inspect.signature(function).parameters)

    assert len(zs.run(**none_for_all(zs.run) | TOWN).runs) == 1
    question = {"runs": None, "hunters": None, "vary": "hunters", "target": 0.5}
    assert len(zs.threshold(**none_for_all(zs.threshold) | TOWN | question)) == 1


@pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")
def test_a_tilde_is_the_home_folder(monkeypatch):
    home = Path("home").absolute()
    home.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    files = {"town.toml": "runs = 2", "points.csv": "kill_limit\n1", "yard.txt": "...\n...\n..."}
    for name, text in files.items():
        (home / name).write_text(text, encoding="utf-8")

    zs.run("~/town.toml", **TOWN, points="~/points.csv", map="~/yard.txt", output=Path("~/out"))
    zs.load("~/out").play(0).save("~/game.html")
    zs.export("~/out", "~/out.xlsx")
    assert {file.name for file in home.iterdir()} == {*files, "out", "game.html", "out.xlsx"}
    assert list(Path().iterdir()) == [Path("home")]


def test_letters_switches_and_none():
    results = zs.run(x=0, y=5, z=1, t=10, seeds=range(7, 8), peak=np.True_, edges=None)
    assert results.runs.seed.tolist() == [7]
    assert "peak_turn" in results.runs
    assert "edges" not in results.runs


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"huntres": 3}, "did you mean `hunters`"),
        ({"huntres": None}, "did you mean `hunters`"),
        ({"ouput": "town"}, "did you mean `output`"),
        ({"overwite": True}, "did you mean `overwrite`"),
        ({"dryrun": True}, "did you mean `dry_run`"),
        ({"output": True}, "`output` is a path, not this bool"),
        ({"output": ""}, "`output` is empty"),
        ({"output": "town", "overwrite": "no"}, "True or False, not 'no'"),
        ({"bite_chance": np.float32(1 / 3)}, "six decimals"),
        ({"rules": "original", "aim": "sides"}, "`aim`"),
        ({"map": "..\n.."}, 'map={"town": picture}'),
        ({"map": np.full((3, 3), ".")}, 'map={"town": picture}'),
        ({"map": {"yard": np.zeros((3, 3))}}, "row 1, column 1"),
        ({"map": {"yard": "...\n.?.\n..."}}, "column 2"),
        ({"map": {"yard": Path("yard.txt")}}, "a path goes without a name"),
        ({"scenarios": ["today"]}, "a dict of names"),
        ({"scenarios": {"today": None}}, "the scenario `today` is a dict"),
        ({"scenarios": {"more": {"huntres": 3}}}, "did you mean `hunters`"),
        ({"scenarios": {"=more": {}}}, "=more"),
        ({"points": pd.DataFrame({"edges": ["wrap"]}, pd.Index(["walls"], name="edges"))}, "index"),
        ({"z": 3}, "`hunters` is given twice"),
        ({"hunters": None}, "give `hunters=20`"),
        ({"hunters": -1}, "hunters=-1: "),
        ({"hunters": 2.5}, "hunters=2.5: "),
        ({"hunters": True}, "hunters=True: "),
        ({"hunters": float("nan")}, "not a number"),
        ({"hunters": []}, "hunters=[]: "),
        ({"hunters": range(0)}, "hunters=[]: "),
        ({"hunters": [[1], [2]]}, "cannot take this list"),
        ({"hunters": {1: 2}}, "cannot take this dict"),
        ({"hunters": pd.DataFrame({7: [1]})}, "cannot take this DataFrame"),
        ({"hunters": [1, 400]}, 'overfull="skip"'),
        ({"bite_chance": 1 / 3}, "six decimals"),
        ({"runs": [1, 500]}, "runs=[1, 500]: "),
        ({"rules": "persuit"}, 'rules="persuit": '),
        ({"threads": 0}, "threads=0: "),
        ({"engine": "fast"}, "auto, portable, reference"),
        ({"shard": "1/2"}, "give `output`"),
        ({"shard": "3/2", "output": "town"}, 'shard="3/2": '),
        ({"overwrite": True, "extend": True, "output": "town"}, "cannot go with"),
        ({"points": np.zeros((2, 2))}, "DataFrame or a path"),
        ({"points": pd.DataFrame({"kill_limit": [1.5]})}, "round=True"),
        ({"hunters": None, "points": pd.DataFrame({"hunters": [1, None]})}, "line 3"),
        ({"runs": 10**13}, "1,220,000,000 MB of memory, and there is room for"),
        ({"runs": 10**13}, "summary_only=True"),
        ({"runs": 10**13}, 'output="'),
        ({"victims": "0-200", "hunters": "0-199", "turns": "0-20000"}, "MB of memory"),
    ],
)
def test_bad_input_is_refused_in_python_s_words(keys, expected):
    with pytest.raises(zs.PlanError, match=re.escape(expected)) as raised:
        zs.run(**TOWN | keys)
    assert isinstance(raised.value, ValueError)
    assert "--" not in str(raised.value)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: zs.run(20), "by keyword"),
        (lambda: zs.run(20, 300, 20, 100), "`zombies=20, victims=300`"),
        (lambda: zs.load("town", parital=True), "did you mean `partial`"),
        (lambda: zs.play(1, 1, 1, 1, sed=7), "did you mean `seed`"),
        (lambda: zs.play(1, 1, 1, 1, seeds=7), "did you mean `seed`"),
        (lambda: zs.play(1, 1, 1, 1).save("game.gif"), "cannot be saved as .gif"),
        (lambda: zs.threshold(**TOWN, vary="z", targets=0.5), "did you mean `target`"),
        (lambda: zs.run(**TOWN).play(999), "no row 999\nhelp: give one label of its index, from 0"),
        (lambda: zs.run(**TOWN).play(-1), "no row -1"),
        (lambda: zs.run(**TOWN).play([0]), "no row [0]"),
        (lambda: zs.run(**TOWN).plot(metirc="undecided"), "did you mean `metric`"),
        (lambda: zs.run(**TOWN).export("town.ods"), "ends in .xlsx"),
        (lambda: zs.heat(**TOWN | {"hunters": range(70)}), 'where={"hunters": 32}'),
        (lambda: zs.load("nowhere"), "does not exist"),
        (lambda: zs.play(1, [1, 200], 1, 1), "not `[1, 200]`"),
        (lambda: zs.play(1, 1, 1, 1, seed=-1), "seed=-1: "),
        (lambda: zs.play(1, 1, 1, 1, runs=5), "`runs`"),
        (lambda: zs.threshold(**TOWN, vary="luck", target=0.5), 'vary="luck": '),
        (lambda: zs.threshold(**TOWN, vary="hunters", target=95), "not a share"),
        (lambda: zs.run(**TOWN, summary_only=True).runs, "keeps no runs"),
        (lambda: zs.run(**TOWN).by_row, "`points`"),
        (lambda: zs.run(**TOWN).plot("luck"), "choose among humans_win"),
    ],
)
def test_other_refusals(call, expected):
    with pytest.raises(zs.PlanError, match=re.escape(expected)):
        call()


def test_a_folder_of_other_results_is_left_as_it_is():
    zs.run(**TOWN, output="town")
    with pytest.raises(zs.PlanError, match="overwrite=True"):
        zs.run(**TOWN | {"hunters": 2}, output="town")
    assert zs.load("town").summary.hunters.tolist() == [1]


def test_a_warning_points_at_the_caller_and_can_be_an_error():
    undecided = TOWN | {"zombies": 1, "turns": 0}
    with pytest.warns(zs.SweepWarning, match='turns="0,10000"') as caught:
        zs.run(**undecided)
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings(), pytest.raises(zs.SweepWarning):
        warnings.simplefilter("error")
        zs.run(**undecided)


@pytest.mark.parametrize(("action", "shown"), [("default", 1), ("once", 1), ("always", 12)])
def test_a_loop_warns_once_of_a_kind_and_the_results_keep_their_own(action, shown):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter(action)
        kept = []
        for turns in range(1, 13):
            results = zs.run(zombies=5, victims=20, hunters=2, map_size=8, turns=turns, runs=50)
            # On its way, pandas wipes Python's own record of the warnings that were shown.
            assert results.runs.groupby("outcome", observed=True).size()["undecided"] > 5
            kept += results.warnings
    assert len(caught) == shown
    assert len(set(kept)) == 12
    assert str(caught[0].message) == kept[0]


def test_help_lists_the_choices():
    assert "statement, one-try, pursuit, original" in zs.run.__doc__
    assert "random, sides, corners" in zs.play.__doc__


def test_the_stubs_have_not_drifted_from_the_library_s_keys():
    source = runpy.run_path(Path(__file__).parents[1] / "write_keys.py")["source"]
    assert Path(_keys.__file__).read_text(encoding="utf-8") == source(), "run python/write_keys.py"
    assert set(dict(_native.keys())) <= set(inspect.signature(zs.run).parameters)


@pytest.mark.parametrize("name", ["run", "threshold", "heat", "fit", "export", "merge", "report"])
def test_every_flag_of_a_command_is_a_keyword(name, command):
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(f"{name} --help"), re.MULTILINE)
    keywords = {it.replace("_", "-") for it in inspect.signature(getattr(zs, name)).parameters}
    assert set(flags) - keywords - {"stdout"} == {"help"}


@pytest.mark.parametrize("call", ["zs.run(", "zs.threshold(", "zs.play(1, 2, 3, 4, "])
def test_a_notebook_completes_keywords(call):
    shell = InteractiveShell.instance()
    shell.user_ns["zs"] = zs
    line = call + "bite_"
    with provisionalcompleter():
        assert "bite_chance=" in [it.text for it in shell.Completer.completions(line, len(line))]
