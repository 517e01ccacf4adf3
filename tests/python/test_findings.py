"""Reads the findings of seeded random plans, and checks every number in them against the CSV files.

Each kind of claim has a pattern and a check. A number that no pattern takes fails the test.
"""

import json
import random
import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

TOWN = {"map_size": "7", "zombies": "6", "victims": "18", "hunters": "2", "turns": "60"}
# The columns along the axes, the last being that of the curves, and the keys that sweep them.
SHAPES = [
    ([], {}),
    (["hunters"], {"hunters": "0-9"}),
    (["zombies"], {"zombies": "1-21:2"}),
    (["bite_chance"], {"bite_chance": "0-1:0.1", "hunters": "1"}),
    (["density"], {"hunters": "0%-20%:2%", "map_size": "7,10"}),
    (["turns"], {"turns": "0-25"}),
    (["turns"], {"turns": "0-90:10", "peak": None}),
    (["zombies", "hunters"], {"zombies": "2-20:6", "hunters": "0-6"}),
    (["zombies", "hunters"], {"zombies": "1-4", "hunters": "7-10"}),
    (["zombies", "hunters"], {"zombies": "1-20", "hunters": "0-6", "sample": "80"}),
]
SETTINGS = {
    "rules": "statement,pursuit,original",
    "edges": "walls,wrap",
    "kill_limit": "1,2,3",
    "kill_chance": "0.7,1",
    "turns": "8,60",
}
# More changes than a sentence names, which the random plans seldom have.
MANY_CHANGES = (
    "-x 6 -y 9 -z 2 -t 60 --map-size 7 --rules statement,one-try,pursuit --kill-limit 1-4 --runs 1"
)
DEFAULTS = {"rules": "statement", "edges": "walls", "kill_limit": 2, "kill_chance": 1}

PHRASES = {
    "rules": r"under the (\S+) rules",
    "map_size": r"on the (\d+)×\d+ map",
    "edges": r"with edges: (\w+)",
    "kill_limit": r"with a kill limit of (\d)",
    "kill_chance": r"with a kill chance of (\d(?:\.\d+)?)",
    "bite_chance": r"with a bite chance of (\d(?:\.\d+)?)",
    "density": r"with hunters on (\d+)% of cells",
    "zombies": r"with (\d+) zombies?",
    "hunters": r"with (\d+) hunters?",
    "turns": r"within (\d+) turns?",
}
PHRASE = "|".join(re.sub(r"\((?!\?)", "(?:", pattern) for pattern in PHRASES.values())
NUMBER = r"[+-]?\d[\d,]*(?:\.\d+)?"
SHARE = rf"({NUMBER})%(?: \(95% interval ({NUMBER})% to ({NUMBER})%\))?"
ESTIMATE = rf"({NUMBER})(?: percentage points)? \((?:95% interval )?({NUMBER}) to ({NUMBER})\)"
REACH = (
    rf"((?:{PHRASE}) or \w+|at (?:all|none of|\d+ of the \d+) [a-z ]+ tried)"
    r"(?: \(too close to call (?:at|from) ([\d.]+)%?(?: to ([\d.]+)%?)?\))?"
)
FIGURES = ["single_kills", "double_kills", "zombies_killed", "victims_bitten", "hunters_bitten"]
WINS = ["humans_win_share", "humans_win_ci_low", "humans_win_ci_high"]


def setting(phrase: str) -> dict[str, object]:
    [(column, value)] = [
        (column, found[1])
        for column, pattern in PHRASES.items()
        if (found := re.match(pattern, phrase))
    ]
    return {column: value if value[0].isalpha() else float(value)}


def assert_rounds_to(texts: tuple[str, ...], values: list[float], scale: float = 1) -> None:
    """Each text is its value to the last digit shown, and is 0 only if the value is."""
    for text, value in zip(texts, values, strict=True):
        if text is not None:
            shown, half_digit = (
                float(text.replace(",", "")),
                0.5 / 10 ** len(text.partition(".")[2]),
            )
            assert abs(shown - scale * value) <= half_digit + 1e-7, (text, value)
            assert shown != 0 or abs(value) < 1e-9, (text, value)


Check = Callable[..., None]
CLAIMS: dict[Check, str] = {}


def claim(pattern: str) -> Callable[[Check], Check]:
    """Marks a check, which gets the pattern's groups. Patterns are tried in order."""

    def register(check: Check) -> Check:
        CLAIMS[check] = pattern
        return check

    return register


class Reader:
    """Checks one finding, in lower case."""

    def __init__(self, summary: pd.DataFrame, axes: list[str], finding: str) -> None:
        self.summary, self.axes, self.sentence = summary, axes, ""
        opening = re.match(rf"(?:(?:{PHRASE}|with the [a-z ]+ defaults)(?:, | and ))*", finding)[0]
        self.context: dict[str, object] = {}
        if "defaults" in opening:
            self.context = {key: DEFAULTS[key] for key in DEFAULTS if key in summary}
        for phrase in re.findall(PHRASE, opening):
            self.context |= setting(phrase)
        self.text = finding.removeprefix(opening)

    def rows(self, phrase: str | None = None) -> pd.DataFrame:
        rows = self.summary
        for column, value in (self.context | (setting(phrase) if phrase else {})).items():
            rows = rows[rows[column] == value]
        assert len(rows) > 0
        return rows.sort_values(self.axes) if self.axes else rows

    def read(self) -> set[Check]:
        """Returns the kinds of claim that it checked."""
        checked = set()
        for sentence in self.text.split(". "):
            self.sentence = sentence
            # The positions along a density have a sign that would pass for a share's.
            left = (
                re.sub(r"%(?! (interval|of))", "", sentence) if "tipping" in sentence else sentence
            )
            for check, pattern in CLAIMS.items():
                for found in re.finditer(pattern, left):
                    check(self, *found.groups())
                    checked.add(check)
                left = re.sub(pattern, "…", left)
            assert not re.search(r"\d", left), f"unchecked: {left}"
        return checked

    @claim(rf"relative to the games ({PHRASE})")
    def check_baseline(self, phrase: str) -> None:
        self.context |= setting(phrase)

    @claim(rf"moves from {ESTIMATE} to")
    def check_own_tipping_point(self, *texts: str) -> None:
        self.assert_tipping_point(texts, self.rows())

    @claim(rf"(?<![\d.%]){ESTIMATE} ({PHRASE})")
    def check_change(self, value: str, low: str, high: str, phrase: str) -> None:
        if "tipping point" in self.sentence:
            return self.assert_tipping_point((value, low, high), self.rows(phrase))
        pairs = self.rows(phrase).merge(self.rows(), on=self.axes or ["runs"], suffixes=("", "0"))
        pairs = pairs.tail(1) if self.axes == ["turns"] else pairs
        (share, below, above), (share0, below0, above0) = (
            [pairs[column + side] for column in WINS] for side in ("", "0")
        )
        difference = (share - share0).mean()
        down = np.sqrt(((share - below) ** 2 + (above0 - share0) ** 2).sum()) / len(pairs)
        up = np.sqrt(((above - share) ** 2 + (share0 - below0) ** 2).sum()) / len(pairs)
        assert_rounds_to((value, low, high), [difference, difference - down, difference + up], 100)
        assert ("cannot tell" in self.sentence) == (-up <= difference <= down)

    def assert_tipping_point(self, texts: tuple[str, ...], rows: pd.DataFrame) -> None:
        def crossings(column: str) -> list[tuple[float, float, float]]:
            """Each with the two values tried that it lies between."""
            points = pairwise(zip(rows[self.axes[0]], rows[column] - 0.5, strict=True))
            steps = [(x, y, u, v) for (x, y), (u, v) in points if (y < 0) != (v < 0)]
            return [(x + (u - x) * y / (y - v), x, u) for x, y, u, v in steps]

        rises = rows[WINS[0]].iloc[0] < 0.5
        every = [at for column in WINS for crossing in crossings(column) for at in crossing]
        assert_rounds_to(texts, [crossings(WINS[0])[-1 if rises else 0][0], min(every), max(every)])

    @claim(r"likewise in \d+ smaller cases?")
    def check_more_cases(self) -> None:
        assert len(re.findall(PHRASE, self.sentence)) >= 4

    @claim(rf"at least (half|95%) of the games {REACH}")
    def check_reach(self, target: str, *reach: str) -> None:
        self.assert_reach(self.rows(), 0.5 if target == "half" else 0.95, *reach)

    @claim(rf"({PHRASE})(?: they do so|,) {REACH}")
    def check_further_reach(self, phrase: str, *reach: str) -> None:
        self.assert_reach(self.rows(phrase), 0.5, *reach)

    def assert_reach(self, rows: pd.DataFrame, target: float, where: str, *close: str) -> None:
        along, met = rows[self.axes[-1]], rows[WINS[0]] >= target
        assert along.is_unique
        if where.startswith("at "):
            count = {"all": len(rows), "none": 0}.get(where.split()[1])
            counts = [int(number) for number in re.findall(r"\d+", where)] or [count, len(rows)]
            assert counts == [met.sum(), len(rows)]
        else:
            edge, beyond = setting(where)[self.axes[-1]], 1 if where.endswith("more") else -1
            inside = beyond * (along - edge) >= 0
            assert met[inside].all() and not met[~inside].iloc[::beyond].iloc[-1]
        doubtful = list(along[(rows[WINS[1]] <= target) & (target <= rows[WINS[2]])])
        assert {float(end) for end in close if end} == {*doubtful[:1], *doubtful[-1:]}

    @claim(rf"(\d+) of (\d+) points?(?: \((\d+) too close to call\))?(?: ({PHRASE}))?")
    def check_points_won(self, won: str, count: str, close: str, phrase: str) -> None:
        share, low, high = (self.rows(phrase)[column] for column in WINS)
        expected = [(share >= 0.5).sum(), len(share), ((low <= 0.5) & (high >= 0.5)).sum()]
        assert [int(won), int(count), int(close or 0)] == expected

    @claim(
        rf"(?:by turn (\d+), )?humans win ({NUMBER}) of ({NUMBER}) games?, "
        rf"or {SHARE}, and zombies ({NUMBER})%(?:; ({NUMBER})%)?"
    )
    def check_outcomes(self, turn: str, won: str, games: str, *shares: str) -> None:
        row = self.rows().iloc[-1]
        assert_rounds_to((turn, won, games), [row.turns, row.humans_win_runs, row.runs])
        assert_rounds_to(shares, [*row[WINS], row.zombies_win_share, row.undecided_share], 100)
        assert (shares[-1] is None) == (row.undecided_runs == 0)

    @claim(rf"at most ({NUMBER})% ({PHRASE})")
    def check_highest(self, share: str, phrase: str) -> None:
        assert_rounds_to((share,), [self.rows(phrase)[WINS[0]].max()], 100)

    @claim(rf"{SHARE}(?: by turn (\d+))? ({PHRASE})")
    def check_share(self, share: str, low: str, high: str, turn: str, phrase: str) -> None:
        rows = self.rows(phrase)
        [(_, row)] = (rows[rows.turns == int(turn)] if turn else rows).iterrows()
        assert_rounds_to((share, low, high), list(row[WINS]), 100)

    @claim(rf"is {SHARE} at all (?:the|(\d+) points)")
    def check_constant_share(self, share: str, low: str, high: str, count: str) -> None:
        assert count is None or int(count) == len(self.rows())
        for _, row in self.rows().iterrows():
            assert_rounds_to((share, low, high), list(row[WINS]), 100)

    @claim(rf"ranges from ({NUMBER})% to ({NUMBER})% over (\d+) points?")
    def check_range(self, least: str, most: str, count: str) -> None:
        shares = self.rows()[WINS[0]]
        assert_rounds_to((least, most), [shares.min(), shares.max()], 100)
        assert int(count) == len(shares)

    @claim(rf"most closely with the numbers of (\w+) \(r = ({NUMBER})\)")
    def check_correlation(self, name: str, r: str) -> None:
        correlations = self.rows()[self.axes].corrwith(self.rows()[WINS[0]])
        assert name == correlations.abs().idxmax()
        assert_rounds_to((r,), [correlations[name]])

    @claim(rf"(?:up to turn (\d+)|of the (\d+) turns looked at), [a-z ]+ turn (\d+), at ({NUMBER})")
    def check_mean_peak(self, last: str, count: str, turn: str, zombies: str) -> None:
        rows = self.rows()
        peak = rows.loc[rows.zombies_left_mean.idxmax()]
        assert_rounds_to((count, turn, zombies), [len(rows), peak.turns, peak.zombies_left_mean])
        assert last is None or list(rows.turns) == list(range(int(last) + 1))

    @claim(rf"own peak is ({NUMBER}) zombies, at turn ({NUMBER})")
    def check_own_peak(self, *texts: str) -> None:
        assert_rounds_to(texts, list(self.rows().iloc[-1][["peak_zombies_mean", "peak_turn_mean"]]))

    @claim(rf"(?:lasts (\d+) turns?|outlast turn (\d+)), and on average ({NUMBER})% of the victims")
    def check_toll(self, median: str, limit: str, bitten: str) -> None:
        [(_, row)] = self.rows().iterrows()
        assert (limit is not None) == (row.undecided_share >= 0.5)
        assert_rounds_to((median, limit), [row.turns_played_median, row.turns])
        assert_rounds_to((bitten,), [row.victims_bitten_mean / row.victims], 100)

    @claim(r"too few to be sure: with (\d+) games? at a point, a 95% interval is up to (\d+)")
    def check_too_few(self, games: str, width: str) -> None:
        rows = self.summary[self.summary.runs == int(games)]
        widths = 100 * (rows[WINS[2]] - rows[WINS[1]])
        assert (abs(widths - int(width)) <= 0.5).any() and int(width) >= 20


def random_plan(seed: int) -> tuple[list[str], list[str]]:
    """Its axes and its flags."""
    chooser = random.Random(seed)
    axes, keys = SHAPES[seed % len(SHAPES)]
    # A sample would scatter an assumption instead of setting it apart.
    names = ["turns"] if "sample" in keys else [name for name in SETTINGS if name not in keys]
    names = chooser.sample(names, chooser.randint(0, min(3, len(names))))
    keys = TOWN | {"victims": str(chooser.choice([4, 12, 18]))} | keys
    keys |= {name: SETTINGS[name] for name in names} | {"runs": str(chooser.choice([3, 40, 300]))}
    flags = [(f"--{key.replace('_', '-')}", value) for key, value in keys.items()]
    return axes, [word for flag in flags for word in flag if word]


def assert_table_has_the_five_figures(printed: str, summary: pd.DataFrame) -> None:
    lines = printed.splitlines()
    start = next(index for index, line in enumerate(lines) if "interval" in line)
    end = next(index for index, line in enumerate(lines) if "columns are means" in line)
    # Columns are flush right, so the words of a heading end where its cells do.
    above = {word.end(): word[0] + "_" for word in re.finditer(r"\S+", lines[start - 1])}
    names = [above.get(word.end(), "") + word[0] for word in re.finditer(r"\S+", lines[start])]
    swept = names[: names.index("humans_win")]
    assert len(swept) > 2 or max(map(len, lines)) <= 100
    for line in lines[start + 1 : end]:
        cells, rows = dict(zip(names, line.split(), strict=True)), summary
        for name, cell in ((name, cells[name]) for name in swept):
            value = cell if cell[0].isalpha() else float(cell.rstrip("%"))
            rows = rows[rows["density" if "%" in cell else name] == value]
        [(_, row)] = rows.iterrows()
        assert_rounds_to([cells[name] for name in FIGURES], [row[f"{f}_mean"] for f in FIGURES])


def test_every_number_in_a_finding_is_true(
    zombie_sweep: Callable[..., str], tmp_path: Path
) -> None:
    checked = set()
    for seed, (axes, flags) in enumerate(
        [*map(random_plan, range(60)), ([], MANY_CHANGES.split())]
    ):
        printed = zombie_sweep("run", *flags, "--summary-only", "-o", seed)
        summary = pd.read_csv(tmp_path / f"{seed}/summary.csv").copy()
        summary["density"] = (50 * summary.hunters / summary.map_size**2).round() * 2
        page = (tmp_path / f"{seed}/report.html").read_text(encoding="utf-8")
        data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])

        games = summary.drop_duplicates(list(summary.loc[:, :"hunters"])).runs.sum()
        assert re.match(rf"{len(summary):,} points?, {games:,} games? at", printed), flags
        if len(summary) > 1:
            assert_table_has_the_five_figures(printed, summary)
        assert data["slices"][data["opening"]]["finding"] in " ".join(printed.split()), flags
        for finding in (each["finding"] for each in data["slices"]):
            print(*flags, finding, sep=" ")
            checked |= Reader(summary, axes, finding.lower()).read()
            assert "--runs 3 " not in " ".join([*flags, ""]) or "too few" in finding
    assert checked == set(CLAIMS)
