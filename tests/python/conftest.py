"""What the Python checks share: the binary under test, and a strict offline browser."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from open_report import Open, Report
from playwright.sync_api import Browser, ConsoleMessage, Page, Route, sync_playwright

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def binary() -> Path:
    """The program that the environment variable ZOMBIE_SWEEP names."""
    path = shutil.which(os.environ.get("ZOMBIE_SWEEP", ""))
    if path is None:
        pytest.fail("set ZOMBIE_SWEEP to the binary, such as target/debug/zombie-sweep")
    return Path(path).resolve()


@pytest.fixture
def zombie_sweep(binary: Path, tmp_path: Path) -> Callable[..., str]:
    """Runs the program in `tmp_path`, expects success, and returns its standard output."""

    def run(*args: object) -> str:
        command = [str(part) for part in (binary, *args)]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    """The system's Chromium, headless."""
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.fail(f"none of {', '.join(CHROMIUM_NAMES)} is on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    """A tab that fails the test on a script error, a console error or a network request."""
    problems: list[str] = []

    def on_console(message: ConsoleMessage) -> None:
        if message.type == "error":
            problems.append(f"console: {message.text}")

    def on_request(route: Route) -> None:
        problems.append(f"network: {route.request.url}")
        route.abort()

    context = browser.new_context(viewport={"width": 1200, "height": 800})
    context.route(lambda url: not url.startswith("file:"), on_request)
    tab = context.new_page()
    tab.on("console", on_console)
    tab.on("pageerror", lambda error: problems.append(f"script: {error}"))
    yield tab
    context.close()
    assert problems == []


@pytest.fixture
def report(zombie_sweep: Callable[..., str], page: Page, tmp_path: Path) -> Open:
    """Runs a command into the folder `out`, and opens its report."""

    def make(command: str, *more: object) -> Report:
        zombie_sweep(*command.split(), *more, "-o", "out")
        return Report(page, tmp_path / "out")

    return make
