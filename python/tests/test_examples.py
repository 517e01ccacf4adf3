"""The docstrings' examples, the docs' page and the notebook run as they are written."""

import doctest
import re
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import zombie_sweep as zs
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]

BY_HAND = """
rounded = design.round({"zombies": 0, "victims": 0, "hunters": 0, "bite_chance": 6})
joined = rounded.astype({"zombies": int, "victims": int, "hunters": int})
joined = joined.merge(sampled.summary, how="left", validate="many_to_one")
by_hand = sobol.analyze(problem, joined.humans_win_share.to_numpy(), calc_second_order=False, seed=1)
assert list(by_hand["ST"]) == list(indices.ST) and list(by_hand["S1"]) == list(indices.S1)
assert indices.ST.between(0, 1).all() and indices.ST["hunters"] > indices.ST["victims"]
explore()
"""


def test_the_docstrings():
    members = [*vars(zs.Results).values(), *vars(zs.Game).values(), *vars(zs.Heat).values()]
    documented = [zs, *(getattr(zs, name) for name in zs.__all__), *members]
    texts = [it.__doc__ for it in documented if ">>>" in (it.__doc__ or "")]
    assert len(texts) > 10
    test = doctest.DocTestParser().get_doctest(
        "\n\n".join(texts), {"zs": zs, "pd": pd}, "", None, 0
    )
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_page():
    shutil.copy(ROOT / "configs/tipping-point.toml", "town.toml")
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    for block in re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        exec(block, names)  # noqa: S102
    assert isinstance(names["results"], zs.Results)


def test_the_notebook_is_stored_bare_and_gets_the_indices_of_a_join_by_hand():
    notebook = nbformat.read(ROOT / "docs/study.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)

    notebook.cells.append(nbformat.v4.new_code_cell(BY_HAND, id="by-hand"))
    NotebookClient(notebook, timeout=600).execute()
    outputs = {cell.id: cell.get("outputs", []) for cell in notebook.cells}
    warned = {cell for cell, own in outputs.items() for it in own if it.get("name") == "stderr"}
    assert warned == {"sobol"}

    def shown(cell, kind):
        return "".join(str(it.data.get(kind, "")) for it in outputs[cell] if "data" in it)

    assert "<table" in shown("curve", "text/html")
    # A notebook that is not trusted shows only what is outside the frame.
    assert re.search("<p>Humans win.*</p><iframe", shown("game", "text/html"))
    assert shown("sliders", "application/vnd.jupyter.widget-view+json")
    for cell in ("threshold", "scenarios", "heat", "robustness", "sobol", "history", "by-hand"):
        assert shown(cell, "image/png"), cell


def test_a_long_cell_shows_a_bar_and_then_clears_it():
    define = """
import _thread, threading, zombie_sweep as zs

def stopped_sweep():
    threading.Timer(1.2, _thread.interrupt_main).start()
    zs.run(zombies=20, victims=300, hunters=20, turns=100, runs=10**10, summary_only=True)
"""
    in_a_widget = "import ipywidgets\nwith ipywidgets.Output():\n    stopped_sweep()"
    cells = map(nbformat.v4.new_code_cell, [define, "stopped_sweep()", in_a_widget])
    notebook, shown, widget_values = nbformat.v4.new_notebook(cells=list(cells)), [], []

    class Client(NotebookClient):
        def process_message(self, message, *where):
            data = message["content"].get("data", {})
            shown.extend(filter(None, [data.get("text/html")]))
            if "value" in data.get("state", {}):
                widget_values.append(data["state"]["value"])
            return super().process_message(message, *where)

    Client(notebook, timeout=60, allow_errors=True).execute()
    bar, error = notebook.cells[1].outputs
    assert re.match("<progress .* of 10,000,000,000 games", shown[0])
    assert bar.data["text/html"] == ""
    assert error.ename == "KeyboardInterrupt"

    # The output that `interact` captures cannot be updated, so there the bar is a widget.
    assert re.match("<progress .* of 10,000,000,000 games", widget_values[0])
    assert widget_values[-1] == ""
