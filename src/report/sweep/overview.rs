//! A sweep's results in a screenful. The outcomes lead, since means alone mislead.

use super::findings::finding;
use super::layout::Layout;
use super::reading::partial_notice;
use super::shifts::{Estimate, Shifts};
use super::table::table;
use super::view::View;
use crate::error::Error;
use crate::folder::Results;
use crate::folder::names::SUMMARY;
use crate::model::{Outcome, Parameter, Point};
use crate::report::thinning::sprinkled;
use crate::report::wording::{
    self, counted, decimal, percent, printable, sentence, words, wrapped,
};
use crate::sweep::{Summary, Totals};
use crate::table::effects::{Effect, Source};

/// Up to this many points are all shown.
const ALL_UP_TO: usize = 60;
/// A finding needs every row, and past this many, reading them would take a noticeable time.
const FINDING_UP_TO: u64 = 20_000;
const SOME: usize = 12;

pub fn overview(results: &Results) -> Result<String, Error> {
    let (plan, totals) = (&results.plan, &results.manifest.totals);
    let mut paragraphs = vec![heading(results)];
    if plan.point_count() > FINDING_UP_TO {
        let rows = sprinkled_rows(results, plan.points(), plan.point_count() as usize, SOME)?;
        paragraphs.push(format!("{SOME} of the points:\n{}", table(plan, &rows)));
        paragraphs.extend(over_all_games(totals));
    } else {
        let rows = results.summaries()?.collect::<Result<Vec<_>, _>>()?;
        paragraphs.extend(View::new(Layout::of(plan), &rows).iter().flat_map(tables_and_finding));
    }
    paragraphs.extend(variance_shares(&results.effects()?));
    Ok(paragraphs.join("\n\n"))
}

/// The rows of at most `most` of `count` points, found without reading the others.
pub fn sprinkled_rows(
    results: &Results,
    points: impl Iterator<Item = Point>,
    count: usize,
    most: usize,
) -> Result<Vec<Summary>, Error> {
    let (mut file, bytes) = (results.summaries()?, results.bytes_of(SUMMARY));
    let mut chosen = sprinkled(count, most).into_iter().peekable();
    let points = points.enumerate().filter(|(index, _)| chosen.next_if_eq(index).is_some());
    points.map(|(_, point)| file.of_point(&point, bytes)).collect()
}

fn heading(results: &Results) -> String {
    let (plan, record) = (&results.plan, results.plan.record());
    let fixed = plan.fixed().map(|(it, level)| format!("{it} {}", record.show(it, level)));
    let games = counted(results.manifest.totals.games, "game");
    let size = format!("{}, {games}", counted(plan.point_count(), "point"));
    let facts = match fixed.collect::<Vec<_>>().join(", ") {
        fixed if fixed.is_empty() => size,
        fixed => format!("{size} at {fixed}"),
    };
    let title = record.title.as_deref().map(printable);
    let partial = partial_notice(results).map(|notice| sentence(&notice));
    title.into_iter().chain([wrapped(&facts)]).chain(partial).collect::<Vec<_>>().join("\n")
}

/// The totals count a game once for each of its turn limits, so they serve only if that is one.
fn over_all_games(totals: &Totals) -> Option<String> {
    let share = |outcome| totals.outcomes[outcome as usize] as f64 / totals.games as f64;
    let shares = Outcome::ALL.map(|it| format!("{} {}", words(it.name()), percent(share(it))));
    (totals.runs() == totals.games).then(|| format!("Over all games: {}.", shares.join(", ")))
}

fn tables_and_finding(view: &View) -> Vec<String> {
    let (plan, opening) = (view.layout.plan, view.opening());
    let slice = &view.slices[opening];
    let mut paragraphs = match plan.point_count() as usize {
        1 => one_point(slice.groups[0][0], view).into(),
        ..=ALL_UP_TO => vec![by_limit(view, view.some_rows(&view.slices, ALL_UP_TO))],
        _ => {
            let some =
                view.some_rows(&view.slices[opening..=opening], SOME.max(3 * slice.groups.len()));
            vec![format!("{} of the points:\n{}", some.len(), by_limit(view, some))]
        }
    };
    let shifts = Shifts::of(view, slice).filter(|_| view.layout.has_several_assumptions());
    paragraphs.extend(shifts.map(|shifts| shift_table(&shifts, view)));
    paragraphs.push(wrapped(&finding(view, slice)));
    paragraphs
}

/// With few turn limits, each reads best as a curve of its own.
fn by_limit(view: &View, mut rows: Vec<&Summary>) -> String {
    let plan = view.layout.plan;
    if plan.counts().series as usize > plan.levels(Parameter::Turns).len() && !plan.is_listed() {
        rows.sort_by_key(|row| row.point.turns);
    }
    table(plan, rows)
}

fn one_point(row: &Summary, view: &View) -> [String; 2] {
    let header = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    let mut outcomes = vec![header(&["", "share", "95% interval"])];
    outcomes.extend(Outcome::ALL.map(|outcome| {
        let interval = row.interval(outcome);
        let interval = format!("{} to {}", percent(interval.low), percent(interval.high));
        vec![words(outcome.name()), percent(row.share(outcome)), interval]
    }));
    let mut counters = vec![header(&["", "mean", "sd", "min", "median", "max"])];
    counters.extend(view.layout.plan.record().counters().iter().map(|&counter| {
        let spread = row.get(counter);
        let (mean, sd) = (decimal(spread.mean), spread.sd.map(decimal).unwrap_or_default());
        let [min, max] = [spread.min, spread.max].map(|end| end.to_string());
        vec![words(counter.name()), mean, sd, min, spread.median.to_string(), max]
    }));
    [wording::table(&outcomes, 1), wording::table(&counters, 1)]
}

/// A line for each change of one assumption.
fn shift_table(shifts: &Shifts, view: &View) -> String {
    let told = |[value, low, high]: [String; 3]| format!("{value} ({low} to {high})");
    let along = view.layout.axes.first().filter(|_| shifts.tipping_point.is_some());
    let line = |label: &str, change: String, tipping_point: Option<Estimate>| {
        let tipping_point = along.map(|along| {
            tipping_point.map_or("none in range".to_owned(), |it| told(it.along(along)))
        });
        [label.to_owned(), change].into_iter().chain(tipping_point).collect::<Vec<_>>()
    };
    let tipping_point = along.map(|along| format!("tipping point, {}", along.dimension.name()));
    let header = ["", "change in win chance, percentage points"].map(str::to_owned);
    let mut lines = vec![Vec::from_iter(header.into_iter().chain(tipping_point))];
    lines.extend(along.map(|_| line("no change", String::new(), shifts.tipping_point)));
    lines.extend(shifts.changes.iter().map(|change| {
        let difference = told(change.difference.in_points());
        line(&change.label, difference, change.tipping_point)
    }));
    let caption = format!("One change at a time from {}, with 95% intervals:", shifts.baseline);
    format!("{}\n{}", wrapped(&caption), wording::table(&lines, 1))
}

/// Those of who wins or, if that never varies, of the first counter that does.
fn variance_shares(effects: &[Effect]) -> Option<String> {
    let metric = effects.iter().find(|effect| effect.share.is_some())?.metric;
    let own = effects.iter().filter(|effect| effect.metric == metric);
    let (mut shares, mut rest): (Vec<_>, Vec<_>) = own
        .filter_map(|effect| Some((effect.source, effect.share?)))
        .partition(|(source, _)| matches!(source, Source::Parameter(_)));
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    rest.retain(|&(source, _)| shares.len() > 1 || source != Source::Interactions);
    let shares =
        shares.iter().chain(&rest).map(|&(it, share)| format!("{} {}", it.name(), percent(share)));
    let shares = shares.collect::<Vec<_>>().join(", ");
    Some(wrapped(&format!("Shares of the variance in {}: {shares}.", metric.name())))
}
