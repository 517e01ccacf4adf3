"""Opens reports in Chromium, and uses them as a reader does: on a phone, by key, and to save."""

import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import pytest
from open_report import FIGURES, NAMES, OUTCOMES, SCENARIOS, WINS, Open, Report, column
from playwright.sync_api import Browser, Page

CONFIGS = Path(__file__).parents[2] / "configs"
# These play fewer or smaller games here than their configs ask for.
SMALLER = {
    "readings": "--turns 300 --runs 3",
    "robustness": "--turns 300 --runs 3",
    "scaling": "--map-size 10,20 --turns 300 --runs 3",
}
PHONE = {"width": 390, "height": 700}


@pytest.mark.parametrize(
    "config",
    sorted(path.stem for path in CONFIGS.glob("*.toml") if path.stem != "atlas"),
)
def test_every_example_is_drawn_and_fits_a_phone(report: Open, page: Page, config: str) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    shown = report(f"run {SMALLER.get(config, '--runs 10')}", CONFIGS / f"{config}.toml")
    assert page.locator(".plot .cartesianlayer").count() == page.locator("figure").count() >= 2
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert 1 <= len(page.inner_text("#finding").split(". ")) <= 3
    assert all(shown.traces(name) or shown.traces(f"{name}_mean") for name in FIGURES)
    titles = page.locator("figcaption h3").all_inner_texts()
    assert len(set(titles)) == len(titles)
    assert_no_axis_title_is_cut_off(page)


def assert_no_axis_title_is_cut_off(page: Page) -> None:
    for plot in page.locator(".plot").all():
        frame = plot.bounding_box()
        for title in plot.locator(".xtitle, .ytitle").all():
            box = title.bounding_box()
            for start, size in (("x", "width"), ("y", "height")):
                before = box[start] - frame[start]
                assert -1 <= before <= frame[size] - box[size] + 1, title.text_content()


def test_the_title_of_a_log_axis_fits(report: Open, page: Page) -> None:
    assert report("run -x 10,20,60 -y 0 -z 1 -t 100000 --runs 1000").traces("rare_failures")
    assert_no_axis_title_is_cut_off(page)


@pytest.mark.parametrize("rules", ["statement", "statement,pursuit"])
def test_an_outcome_is_written_over_its_own_bar(report: Open, page: Page, rules: str) -> None:
    report(f"run -x 8 -y 150 -z 4 -t 400 --runs 50 --rules {rules}")
    middles = "parts => parts.map(p => p.getBoundingClientRect()).map(r => r.x + r.width / 2)"
    bars, labels = (
        page.locator(".plot").first.locator(parts).evaluate_all(middles)
        for parts in (".bars .point path", ".textpoint text")
    )
    assert len(bars) == len(OUTCOMES) * len(rules.split(","))
    assert bars == pytest.approx(labels, abs=2)


def text_of(svg: bytes) -> str:
    return " ".join(ElementTree.fromstring(svg).itertext())


def test_a_saved_figure_stands_alone(report: Open, page: Page) -> None:
    title = "<b>Tom's</b> town &amp; more"
    flags = "-x 10 -y 100 -z 1-5 -t 30,500 --rules statement,pursuit --runs 20"
    shown = report(f"run {flags}", f"--title={title}")
    name, svg = shown.save(0)
    phrases = ["Win chance", title, "500 turns", "20×20 map", "10 zombies", "100 victims"]
    phrases += ["20 games a point", "Bands are 95% intervals", "pursuit rules", "Hunters at the"]
    assert [phrase for phrase in phrases if phrase not in text_of(svg)] == []
    assert "middle 90% of games" in text_of(shown.save(3)[1])
    assert shown.save(0, "PNG")[1].startswith(b"\x89PNG")

    names = [name, shown.save(1)[0], shown.save(2)[0]]
    page.set_viewport_size({"width": 400, "height": 700})
    shown.choose("30 turns")
    name, narrow = shown.save(0)
    assert "30 turns" in text_of(narrow) and len({name, *names}) == 4
    sizes = [
        [ElementTree.fromstring(it).get(k) for k in ("width", "height")] for it in (svg, narrow)
    ]
    assert sizes[0] == sizes[1]


def test_a_tap_shows_its_point_and_leaves_the_axes(
    zombie_sweep: Callable[..., str], browser: Browser, tmp_path: Path
) -> None:
    flags = "-x 10 -y 100 -z 0-20 -t 500 --runs 20"
    zombie_sweep("run", *flags.split(), "-o", "out")
    phone = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**phone) as context:
        shown = Report(context.new_page(), tmp_path / "out")
        button = shown.page.locator("figure button").first.bounding_box()
        assert min(button["width"], button["height"]) >= 44
        before = [shown.axis(name) for name in "xy"]
        marker = shown.page.locator(".plot .point").nth(1)
        marker.scroll_into_view_if_needed()
        box = marker.bounding_box()
        shown.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        title = shown.page.wait_for_selector(".hoverlayer .legendtitletext")
        assert title.text_content() == "1"
        # Nothing announces that a double click has not come.
        shown.page.wait_for_timeout(500)
        assert [shown.axis(name) for name in "xy"] == before


def test_after_back_the_selector_and_the_figures_agree(report: Open, page: Page) -> None:
    shown = report("run -x 10 -y 100 -z 0-12:2 -t 30,500 --rules statement,pursuit --runs 30")
    shown.choose("30 turns")
    page.goto((shown.folder / "manifest.json").as_uri())
    page.go_back()
    page.wait_for_selector("body[data-drawn]")
    assert page.locator("#slice option:checked").inner_text() == "30 turns"
    assert page.inner_text("#finding").startswith("Within 30 turns")
    assert shown.traces(WINS)[0]["y"] == column(shown.rows(rules="statement", turns=30), WINS)


def test_on_a_phone_the_parameters_of_a_row_stay_in_view(report: Open, page: Page) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    report("run -x 10 -y 50,100 -z 0-2 -t 30 --runs 3")
    cells = page.locator("#summary tbody tr").first.locator("th, td").all()[:3]
    before = [cell.bounding_box()["x"] for cell in cells]
    page.locator("#summary .scroll").evaluate("table => table.scrollLeft = 200")
    moved = [round(x - cell.bounding_box()["x"]) for x, cell in zip(before, cells, strict=True)]
    assert moved == [0, 0, 200]


def test_a_swiped_table_keeps_each_pinned_value_under_its_own_heading(
    report: Open, page: Page
) -> None:
    page.set_viewport_size(PHONE)
    keys = "-x 1-9 -y 1-9 -z 1-9 -t 9 --kill-chance 0-1:0.1 --bite-chance 0-1:0.1 --obstacles 0-9"
    report(f"run {keys} --kill-limit 1-8 --sample 9 --runs 1")
    table = page.locator("#summary .scroll")
    table.scroll_into_view_if_needed()
    is_on_top = """cell => {
        const box = cell.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === cell;
    }"""
    pinned = table.locator("tbody tr").first.locator(".pinned").all()
    assert 0 < len(pinned) < table.locator("tbody tr").first.locator("th").count()
    for distance in (60, 150, 260):
        table.evaluate(f"table => table.scrollLeft = {distance}")
        assert all(
            cell.evaluate(is_on_top) for cell in pinned + table.locator("thead .pinned").all()
        )


def test_eight_curves_leave_every_plot_its_height(report: Open, page: Page) -> None:
    report("run -x 5 -y 30 -z 1-6 -t 50 --map-size 8 --kill-limit 1-8 --runs 3")
    for viewport in ({"width": 1200, "height": 800}, PHONE):
        page.set_viewport_size(viewport)
        page.reload()
        page.wait_for_selector("body[data-drawn]")
        heights = "areas => areas.map(area => area.getBoundingClientRect().height)"
        assert min(page.locator(".nsewdrag").evaluate_all(heights)) > 180
        counter = page.locator("figure", has=page.get_by_role("heading", name="Single kills"))
        assert counter.locator(".legendtext").count() == 8


def test_a_saved_figure_of_a_sample_fits_its_title_and_says_what_varies(
    report: Open, page: Page
) -> None:
    shown = report("run -x 1-9 -y 9 -z 1-9 -t 9 --sample 9 --runs 1", f"--title={'WM' * 45}")
    _, svg = shown.save(0)
    assert "The other parameters vary" in text_of(svg)
    alone = page.context.new_page()
    alone.set_content(svg.decode())
    ends = "texts => texts.map(text => text.getBoundingClientRect().right)"
    frame = alone.locator("svg").bounding_box()
    assert max(alone.locator("text").evaluate_all(ends)) <= frame["x"] + frame["width"]


def test_a_warning_shows_its_command_as_code(report: Open, page: Page) -> None:
    report("run -x 5 -y 40 -z 3 -t 5 --runs 5")
    assert "`" not in page.inner_text("#warnings")
    assert "--turns" in page.inner_text("#warnings code")


def test_the_focus_is_never_under_the_selector(report: Open, page: Page) -> None:
    report("run -x 5 -y 30 -z 1-5 -t 9,99 --rules statement,pursuit --map-size 8 --runs 3")
    buttons = page.locator("figure button")
    buttons.last.focus()
    for _ in range(buttons.count() - 1):
        page.keyboard.press("Shift+Tab")
        selector = page.locator("#selector").bounding_box()
        assert page.locator(":focus").bounding_box()["y"] >= selector["y"] + selector["height"]


def test_reload_and_back_keep_the_readers_place(report: Open, page: Page) -> None:
    shown = report("run -x 5 -y 30 -z 1-5 -t 99 --map-size 8 --runs 3")
    page.evaluate("scrollTo(0, 900)")
    page.wait_for_function("history.state?.scrollY === 900")
    page.reload()
    page.wait_for_selector("body[data-drawn]")
    assert page.evaluate("scrollY") == 900
    page.goto((shown.folder / "manifest.json").as_uri())
    page.go_back()
    page.wait_for_selector("body[data-drawn]")
    assert page.evaluate("scrollY") == 900


def test_names_stay_text_in_legends_tables_and_saved_figures(
    report: Open, page: Page, tmp_path: Path
) -> None:
    (tmp_path / "c.toml").write_text(SCENARIOS, encoding="utf-8")
    shown = report("run c.toml -z 0-6:2 --runs 30")
    assert page.locator(".plot").nth(2).locator(".legendtext").all_text_contents() == NAMES
    assert [row[0] for row in shown.table("#changes")] == NAMES
    assert [row[0] for row in shown.table()][::4] == NAMES
    assert all(name in text_of(shown.save(2)[1]) for name in NAMES)
    assert page.locator("i").count() == 0


def test_a_title_stays_text_in_the_page_and_in_the_command(
    report: Open, page: Page, binary: Path, tmp_path: Path
) -> None:
    title = '-</title></script><!-- <b>Tom\'s</b> &amp; {figures} "$HOME" `pwd` \\ é'
    shown = report("run -x 1 -y 1 -z 1 -t 5 --runs 3", f"--title={title}")
    assert (page.title(), page.text_content("h1")) == (title, title)
    assert page.locator("b").count() == 0

    command = page.locator("#commands code").first.text_content()
    again = command.replace("zombie-sweep", shlex.quote(str(binary)), 1)
    subprocess.run(["sh", "-c", f"{again} -q -o again"], cwd=tmp_path, check=True)
    page_again = tmp_path / "again" / "report.html"
    assert page_again.read_bytes() == (shown.folder / "report.html").read_bytes()
