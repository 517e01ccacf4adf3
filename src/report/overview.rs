//! A sweep's results in a screenful. The outcomes lead, since means alone mislead.

use super::wording::{counted, grouped, percent, printable, table};
use crate::folder::{Error, Results};
use crate::model::{Counter, Outcome, Parameter};
use crate::plan::Plan;
use crate::sweep::{Summary, Totals};
use crate::table::effects::Effect;

/// Up to this many points are all shown.
const ALL_UP_TO: u64 = 60;
/// Of up to this many, a few are; past it, reading them back would take a noticeable time.
const SOME_UP_TO: u64 = 5000;
const SOME: u64 = 11;
const MEANS: [Counter; 4] =
    [Counter::ZombiesKilled, Counter::VictimsBitten, Counter::HuntersBitten, Counter::TurnsPlayed];

pub fn overview(results: &Results) -> Result<String, Error> {
    let (plan, totals) = (&results.plan, &results.manifest.totals);
    let mut paragraphs = vec![heading(plan, totals)];
    let points = totals.points;
    let summaries = || results.summaries()?.collect::<Result<Vec<_>, _>>();
    if points == 1 {
        paragraphs.extend(summaries()?.iter().flat_map(one_point));
    } else if points <= ALL_UP_TO {
        paragraphs.push(many_points(plan, summaries()?));
    } else {
        let share = |outcome| totals.outcomes[outcome as usize] as f64 / totals.runs() as f64;
        let shares = Outcome::ALL
            .map(|outcome| format!("{} {}", words(outcome.name()), percent(share(outcome))));
        paragraphs.push(format!("Over all runs: {}.", shares.join(", ")));
        if points <= SOME_UP_TO {
            let all = summaries()?;
            let some =
                (0..SOME).filter_map(|step| all.get((step * (points - 1) / (SOME - 1)) as usize));
            let table = many_points(plan, some.cloned().collect());
            paragraphs.push(format!("{SOME} of the points, evenly spaced:\n{table}"));
        }
    }
    paragraphs.extend(largest_source(&results.effects()?));
    Ok(paragraphs.join("\n\n"))
}

/// What matters most to who wins or, if that never varies, to the first counter that does.
fn largest_source(effects: &[Effect]) -> Option<String> {
    let metric = effects.iter().find(|effect| effect.share.is_some())?.metric;
    let own = effects.iter().filter(|effect| effect.metric == metric);
    let mut shares: Vec<_> = own.filter_map(|own| Some((own.source.name(), own.share?))).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut shares = shares.iter().map(|&(source, share)| format!("{source} ({})", percent(share)));
    Some(format!(
        "The largest source of variance in {} is {}.\nThen come {}.",
        metric.name(),
        shares.next()?,
        shares.collect::<Vec<_>>().join(", ")
    ))
}

fn words(name: &str) -> String {
    name.replace('_', " ")
}

fn heading(plan: &Plan, totals: &Totals) -> String {
    let fixed = plan.fixed().map(|(it, level)| format!("{it} {}", plan.record().show(it, level)));
    let size = [counted(totals.points, "point"), counted(totals.runs(), "run")].join(", ");
    let title = plan.record().title.as_deref().map(printable);
    let facts = [size, fixed.collect::<Vec<_>>().join(", ")];
    let facts: Vec<_> = facts.into_iter().filter(|fact| !fact.is_empty()).collect();
    title.into_iter().chain([facts.join(" at ")]).collect::<Vec<_>>().join("\n")
}

fn one_point(summary: &Summary) -> [String; 2] {
    let header = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    let mut outcomes = vec![header(&["", "share", "95% interval"])];
    outcomes.extend(Outcome::ALL.map(|outcome| {
        let interval = summary.interval(outcome);
        let interval = format!("{} to {}", percent(interval.low), percent(interval.high));
        vec![words(outcome.name()), percent(summary.share(outcome)), interval]
    }));
    let mut counters = vec![header(&["", "mean", "sd", "min", "median", "max"])];
    counters.extend(Counter::ALL.iter().map(|&counter| {
        let spread = summary.get(counter);
        let sd = spread.sd.map(|sd| format!("{sd:.2}")).unwrap_or_default();
        let [min, max] = [spread.min, spread.max].map(|end| end.to_string());
        vec![
            words(counter.name()),
            format!("{:.2}", spread.mean),
            sd,
            min,
            spread.median.to_string(),
            max,
        ]
    }));
    [table(&outcomes, 1), table(&counters, 1)]
}

fn many_points(plan: &Plan, mut summaries: Vec<Summary>) -> String {
    let swept = plan.swept();
    // With few turn limits, each reads best as a curve of its own.
    if plan.counts().series as usize > plan.levels(Parameter::Turns).len() && !plan.is_listed() {
        summaries.sort_by_key(|summary| summary.point.turns);
    }
    let has_runs = plan.margin().is_some();
    let mut names: Vec<&str> = swept.iter().map(|parameter| parameter.name()).collect();
    names.extend(has_runs.then_some("runs"));
    names.extend(Outcome::ALL.map(Outcome::name));
    names.extend(MEANS.map(Counter::name));
    let halves = names.iter().map(|name| name.split_once('_').unwrap_or(("", name)));
    let (top, bottom) = halves.map(|(top, bottom)| (top.to_owned(), bottom.to_owned())).unzip();

    let mut rows = vec![top, bottom];
    rows.extend(summaries.iter().map(|summary| {
        let mut row: Vec<_> =
            swept.iter().map(|&parameter| parameter.show(summary.point.get(parameter))).collect();
        row.extend(has_runs.then(|| grouped(summary.runs())));
        row.extend(Outcome::ALL.map(|outcome| percent(summary.share(outcome))));
        row.extend(MEANS.map(|counter| format!("{:.1}", summary.get(counter).mean)));
        row
    }));
    format!("{}\n(The last four columns are means.)", table(&rows, 0))
}
