"""These tests are of the installed package, and each works in an empty folder."""

import subprocess
import sysconfig
from pathlib import Path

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
    return Path(sysconfig.get_path("scripts"), "zombie-sweep")


@pytest.fixture
def command(program):
    return lambda line: subprocess.check_output([program, *line.split()], text=True)


@pytest.fixture
def assert_is_file():
    """A frame holds exactly what pandas reads from a CSV file, with categories for its text."""

    def check(frame, csv):
        read = pd.read_csv(csv, **EXACT)
        for name in read.select_dtypes(exclude="number"):
            assert frame[name].dtype == "category"
            read[name] = read[name].astype(frame[name].dtype)
        assert len(read) > 0
        pd.testing.assert_frame_equal(frame, read, check_exact=True)

    return check
