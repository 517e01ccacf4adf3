//! Which points are timed.

use crate::error::Error;
use crate::message::Severity;
use crate::model::{MILLION, Parameter, Point, Rules};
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

/// A config is written for a sweep, and timing more of its points than this would take minutes.
pub const MOST_OF_A_CONFIG: u64 = 40;

/// At most so many of the plan's points or, if the settings name no people, the standard workloads.
pub fn choose(settings: &Settings, most: u64, task: &Task) -> Result<Vec<Point>, Error> {
    let has_people = Parameter::POPULATIONS.iter().any(|&it| settings.get(it).is_some());
    if has_people || settings.points.is_some() {
        return spread_over(&Plan::new(settings)?, most, task);
    }
    let mut cases = Vec::from(WORKLOADS.map(|workload| with_workload(settings, workload)));
    if settings.get(Parameter::Rules).is_none() {
        cases.extend(Rules::ALL[1..].iter().map(|&rules| {
            let mut case = with_workload(settings, WORKLOADS[1]);
            case.set(Parameter::Rules, ValueSet::single(rules as u64));
            case
        }));
    }
    let (mut points, mut errors) = (Vec::new(), Vec::new());
    for case in &cases {
        match Plan::new(case) {
            Ok(plan) => points.extend(Vec::from_iter(
                spread_over(&plan, most, task)?.into_iter().filter(|point| !points.contains(point)),
            )),
            Err(error) => errors.push(error),
        }
    }
    // The cases differ only in their people, so where some can be played, the others lack room.
    match errors.len() {
        0 => {}
        _ if points.is_empty() => return Err(errors.swap_remove(0).into()),
        count => task
            .tell(Severity::Note, format!("left out {count} of the workloads, for lack of room")),
    }
    Ok(points)
}

/// The people are densities, so that they fill any map as they fill the default one.
fn with_workload(settings: &Settings, [people @ .., turns]: [u32; 4]) -> Settings {
    let mut settings = Settings { overfull: Overfull::Skip, ..settings.clone() };
    let cells = Parameter::MapSize.default().unwrap_or(1).pow(2);
    for (parameter, count) in Parameter::POPULATIONS.into_iter().zip(people) {
        let set = ValueSet::single((count * MILLION / cells).into());
        settings.levels.insert(parameter, Levels { set, is_density: true }.into());
    }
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
