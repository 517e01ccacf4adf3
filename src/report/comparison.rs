//! A comparison in words: the largest change, and a table of the pairs.

use super::dimension::{Dimension, phrases};
use super::metric::{self, difference_cells, doubt_clauses, gap_clauses};
use super::wording::{TextTable, counted, grouped, listed, paragraph, words};
use crate::analysis::comparison::{Comparison, ListedPair, Verdict};
use crate::analysis::contrast::Contrast;
use crate::model::{Parameter, Point};

/// Three sentences at most.
pub fn finding(comparison: &Comparison, verdict: &Verdict) -> String {
    let by = Dimension::Of(comparison.pairs.baseline.parameter);
    let Some(largest) = verdict.largest else {
        let cases: Vec<_> = verdict.cases.iter().collect();
        return paragraph(&doubt_clauses(verdict.metric, &by.plural(), &cases));
    };
    let mut clauses = largest_change(comparison, &largest).to_vec();
    if comparison.pair_count > 1 {
        let all = counted(comparison.pair_count, "point");
        clauses.push(match verdict.differing_pairs {
            0 => format!("taken one by one, none of the {all} differs beyond chance"),
            some if some == comparison.pair_count => {
                format!("taken one by one, all {all} differ beyond chance")
            }
            1 => format!("taken one by one, 1 of the {all} differs beyond chance"),
            some => {
                format!("taken one by one, {} of the {all} differ beyond chance", grouped(some))
            }
        });
    }
    paragraph(&clauses)
}

fn largest_change(comparison: &Comparison, contrast: &Contrast) -> [String; 2] {
    let pairs = &comparison.pairs;
    let phrases_of = |parameters: &[Parameter], point: &Point| {
        let dimensions: Vec<_> =
            parameters.iter().map(|&parameter| pairs.points.dimension(parameter, point)).collect();
        phrases(&dimensions, point)
    };
    let [point, baseline_point] = contrast.widest_at;
    let mut naming = vec![pairs.baseline.parameter];
    let baseline = phrases_of(&naming, &baseline_point);
    naming.extend(pairs.subdivisions.iter().filter(|&&it| point.get(it) != baseline_point.get(it)));
    let case = phrases_of(&naming, &point);
    let mut others = pairs.others.clone();
    others.retain(|parameter| !pairs.subdivisions.contains(parameter));
    let (gap, place) = match contrast.pairs > 1 && contrast.is_one_way() {
        true => (contrast.average, metric::averaged_over(contrast.metric, contrast.pairs)),
        false => (contrast.widest, phrases_of(&others, &point)),
    };
    gap_clauses(contrast.metric, gap, [&case, &baseline], &place)
}

pub fn table(comparison: &Comparison, verdict: &Verdict) -> TextTable {
    let (pairs, metric) = (&comparison.pairs, verdict.metric);
    let columns = [&[pairs.baseline.parameter], &pairs.others[..]].concat();
    let baseline = match pairs.baseline.is_density {
        true => pairs.baseline.to_string(),
        false => Dimension::Of(pairs.baseline.parameter).show(pairs.baseline.number),
    };
    let mut header: Vec<String> = columns.iter().map(ToString::to_string).collect();
    header.extend([words(metric.name()), format!("with {baseline}")]);
    header.extend(["difference", "95% interval", "beyond chance"].map(String::from));

    let row = |pair: &ListedPair| {
        let level = |&parameter: &Parameter| {
            let dimension = pairs.points.dimension(parameter, &pair.point);
            dimension.show(dimension.played(&pair.point))
        };
        let mut row: Vec<String> = columns.iter().map(level).collect();
        row.extend([pair.gap.value, pair.gap.baseline].map(|value| metric::value(metric, value)));
        row.extend(difference_cells(metric, pair.gap.difference));
        row.push(metric::verdict(pair.differs, pair.is_same_games).to_owned());
        row
    };
    let rows = verdict.listed.iter().map(row).collect();
    TextTable { caption: caption(comparison, verdict), header, rows, labels: 1 }
}

fn caption(comparison: &Comparison, verdict: &Verdict) -> String {
    let (metric, shown) = (verdict.metric, verdict.listed.len() as u64);
    let unit = if metric::is_share(metric) { ", in percentage points" } else { "" };
    let mut clauses = vec![format!("the differences are in {}{unit}", metric::noun(metric))];
    if shown < comparison.pair_count {
        let all = grouped(comparison.pair_count);
        clauses.push(format!("these are the {shown} clearest differences of {all}"));
    }
    if verdict.listed.iter().any(|pair| !pair.differs && pair.gap.difference.excludes_zero()) {
        clauses.push(metric::ALLOWANCE.to_owned());
    }
    if !verdict.other_counters.is_empty() {
        let names = verdict.other_counters.iter().map(|it| it.name().to_owned()).collect();
        clauses.push(format!("other results that differ somewhere: {}", listed(names)));
    }
    paragraph(&clauses)
}
