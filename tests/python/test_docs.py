"""The commands that the docs show must run, and their links must lead somewhere."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def commands(page):
    """A page's `sh` blocks. Those with cargo are the README's two, which CI runs itself."""
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [block for block in blocks if not block.startswith("cargo ")]


def table(page, heading):
    """The cells of the first table under a heading, less its header."""
    section = (ROOT / page).read_text().split(f"# {heading}\n")[1]
    lines = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[0].splitlines()[2:]
    assert lines
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_of_a_page_run_in_order(page, binary, tmp_path):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    env = {**os.environ, "PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"}
    script = ["bash", "-euo", "pipefail", "-c", "".join(commands(page))]
    done = subprocess.run(
        script,
        cwd=tmp_path,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    if page.name == "tutorial.md":
        outputs = re.findall(r"^```text\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
        assert outputs
        for output in outputs:
            assert output in done.stdout
    if page.name == "model.md":
        for scenario, _, hunters in table("docs/model.md", "How much each reading matters"):
            assert re.search(rf"^{scenario} .* {re.escape(hunters)}", done.stdout, re.MULTILINE)


def test_each_question_of_the_readme_has_a_command_that_runs(zombie_sweep, tmp_path):
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    games = "run -x 20 -y 200 -z 20 -t 5 --runs 30 --stdout runs"
    (tmp_path / "games.csv").write_text(zombie_sweep(*games.split()))
    (tmp_path / "town.txt").write_text("zzz..#vvvv\nzzz....vvv\n" * 3)
    for _, answer in table("README.md", "zombie-sweep"):
        assert zombie_sweep(*re.findall(r"`zombie-sweep (.*?)`", answer)[0].split())


def test_the_readme_lists_every_page():
    listed = [re.findall(r"\((.*)\)", page)[0] for page, _ in table("README.md", "Manual")]
    assert sorted(ROOT / page for page in listed) == sorted(ROOT.glob("docs/*.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{target}#{anchor}"


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        (
            "bash",
            (
                "source ./script; COMP_WORDS=(zombie-sweep run --summ); COMP_CWORD=2\n"
                "$(complete -p zombie-sweep | sed -E 's/.*-F ([^ ]+).*/\\1/') zombie-sweep --summ run\n"
                'echo "${COMPREPLY[@]}"'
            ),
        ),
        (
            "zsh",
            "autoload -U compinit; compinit -u -D; source ./script; functions $_comps[zombie-sweep]",
        ),
        ("fish", "source ./script; complete -C 'zombie-sweep run --summ'"),
    ],
)
def test_a_shell_loads_its_completions(shell, script, zombie_sweep, tmp_path):
    (tmp_path / "script").write_text(zombie_sweep("completions", shell))
    assert "--summary-only" in subprocess.check_output(
        [shell, "-c", script], cwd=tmp_path, text=True
    )
