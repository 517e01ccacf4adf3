//! Which points are timed.

use super::distinct;
use crate::error::Error;
use crate::message::Severity;
use crate::model::{
    Coded, Drawing, Labels, MILLION, NamedMap, Outcome, Parameter, Point, Rules, Score,
};
use crate::plan::{Levels, Overfull, Plan, Settings, ValueSet};
use crate::work::Task;

/// Zombies, victims, hunters and turns on the default map: crowded and short, crowded, mostly
/// zombies, sparse, and played to the end.
pub const WORKLOADS: [[u32; 4]; 5] = [
    [32, 32, 96, 100],
    [20, 300, 20, 100],
    [200, 50, 50, 100],
    [5, 20, 5, 1000],
    [20, 300, 20, 10_000],
];

/// A workload on a large map where few people meet, and the side of that map.
const SPARSE: ([u32; 4], u32) = ([30, 100, 30, 500], 128);

/// A workload on a drawn map, and that map: a wall with a guarded gate, and zombies all round.
const SIEGE: ([u32; 4], &str) = ([60, 100, 8, 100], include_str!("keep.txt"));

/// The turn limit for a map that has its people drawn on it.
const TURNS_ON_A_MAP: u32 = 100;

/// A config is written for a sweep, and timing more of its points than this would take minutes.
pub const MOST_OF_A_CONFIG: u64 = 40;

/// At most so many of the plan's points or, if the settings name no people, the standard workloads.
pub fn choose(settings: &Settings, most: u64, task: &Task) -> Result<Vec<Point>, Error> {
    let scenarios = settings.scenarios.iter().map(|scenario| &scenario.levels);
    let mut named = scenarios.chain([&settings.levels]).flat_map(|levels| levels.keys());
    if named.any(|parameter| parameter.kind().is_some()) || settings.points.is_some() {
        return spread_over(&Plan::new(settings)?, most, task);
    }
    if let Some(plan) = plan_of_drawn_people(settings) {
        return spread_over(&plan, most, task);
    }
    let (mut points, mut errors) = (Vec::new(), Vec::new());
    for workload in standard_workloads(settings) {
        match Plan::new(&workload) {
            Ok(plan) => points.extend(spread_over(&plan, most, task)?),
            Err(error) => errors.push(error),
        }
    }
    if points.is_empty() {
        return Err(errors.swap_remove(0).into());
    }
    if !errors.is_empty() {
        let count = errors.len();
        let note = format!("left out {count} of the workloads, which cannot be played like this");
        task.tell(Severity::Note, note);
    }
    Ok(distinct(points.into_iter()))
}

/// The plan of maps that need no numbers of people, since both sides are drawn on them.
fn plan_of_drawn_people(settings: &Settings) -> Option<Plan> {
    let plan = Plan::new(&with_turns(settings, TURNS_ON_A_MAP)).ok()?;
    let first = plan.points().next()?;
    (Score::default().outcome(&first.setup) == Outcome::Undecided).then_some(plan)
}

fn standard_workloads(settings: &Settings) -> Vec<Settings> {
    let mut workloads = Vec::from(WORKLOADS.map(|workload| with_densities(settings, workload)));
    if settings.get(Parameter::Rules).is_none() {
        for &rules in &Rules::ALL[1..] {
            let mut workload = with_densities(settings, WORKLOADS[1]);
            workload.set(Parameter::Rules, ValueSet::single(rules.code().into()));
            workloads.push(workload);
        }
    }
    if settings.get(Parameter::Map).is_none() && settings.get(Parameter::MapSize).is_none() {
        let drawing = Drawing::from_rows(SIEGE.1.lines()).expect("the keep is a map");
        let keep = Labels::of_maps(&[NamedMap { name: "keep".to_owned(), drawing }]).get(0);
        workloads.push(on_own_map(settings, SPARSE.0, Parameter::MapSize, SPARSE.1));
        workloads.push(on_own_map(settings, SIEGE.0, Parameter::Map, keep.code()));
    }
    workloads
}

/// A workload whose map is given by this code of `map` or of `map_size`.
fn on_own_map(
    settings: &Settings,
    [people @ .., turns]: [u32; 4],
    map: Parameter,
    code: u32,
) -> Settings {
    let mut settings = Settings { overfull: Overfull::Skip, ..with_turns(settings, turns) };
    settings.set(map, ValueSet::single(code.into()));
    for (parameter, count) in Parameter::POPULATIONS.into_iter().zip(people) {
        settings.set(parameter, ValueSet::single(count.into()));
    }
    settings
}

/// The people are densities, so that they fill any map as they fill the default one.
fn with_densities(settings: &Settings, [people @ .., turns]: [u32; 4]) -> Settings {
    let mut settings = Settings { overfull: Overfull::Skip, ..with_turns(settings, turns) };
    let cells = Parameter::MapSize.default().unwrap_or(1).pow(2);
    for (parameter, count) in Parameter::POPULATIONS.into_iter().zip(people) {
        let set = ValueSet::single((count * MILLION / cells).into());
        settings.levels.insert(parameter, Levels { set, is_density: true }.into());
    }
    settings
}

/// The settings with this turn limit, unless they have their own.
fn with_turns(settings: &Settings, turns: u32) -> Settings {
    let mut settings = settings.clone();
    if settings.get(Parameter::Turns).is_none() {
        settings.set(Parameter::Turns, ValueSet::single(turns.into()));
    }
    settings
}

fn spread_over(plan: &Plan, most: u64, task: &Task) -> Result<Vec<Point>, Error> {
    let count = plan.point_count();
    let every = count.div_ceil(most);
    if every > 1 {
        let note = format!("timing {} of the {count} points, evenly spread", count.div_ceil(every));
        task.tell(Severity::Note, note);
    }
    task.counting(count, plan.points().map(Ok)).step_by(every as usize).collect()
}
