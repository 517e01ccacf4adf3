"""The replay page, clicked through in a browser."""

import html
import json
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

GAME = ["20", "300", "20"]
LETTERS = {
    (245, 65, 61): "Z",
    (76, 141, 255): "V",
    (255, 212, 59): "H",
    (255, 255, 255): "x",
    (107, 114, 128): "#",
    (0, 0, 0): ".",
}
# The colour of each cell, at a fraction of its width and half its height.
SAMPLE = """across => {
  const canvas = document.getElementById("map"), side = canvas.width / 20;
  const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
  return Array.from({ length: 400 }, (_, cell) => {
    const x = Math.floor((cell % 20 + across) * side);
    const y = Math.floor((Math.floor(cell / 20) + 0.5) * side);
    const start = 4 * (y * canvas.width + x);
    return [...pixels.slice(start, start + 3)];
  });
}"""
EVERY_CANVAS_HAS_INK = """() => [...document.querySelectorAll("canvas")].every(canvas =>
  canvas.width > 0 &&
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)
)"""


@pytest.fixture
def open_replay(
    page: Page, zombie_sweep: Callable[..., str], tmp_path: Path
) -> Callable[..., None]:
    """Opens a game's page, which stays still for those who ask for less motion."""

    def open_(*args: object) -> None:
        zombie_sweep("play", *args, "--html", "game.html")
        page.emulate_media(reduced_motion="reduce")
        page.goto((tmp_path / "game.html").as_uri())

    return open_


def drawn(page: Page, across: float) -> str:
    return "".join(LETTERS.get(tuple(c), "?") for c in page.evaluate(SAMPLE, across))


def counters(page: Page) -> dict[str, int]:
    labels, values = (page.locator(tag).all_inner_texts() for tag in ("dt", "dd"))
    names = [label.lower().replace(" ", "_") for label in labels]
    return dict(zip(names, map(int, values), strict=True))


@pytest.mark.parametrize("obstacles", [0, 30])
@pytest.mark.parametrize("rules", ["statement", "one-try", "pursuit", "original"])
def test_the_page_shows_the_very_game_of_the_row(
    page: Page,
    open_replay: Callable[..., None],
    zombie_sweep: Callable[..., str],
    rules: str,
    obstacles: int,
) -> None:
    flags = ["--seed", 7, "--rules", rules, "--obstacles", obstacles]
    open_replay(*GAME, 3, *flags)
    frames = zombie_sweep("play", *GAME, 3, *flags, "--watch").split("\n\n")
    for turn in (0, 1, 3, 2):
        page.get_by_role("slider").fill(str(turn))
        row = json.loads(zombie_sweep("play", *GAME, turn, *flags, "--json"))
        shown = counters(page)
        assert len(shown) == 8
        assert shown == {name: row[name] for name in shown}
        printed = "".join(frames[turn].splitlines()[2:])
        assert printed.count("#") == obstacles
        cells = zip(drawn(page, 0.5), printed, strict=True)
        assert all(ours in (theirs, "x") for ours, theirs in cells)


def test_kills_and_bites_are_marked_where_they_happen(
    page: Page, open_replay: Callable[..., None], zombie_sweep: Callable[..., str]
) -> None:
    # On a full map nobody moves in the first turn, so the two maps show what happened.
    game = [30, 340, 30, 1, "--seed", 1]
    open_replay(*game)
    frames = zombie_sweep("play", *game, "--watch").split("\n\n")[:2]
    before, after = ("".join(frame.splitlines()[2:]) for frame in frames)
    kills = [cell == "." for cell in after]
    bites = [old != new == "Z" for old, new in zip(before, after, strict=True)]
    assert any(kills) and any(bites)
    assert "x" not in drawn(page, 0.5) + drawn(page, 0.12)
    page.get_by_label("Next turn").click()
    assert [cell == "x" for cell in drawn(page, 0.5)] == kills
    assert [cell == "x" for cell in drawn(page, 0.12)] == bites


def test_the_controls_move_through_the_game(page: Page, open_replay: Callable[..., None]) -> None:
    open_replay(*GAME, 400, "--seed", 361)
    turn, plot = page.locator("#turn"), page.locator("#plot")
    expect(page.get_by_label("Previous turn")).to_be_disabled()
    plot_at_start = plot.screenshot()
    page.get_by_label("Next turn").dblclick()
    page.get_by_label("Previous turn").click()
    expect(turn).to_have_text("Turn 1")
    page.keyboard.press("ArrowRight")
    expect(turn).to_have_text("Turn 2")
    page.keyboard.press("End")
    plot.click()
    assert 25 < int(page.get_by_role("slider").input_value()) < 40
    assert plot.screenshot() != plot_at_start
    page.keyboard.press("Home")

    page.get_by_label("Speed").select_option("2")
    page.get_by_role("button", name="Play").click()
    expect(turn).not_to_have_text("Turn 0")
    page.get_by_role("button", name="Pause").click()
    paused_at = turn.inner_text()
    page.get_by_label("Speed").select_option("500")
    page.wait_for_timeout(200)
    expect(turn).to_have_text(paused_at)
    expect(page.locator("#verdict")).to_be_empty()

    page.get_by_role("button", name="Play").click()
    expect(page.locator("#verdict")).to_have_text("Zombies win after 68 turns")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.get_by_role("note")).to_be_hidden()


def test_the_page_starts_playing_by_itself(page: Page, open_replay: Callable[..., None]) -> None:
    open_replay(*GAME, 3, "--seed", 7)
    page.emulate_media(reduced_motion="no-preference")
    page.reload()
    expect(page.locator("#verdict")).to_have_text("Undecided after 3 turns")


def test_the_printed_command_plays_the_same_game(
    page: Page, open_replay: Callable[..., None], zombie_sweep: Callable[..., str]
) -> None:
    open_replay(9, 30, 4, 12, "--map-size", 9, "--rules", "original")
    page.keyboard.press("End")
    row = json.loads(zombie_sweep(*page.locator("code").inner_text().split()[1:], "--json"))
    assert counters(page).items() <= row.items()


def test_a_game_without_a_turn_has_a_page(page: Page, open_replay: Callable[..., None]) -> None:
    open_replay(0, 0, 0, 10)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("#verdict")).to_have_text("Humans win at the start")


def test_a_page_that_is_cut_short_says_so_and_fits_a_phone(
    page: Page, open_replay: Callable[..., None]
) -> None:
    page.set_viewport_size({"width": 320, "height": 640})
    open_replay(1, 1, 0, 800, "--map-size", 256, "--seed", 1)
    page.keyboard.press("End")
    expect(page.get_by_role("note")).to_contain_text("of the 800 turns are shown")
    expect(page.locator("#verdict")).to_have_text("The replay stops here")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_first_turns_look_the_same_however_the_game_goes_on(
    page: Page, open_replay: Callable[..., None]
) -> None:
    boards = []
    for limit in (9, 400):
        open_replay(*GAME, limit, "--seed", 361)
        page.keyboard.press("ArrowRight")
        boards.append(page.locator(".board").screenshot())
    assert boards[0] == boards[1]


def test_space_plays_after_a_click_on_a_step(page: Page, open_replay: Callable[..., None]) -> None:
    open_replay(*GAME, 400, "--seed", 7)
    page.get_by_label("Next turn").click()
    for state in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_text(state)


@pytest.mark.parametrize("size", [(568, 320), (844, 390), (375, 667)])
def test_a_phone_shows_the_map_and_the_controls_together(
    page: Page, open_replay: Callable[..., None], size: tuple[int, int]
) -> None:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    open_replay(*GAME, 400, "--seed", 7)
    for part in ("#map", "#slider", "#play", "#speed", "#turn"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_space_presses_a_step_that_has_the_focus(
    page: Page, open_replay: Callable[..., None]
) -> None:
    open_replay(*GAME, 400, "--seed", 7)
    page.get_by_label("Next turn").focus()
    for turn in (1, 2):
        page.keyboard.press("Space")
        expect(page.locator("#turn")).to_have_text(f"Turn {turn}")
        expect(page.locator("#play")).to_have_text("Play")


def swipe(page: Page, selector: str, right: int, down: int) -> None:
    """Puts a finger on the middle of an element, and moves it by so many pixels."""
    box = page.locator(selector).bounding_box()
    assert box is not None
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for step in range(21):
        finger = {"x": x + right * step / 20, "y": y + down * step / 20}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_seeks_on_the_plot_only_when_it_goes_sideways(
    page: Page, open_replay: Callable[..., None]
) -> None:
    page.set_viewport_size({"width": 390, "height": 844})
    open_replay(*GAME, 400, "--seed", 361)
    page.keyboard.press("End")
    swipe(page, "#plot", right=-60, down=4)
    slider = page.get_by_role("slider")
    expect(slider).to_have_value("17")
    swipe(page, "#plot", right=4, down=-80)
    page.wait_for_function("scrollY > 0")
    expect(slider).to_have_value("17")


def test_the_controls_are_large_enough_for_a_finger(
    page: Page, open_replay: Callable[..., None]
) -> None:
    page.set_viewport_size({"width": 390, "height": 844})
    open_replay(*GAME, 3)
    for control in ("#slider", "#play", "#back", "#forward", "#speed"):
        box = page.locator(control).bounding_box()
        assert box is not None and min(box["width"], box["height"]) >= 44, control


@pytest.mark.parametrize("edges", ["walls", "wrap"])
def test_only_a_torus_has_a_key_for_its_edges(
    page: Page, open_replay: Callable[..., None], edges: str
) -> None:
    open_replay(*GAME, 3, "--edges", edges)
    expect(page.get_by_text("opposite edges are joined")).to_have_count(int(edges == "wrap"))


def test_a_frame_that_is_loaded_out_of_sight_is_drawn_whole(
    page: Page, zombie_sweep: Callable[..., str], tmp_path: Path
) -> None:
    zombie_sweep("play", *GAME, 30, "--seed", 7, "--html", "game.html")
    replay = html.escape((tmp_path / "game.html").read_text(encoding="utf-8"))
    # A notebook gives a cell about this width in a window of 1,200 pixels.
    (tmp_path / "notebook.html").write_text(
        '<div style="height: 5000px"></div><div id="cell" style="content-visibility: auto">'
        f'<iframe sandbox="allow-scripts" width="700" height="760" srcdoc="{replay}"></iframe>'
        "</div>",
        encoding="utf-8",
    )
    page.emulate_media(reduced_motion="reduce")
    page.goto((tmp_path / "notebook.html").as_uri())
    page.locator("#cell").scroll_into_view_if_needed()
    frame = page.frames[1]
    frame.wait_for_function(EVERY_CANVAS_HAS_INK, timeout=10_000)
    bottom = frame.evaluate("document.querySelector('.marks').getBoundingClientRect().bottom")
    assert bottom <= 760


def test_a_drawn_map_is_shown_the_right_way_up(
    page: Page, open_replay: Callable[..., None], tmp_path: Path
) -> None:
    lines = ["Z..#" + "." * 16, "...#...V" + "." * 12, "." * 19 + "H"]
    (tmp_path / "lane.txt").write_text("\n".join(lines))
    open_replay("--map", "lane.txt", "-t", 5)
    assert drawn(page, 0.5) == "".join(lines) + "#" * 17 * 20
    expect(page.locator(".marks")).to_contain_text("wall")
