"""A sweep's report that is open in the browser, and what the tests of it share."""

import csv
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

OUTCOMES = ("humans_win", "zombies_win", "undecided")
WINS = "humans_win_share"
FIGURES = ("single_kills", "double_kills", "zombies_killed", "victims_bitten", "hunters_bitten")
NAMES = ["007", "NA", 'a, "b" <i>', "<br>&amp; %{x} $1$"]
SCENARIOS = f"""
zombies = 5
victims = 30
hunters = 2
map_size = 8
turns = 300
runs = 60
[scenarios]
'{NAMES[0]}' = {{}}
'{NAMES[1]}'.kill_limit = 3
'{NAMES[2]}'.kill_chance = 0.8
'{NAMES[3]}'.bite_chance = 0.8
"""

Row = dict[str, str]
Trace = dict[str, Any]


class Report:
    """A results folder, with its page open."""

    def __init__(self, page: Page, folder: Path) -> None:
        self.page, self.folder = page, folder
        page.goto((folder / "report.html").as_uri())
        page.wait_for_selector("body[data-drawn]")

    def rows(self, file: str = "summary.csv", **cells: object) -> list[Row]:
        with (self.folder / file).open(encoding="utf-8") as lines:
            rows = list(csv.DictReader(lines))
        return [row for row in rows if all(row[key] == str(cell) for key, cell in cells.items())]

    def traces(self, meta: str | None = None, **fields: str) -> list[Trace]:
        """The traces that Plotly holds. `meta` names the column that a trace shows."""
        traces = self.page.eval_on_selector_all(".plot", "plots => plots.flatMap(p => p.data)")
        wanted = fields | ({"meta": meta} if meta else {})
        return [t for t in traces if all(t.get(key) == value for key, value in wanted.items())]

    def axis(self, name: str, figure: int = 0) -> dict[str, Any]:
        """The type, the range and the ticks of an axis, as drawn."""
        plot = self.page.locator(".plot").nth(figure)
        axis = plot.evaluate(f"p => (a => ({{type: a.type, range: a.range}}))(p.layout.{name}axis)")
        return axis | {
            "ticks": list(filter(None, plot.locator(f".{name}tick").all_text_contents()))
        }

    def save(self, figure: int, button: str = "SVG") -> tuple[str, bytes]:
        """The name and the bytes of a saved figure."""
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button).nth(figure).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def table(self, section: str = "#summary") -> list[list[str]]:
        rows = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
        return self.page.eval_on_selector_all(f"{section} tbody tr", rows)

    def choose(self, label: str) -> None:
        [place] = self.page.select_option("#slice", label=label)
        self.page.wait_for_selector(f"body[data-drawn='{place}']")


Open = Callable[..., Report]


def column(rows: list[Row], name: str) -> list[float]:
    return [float(row[name]) for row in rows]
