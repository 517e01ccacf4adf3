"""`compare`, against SciPy working from the runs themselves."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

OUTCOMES = ["humans_win", "zombies_win", "undecided"]
OTHERS = ["hunters", "turns"]


def of_shares(point, baseline):
    ends = [
        stats.binomtest(int(s.sum()), len(s)).proportion_ci(method="wilson")
        for s in (point, baseline)
    ]
    one, other = point.mean(), baseline.mean()
    low = one - other - np.hypot(one - ends[0].low, ends[1].high - other)
    high = one - other + np.hypot(ends[0].high - one, other - ends[1].low)
    counts = np.array([[s.sum(), (~s).sum()] for s in (point, baseline)])
    varies = counts.sum(axis=0).all()
    p_value = stats.chi2_contingency(counts, correction=False).pvalue if varies else np.nan
    return one - other, low, high, p_value


def of_means(point, baseline):
    difference = point.mean() - baseline.mean()
    if point.nunique() == baseline.nunique() == 1:
        return difference, difference, difference, np.nan
    welch = stats.ttest_ind(point, baseline, equal_var=False)
    return difference, *welch.confidence_interval(), welch.pvalue


def holm(p_values):
    ordered = p_values.dropna().sort_values()
    return (ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1)


@pytest.mark.filterwarnings("ignore:Precision loss")
@pytest.mark.parametrize("runs", ["--runs=4", "--runs=900", "--margin=0.04"])
def test_every_column_is_scipys(zombie_sweep, tmp_path, runs):
    plan = "-x 5 -y 30 -z 0-8:2 -t 5,200 --map-size 8 --rules statement,one-try,pursuit --peak"
    zombie_sweep("run", *plan.split(), runs, "-o", "r", "--no-report")
    printed = zombie_sweep("compare", "r", "--by", "rules", "--baseline", "one-try", "--stdout")
    found = pd.read_csv(io.StringIO(printed))
    games = dict(list(pd.read_csv(tmp_path / "r/runs.csv").groupby(["rules", *OTHERS])))

    def expect(row):
        pair = [games[rules, row.hunters, row.turns] for rules in (row.rules, "one-try")]
        if row.metric in OUTCOMES:
            return of_shares(*(side.outcome == row.metric for side in pair))
        return of_means(*(side[row.metric] for side in pair))

    columns = ["difference", "ci_low", "ci_high", "p_value"]
    expected = pd.DataFrame(map(expect, found.itertuples()), columns=columns)
    expected["p_adjusted"] = pd.concat(holm(p) for _, p in expected.p_value.groupby(found.metric))

    assert len(found) == 2 * 5 * 2 * 14
    assert set(found.baseline) == {"one-try"}
    # The summary keeps 10 digits, and a p-value far out in the tail magnifies their error.
    np.testing.assert_allclose(found[columns[:3]], expected[columns[:3]], rtol=1e-8, atol=1e-7)
    for column in ["p_value", "p_adjusted"]:
        np.testing.assert_allclose(found[column], expected[column], rtol=1e-5, atol=1e-300)
