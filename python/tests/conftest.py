"""These tests are of the installed package, and each works in an empty folder."""

import shutil
import subprocess
import sysconfig

import matplotlib.pyplot as plt
import pandas as pd
import pytest

plt.switch_backend("agg")

# Unless it is told, pandas 2 misreads the last bit of a tiny p-value.
EXACT = {"float_precision": "round_trip"} if pd.__version__.startswith("2.") else {}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    plt.close("all")


@pytest.fixture
def program():
    """The command that came with the package."""
    return shutil.which("zombie-sweep", path=sysconfig.get_path("scripts"))


@pytest.fixture
def command(program):
    """Runs it with the words of a line, and then any that have spaces in them."""

    def run(line, *whole):
        return subprocess.check_output([program, *line.split(), *whole], encoding="utf-8")

    return run


@pytest.fixture
def assert_is_file():
    """A frame holds exactly what pandas reads from a CSV file, with categories for its text."""

    def check(frame, csv):
        names = {"scenario": str, "map": str}
        read = pd.read_csv(csv, dtype=names, keep_default_na=False, na_values="", **EXACT)
        for name in read.select_dtypes(exclude="number"):
            assert frame[name].dtype == "category"
            read[name] = read[name].astype(frame[name].dtype)
        assert len(read) > 0
        pd.testing.assert_frame_equal(frame, read, check_exact=True)

    return check
