"""Drawn maps, heat maps and a game's positions. The map has no symmetry that could hide a flip."""

import io
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import zombie_sweep as zs
from numpy.testing import assert_array_equal

pytestmark = pytest.mark.filterwarnings("ignore::zombie_sweep.SweepWarning")

STREET = """
zz.#..
zZ...V
zz.#.H
...#..
"""
CELLS = np.array([list(line) for line in STREET.split()])
PEOPLE = {"zombies": 3, "victims": 3, "turns": 50}
FLAGS = "--map street.txt -x 3 -y 3 -t 50"


@pytest.fixture(autouse=True)
def street_file(empty_folder):
    Path("street.txt").write_text(STREET, encoding="utf-8")


@pytest.mark.parametrize(
    "street",
    [
        "street.txt",
        [Path("street.txt")],
        {"street": STREET},
        {"street": STREET.split()},
        {"street": CELLS},
        {"street": np.asfortranarray(CELLS.astype("S1"))},
        {"street": pd.DataFrame(CELLS).replace(".", "")},
    ],
)
def test_a_map_in_any_form_gives_the_command_s_rows(street, command, assert_is_file):
    theirs = command(f"run {FLAGS} --aim sides,corners --runs 5 --stdout runs -q")
    ours = zs.run(map=street, **PEOPLE, aim=["sides", "corners"], runs=5)
    assert_is_file(ours.runs, io.StringIO(theirs))


def test_results_and_games_keep_their_map_once_the_file_is_gone():
    keys = PEOPLE | {"hunters": 1, "runs": 3}
    cases = {
        "open": {},
        "walled": {"map": "street.txt"},
        "drawn": {"map": {"007": "..Z\n#..\n..."}},
    }
    cases["drawn"]["victims"] = 1
    ours = [zs.run(**keys, scenarios=cases), zs.run(**keys, scenarios=cases, output="town")]
    Path("street.txt").unlink()
    for results in ours + pickle.loads(pickle.dumps(ours)):
        assert results.summary["map"].isna().tolist() == [True, False, False]
        for index, name in [(0, None), (4, "street"), (8, "007")]:
            game = pickle.loads(pickle.dumps(results.play(index)))
            assert game.row == results.runs.loc[index].to_dict() | {"map": name}
        assert "".join(results.play(4).frames[0, :, 3]) == "#.####"


def test_frames_and_positions_tell_of_the_same_game(command, assert_is_file):
    command(f"play {FLAGS} --seed 4 --positions theirs.csv")
    game = zs.play(map="street.txt", **PEOPLE, seed=4)
    game.save("ours.csv")
    assert Path("ours.csv").read_bytes() == Path("theirs.csv").read_bytes()
    assert_is_file(game.positions, "theirs.csv")

    assert game.frames.shape == (game.row["turns_played"] + 1, 6, 6)
    assert game.frames[0, 1, [1, 5]].tolist() == ["Z", "V"]
    assert_array_equal((game.frames == "Z").sum(axis=(1, 2)), game.history.zombies_left)
    hunters = game.positions.query("kind == 'hunter'")[["turn", "row", "column"]]
    assert_array_equal(np.argwhere(game.frames == "H") + [0, 1, 1], hunters)

    resumed = zs.play(map={"later": game.frames[1]}, turns=5)
    assert_array_equal(resumed.frames[0], game.frames[1])


def test_heat_has_the_command_s_cells(command, assert_is_file):
    command(f"heat {FLAGS} -z 1,2 --runs 20 -q -o theirs.csv")
    keys = PEOPLE | {"map": "street.txt", "hunters": [1, 2, 3], "runs": 20}
    results, some = zs.run(**keys, output="town"), {"hunters": range(1, 3)}
    ours = [zs.heat(**keys, where=some), zs.heat("town", where=some), results.heat(where=some)]
    for heat in ours + pickle.loads(pickle.dumps(ours)):
        assert_is_file(heat.cells, "theirs.csv")
    killed = ours[0].cells.groupby("hunters").zombies_killed_mean.sum()
    assert killed.tolist() == pytest.approx(results.summary.zombies_killed_mean[:2].tolist())
    ours[0].save("saved.csv")
    zs.heat(**keys, where=some, output="written.csv")
    for file in ("saved.csv", "written.csv"):
        assert Path(file).read_bytes() == Path("theirs.csv").read_bytes()


def test_a_heat_map_has_its_first_row_at_the_top():
    heat = zs.heat(map="street.txt", **PEOPLE, hunters=[1, 2], runs=20)
    for ax, (hunters, cells) in zip(
        heat.plot("victims"), heat.cells.groupby("hunters"), strict=True
    ):
        grid = cells.pivot(index="row", columns="column", values="victims_share")
        (image,) = ax.images
        assert_array_equal(image.get_array().filled(np.nan), grid)
        assert (image.origin, ax.get_ylim()) == ("upper", (6.5, 0.5))
        assert image.get_clim() == (0, heat.cells.victims_share.max())
        assert str(hunters) in ax.get_title()
    assert len(pickle.loads(pickle.dumps(heat)).plot()) == 10
    with pytest.raises(zs.PlanError, match="choose among zombies_killed"):
        heat.plot("luck")
