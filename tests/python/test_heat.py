"""The page of heat maps, read in a browser."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

Run = Callable[..., str]

YARD = "zz..#..\nz...#.v\n......v\n..#.vvv\nh.#....\n"
CONFIG = """
map = "yard.txt"
zombies = 3
victims = 4
hunters = 1
turns = 30
runs = 40
[scenarios.007]
[scenarios.'a, "b" <i>']
kill_chance = 0.5
"""
MEASURES = [
    "zombies_killed_mean",
    "humans_bitten_mean",
    "zombies_share",
    "victims_share",
    "hunters_share",
]
WALL = [0x5B, 0x62, 0x70]
PIXELS = """canvas => {
  const bytes = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  const pixel = (_, cell) => [...bytes.slice(4 * cell, 4 * cell + 3)];
  return Array.from({ length: bytes.length / 4 }, pixel);
}"""


@pytest.fixture
def cells(page: Page, zombie_sweep: Run, tmp_path: Path) -> list[dict[str, str]]:
    """Opens the page of two scenarios in a yard, and returns the rows of their table."""
    (tmp_path / "yard.txt").write_text(YARD)
    (tmp_path / "town.toml").write_text(CONFIG)
    zombie_sweep("heat", "town.toml", "-o", "heat.html")
    page.goto((tmp_path / "heat.html").as_uri())
    return list(csv.DictReader(io.StringIO(zombie_sweep("heat", "town.toml", "--stdout"))))


def test_each_pixel_is_as_dark_as_its_cell_on_a_scale_that_the_points_share(
    page: Page, cells: list[dict[str, str]]
) -> None:
    for index, measure in enumerate(MEASURES):
        # Of the two rows of walls that fill out the square, one is drawn.
        values = [cell[measure] for cell in cells if cell["row"] != "7"]
        canvases = [
            section.locator("canvas").nth(index) for section in page.locator("section").all()
        ]
        pixels = [pixel for canvas in canvases for pixel in canvas.evaluate(PIXELS)]
        assert [pixel == WALL for pixel in pixels] == [value == "" for value in values]

        open_cells = [(float(v), 765 - sum(p)) for v, p in zip(values, pixels, strict=True) if v]
        top, darkest = max(open_cells)
        assert top > 0
        for value, darkness in open_cells:
            assert darkness == pytest.approx(darkest * value / top, abs=2)


def test_pointing_at_a_cell_gives_its_place_and_its_value(
    page: Page, cells: list[dict[str, str]]
) -> None:
    figure = page.locator("figure").nth(MEASURES.index("victims_share"))
    box = figure.locator("canvas").bounding_box()
    assert box is not None
    side = box["width"] / 7
    share = float(cells[3 * 7 + 6]["victims_share"])
    assert share > 0
    for row, column, value in [(4, 7, f"{100 * share:.3g}%"), (1, 5, "wall")]:
        page.mouse.move(box["x"] + (column - 0.5) * side, box["y"] + (row - 0.5) * side)
        expect(figure.locator("output")).to_have_text(f"Row {row}, column {column}: {value}")


@pytest.mark.usefixtures("cells")
def test_names_stay_text_and_the_page_fits_a_phone(page: Page) -> None:
    expect(page.locator("h2")).to_have_text(
        ["Scenario 007, kill chance 1", 'Scenario a, "b" <i>, kill chance 0.5']
    )
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
