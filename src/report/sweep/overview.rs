//! A sweep's results in a screenful: the finding, its table, and then some rows.

use super::table::{rows_to_list, table};
use super::{changes, sentences};
use crate::analysis::layout::Focus;
use crate::analysis::shares;
use crate::analysis::sweep::Analysis;
use crate::analysis::thinning::sprinkled;
use crate::error::Error;
use crate::folder::Results;
use crate::model::{Outcome, Parameter, Point};
use crate::ordering::Orderable;
use crate::plan::Plan;
use crate::report::dimension::Dimension;
use crate::report::metric::is_share;
use crate::report::wording::{
    self, counted, decimal, percent, printable, sentence, words, wrapped,
};
use crate::sweep::{Summary, Totals};

/// Up to this many points are all listed.
const ALL_UP_TO: u64 = 60;
/// Of more points, about this many are listed.
const SOME: usize = 12;
/// A finding needs every row, and past this many, reading them would take a noticeable time.
const FINDING_UP_TO: u64 = 20_000;

/// It leads with the plan's metric.
pub fn overview(results: &Results) -> Result<String, Error> {
    let plan = &results.plan;
    let mut paragraphs = vec![heading(results)];
    if plan.point_count() > FINDING_UP_TO {
        let rows = sprinkled_rows(results, plan.points(), plan.point_count() as usize, SOME)?;
        paragraphs.push(format!("{SOME} of the points:\n{}", table(plan, &rows)));
        paragraphs.extend(over_all_games(results.totals()));
    } else {
        paragraphs.extend(finding_and_rows(results)?);
    }
    paragraphs.extend(variance_shares(results)?);
    Ok(paragraphs.join("\n\n"))
}

/// The rows of at most `most` of `count` points, found without reading the others.
pub fn sprinkled_rows(
    results: &Results,
    points: impl Iterator<Item = Point>,
    count: usize,
    most: usize,
) -> Result<Vec<Summary>, Error> {
    let mut chosen = sprinkled(count, most).into_iter().peekable();
    let points = points.enumerate().filter(|(index, _)| chosen.next_if_eq(index).is_some());
    points.map(|(_, point)| results.summary_of(&point)).collect()
}

fn heading(results: &Results) -> String {
    let (plan, record) = (&results.plan, results.plan.record());
    let games = counted(results.totals().games, "game");
    let mut facts = format!("{}, {games}", counted(plan.point_count(), "point"));
    let fixed = plan.fixed().map(|(parameter, level)| {
        let dimension = Dimension::new(record, parameter);
        // On one map, a density is shown as it was played. On several, each rounds it its own way.
        let is_one_map =
            [Parameter::Map, Parameter::MapSize].map(|it| plan.levels(it).len()) == [1, 1];
        let played = plan.points().next().filter(|_| is_one_map).map(|it| dimension.played(&it));
        format!("{parameter} {}", dimension.show(played.unwrap_or(level)))
    });
    let fixed: Vec<String> = fixed.collect();
    if !fixed.is_empty() {
        facts = format!("{facts} at {}", fixed.join(", "));
    }
    let mut lines: Vec<String> = record.title.iter().map(|title| printable(title)).collect();
    lines.push(wrapped(&facts));
    lines.extend(results.partial_notice().map(|notice| sentence(&notice)));
    lines.join("\n")
}

/// The totals count a game once for each of its turn limits, so they serve only if that is one.
fn over_all_games(totals: &Totals) -> Option<String> {
    let share = |outcome| totals.outcomes[outcome as usize] as f64 / totals.games as f64;
    let shares = Outcome::ALL.map(|it| format!("{} {}", words(it.name()), percent(share(it))));
    (totals.runs() == totals.games).then(|| format!("Over all games: {}.", shares.join(", ")))
}

fn finding_and_rows(results: &Results) -> Result<Vec<String>, Error> {
    let plan = &results.plan;
    let (metric, mut rows) = (plan.record().metric(), results.summaries()?);
    let Some(analysis) = Analysis::read(plan, metric, Focus::default(), &mut rows)? else {
        return Ok(Vec::new());
    };
    let finding = analysis.finding(analysis.opening());
    let mut paragraphs = vec![wrapped(&sentences::finding(&analysis.layout, &finding))];
    paragraphs.extend(changes::terminal_table(&analysis.layout, &finding));

    match plan.point_count() {
        1 => paragraphs.extend(one_point(plan, &analysis.pictured[0])),
        ..=ALL_UP_TO => {
            let rows = results.summaries()?.collect::<Result<_, _>>()?;
            paragraphs.push(table_by_limit(plan, rows));
        }
        _ => {
            let most = SOME.max(2 * (finding.changes.len() + 1)).min(ALL_UP_TO as usize);
            let rows = rows_to_list(results, &analysis, &finding, most)?;
            let caption = format!("{} of the points:", rows.len());
            paragraphs.push(format!("{caption}\n{}", table_by_limit(plan, rows)));
        }
    }
    Ok(paragraphs)
}

/// With few turn limits, each reads best as a curve of its own.
fn table_by_limit(plan: &Plan, mut rows: Vec<Summary>) -> String {
    if plan.counts().series as usize > plan.levels(Parameter::Turns).len()
        && !plan.is_listed()
        && plan.scenarios().is_empty()
    {
        rows.order_by_key(|row| row.point.turns);
    }
    table(plan, &rows)
}

/// A table of the outcomes and one of the counters. The one with the plan's metric comes first.
fn one_point(plan: &Plan, row: &Summary) -> [String; 2] {
    let header = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    let mut outcomes = vec![header(&["", "share", "95% interval"])];
    outcomes.extend(Outcome::ALL.map(|outcome| {
        let interval = row.interval(outcome);
        let interval = format!("{} to {}", percent(interval.low), percent(interval.high));
        vec![words(outcome.name()), percent(row.share(outcome)), interval]
    }));
    let mut counters = vec![header(&["", "mean", "sd", "min", "median", "max"])];
    counters.extend(plan.record().counters().iter().map(|&counter| {
        let spread = row.get(counter);
        let (mean, sd) = (decimal(spread.mean), spread.sd.map(decimal).unwrap_or_default());
        let [min, max] = [spread.min, spread.max].map(|end| end.to_string());
        vec![words(counter.name()), mean, sd, min, spread.median.to_string(), max]
    }));
    let mut tables = [wording::table(&outcomes, 1), wording::table(&counters, 1)];
    if !is_share(plan.record().metric()) {
        tables.reverse();
    }
    tables
}

fn variance_shares(results: &Results) -> Result<Option<String>, Error> {
    let metric = results.plan.record().metric();
    let shares = shares::notable(&results.effects()?, metric);
    let shares: Vec<String> = shares
        .iter()
        .map(|(source, share)| format!("{} {:.0}%", source.name(), 100.0 * share))
        .collect();
    let text = format!("Shares of the variance in {}: {}.", metric.name(), shares.join(", "));
    Ok((!shares.is_empty()).then(|| wrapped(&text)))
}
