//! The candidates that a config names, or else every reading of the rules.

use std::collections::HashSet;
use std::sync::Arc;

use crate::error::Error;
use crate::message::Severity;
use crate::model::{Parameter, Point};
use crate::plan::{Design, Key, Overfull, Plan, Settings, ValueSet};
use crate::report::notes;
use crate::report::wording::{counted, grouped, listed};
use crate::work::Work;

const MAX_CANDIDATES: u64 = 10_000;

pub struct Candidates {
    /// The plan that joins the table's points with every candidate.
    pub plan: Plan,
    /// For each candidate, the table's points as they are under it.
    pub points: Vec<Vec<Point>>,
}

impl Candidates {
    /// `table` has a row for each observed point.
    pub fn new(settings: Settings, table: &Design, work: &Work) -> Result<Self, Error> {
        let mut settings = keep_what_applies(settings, work);
        let sizes = settings.levels.values().map(|given| given.value.set.len());
        let combinations = sizes.fold(1, u64::saturating_mul);
        check_count(combinations)?;
        let are_named = combinations > 1 || !settings.scenarios.is_empty();

        // With `by_row`, a plan keeps each row's points in the order of the candidates.
        settings.points = Some(Arc::new(table.clone()).into());
        settings.by_row = true;
        let mut plan = Plan::new(&settings)?;
        if !are_named {
            add_readings(&mut settings, table);
            plan = Plan::new(&settings)?;
        }
        if settings.has_random_first_seed() {
            work.tell(Severity::Note, notes::on_random_first_seed(plan.record().first_seed));
        }

        let (points, unplayable) = points_of_candidates(&plan)?;
        if points.is_empty() {
            return Err(Error::input(format!(
                "no candidate can play every point of {}",
                table.name
            ))
            .help("leave `overfull` out, to be told which point it is"));
        }
        if are_named && unplayable > 0 {
            let skipped = counted(unplayable as u64, "candidate");
            work.tell(Severity::Note, format!("skipping {skipped} that cannot play every point"));
        }
        Ok(Self { plan, points })
    }
}

/// Drops the keys that choose points or runs, since the table and the test choose those.
fn keep_what_applies(settings: Settings, work: &Work) -> Settings {
    let unused = [
        (Key::Runs, settings.runs.is_some()),
        (Key::Seeds, settings.seeds.is_some()),
        (Key::Margin, settings.margin.is_some()),
        (Key::Population, settings.population.is_some()),
        (Key::Sample, settings.sample.is_some()),
        (Key::Points, settings.points.is_some()),
        (Key::Label, settings.label.is_some()),
    ];
    let unused: Vec<String> =
        unused.iter().filter(|(_, is_set)| *is_set).map(|(key, _)| format!("`{key}`")).collect();
    if !unused.is_empty() {
        let cause = "a fit takes its points from the games and chooses its own runs";
        work.tell(Severity::Note, format!("{cause}, so it leaves out {}", listed(unused)));
    }
    let Settings { levels, scenarios, selected, first_seed, overfull, .. } = settings;
    Settings { levels, scenarios, selected, first_seed, overfull, ..Settings::default() }
}

/// Varies the rule set and each reading, unless the table or a key fixes it.
fn add_readings(settings: &mut Settings, table: &Design) {
    for parameter in [Parameter::Rules].into_iter().chain(Parameter::READINGS) {
        if settings.get(parameter).is_none() && !table.columns.contains(&parameter) {
            let codes: Vec<u64> = match parameter {
                // Published programs bite one neighbour or all of them.
                Parameter::BiteLimit => vec![1, 4],
                _ => parameter.range().map(u64::from).collect(),
            };
            settings.set(parameter, ValueSet::of(codes).expect("every parameter has a value"));
        }
    }
    // This leaves out the original rules with any reading but the defaults.
    settings.overfull = Overfull::Skip;
}

/// The points of each candidate that can play them all, and how many candidates cannot.
fn points_of_candidates(plan: &Plan) -> Result<(Vec<Vec<Point>>, usize), Error> {
    let count = plan.design_points().take_while(|&(row, _)| row == 1).count();
    check_count(count as u64)?;
    let mut candidates = vec![Some(Vec::new()); count];
    for (index, (_, codes)) in plan.design_points().enumerate() {
        let candidate = &mut candidates[index % count];
        match (candidate.as_mut(), Point::from_codes(&codes)) {
            (Some(points), Ok(point)) => points.push(point),
            _ => *candidate = None,
        }
    }
    let mut playable: Vec<Vec<Point>> = candidates.into_iter().flatten().collect();
    let unplayable = count - playable.len();
    // Two densities may give the same counts.
    let mut seen = HashSet::new();
    playable.retain(|points| seen.insert(points.clone()));
    Ok((playable, unplayable))
}

fn check_count(count: u64) -> Result<(), Error> {
    if count <= MAX_CANDIDATES {
        return Ok(());
    }
    let (count, limit) = (grouped(count), grouped(MAX_CANDIDATES));
    Err(Error::input(format!("{count} candidates are too many: the limit is {limit}"))
        .help("give the ranges larger steps, and narrow them once you know where to look"))
}
