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
        ("bite_chance", [0, 1e-6, Fraction(1, 4)], [0, 0.000001, 0.25]),
        ("rules", np.array(["original", "statement"]), ["statement", "original"]),
    ],
)
def test_values(key, value, expected):
    assert zs.run(**TOWN | {key: value}).summary[key].tolist() == expected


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


def test_the_stubs_have_not_drifted_from_the_library_s_keys():
    source = runpy.run_path(Path(__file__).parents[1] / "write_keys.py")["source"]
    assert Path(_keys.__file__).read_text() == source(), "run python/write_keys.py"
    assert set(dict(_native.keys())) <= set(inspect.signature(zs.run).parameters)


def test_every_flag_of_run_is_a_keyword(command):
    flags = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command("run -h"), re.MULTILINE)
    keywords = {flag.replace("_", "-") for flag in inspect.signature(zs.run).parameters}
    assert set(flags) - keywords == {"help", "stdout"}


@pytest.mark.parametrize("call", ["zs.run(", "zs.threshold(", "zs.play(1, 2, 3, 4, "])
def test_a_notebook_completes_keywords(call):
    shell = InteractiveShell.instance()
    shell.user_ns["zs"] = zs
    line = call + "bite_"
    with provisionalcompleter():
        assert "bite_chance=" in [it.text for it in shell.Completer.completions(line, len(line))]
