//! Notes on a plan, and warnings on its results.

use std::path::Path;

use super::command::Flags;
use super::wording::{counted, grouped, percent, sentence};
use crate::message::{Advice, Message};
use crate::model::{MAX_SEED, MAX_TURNS, Outcome, Parameter, Setup};
use crate::plan::{Plan, cells_at, percentage};
use crate::sweep::{CutShort, Totals};

/// What became of the combinations that are not played.
pub fn on_plan(plan: &Plan) -> Vec<String> {
    let counts = plan.counts();
    let mut notes = Vec::new();
    if counts.overfull > 0 {
        let has_obstacles = plan.levels(Parameter::Obstacles).last() > Some(&0);
        let who = if has_obstacles { "people and obstacles" } else { "people" };
        let points = counted(counts.overfull, "point");
        notes.push(format!("skipping {points} with more {who} than cells"));
    }
    notes.extend(vanished(plan));
    if let Some(size) = plan.record().sample {
        let lost = [
            (counts.repeated, "repeated"),
            (counts.overfull, "overfull"),
            (counts.off_population, "outside `population`"),
        ];
        let lost = lost.iter().filter(|(count, _)| *count > 0);
        let lost: String =
            lost.map(|(count, why)| format!("; {} {why}", grouped(*count))).collect();
        notes.push(format!(
            "{} of the {} sampled points remain{lost}",
            grouped(counts.points),
            grouped(size)
        ));
    } else if !plan.record().from_table && counts.repeated > 0 {
        let points = counted(counts.repeated, "point");
        notes.push(format!("some densities give the same counts, so {points} would repeat others"));
    } else if plan.record().from_table {
        if counts.repeated > 0 {
            notes.push(format!(
                "the table repeats {}, and each point counts once",
                counted(counts.repeated, "row")
            ));
        }
        if counts.off_population > 0 {
            notes.push(format!(
                "`population` leaves out {} of the table",
                counted(counts.off_population, "point")
            ));
        }
    }
    notes
}

/// Tells of each parameter whose least density above 0 rounds to nothing on the smallest map.
fn vanished(plan: &Plan) -> impl Iterator<Item = String> {
    Parameter::all().filter_map(|parameter| {
        let given = plan.record().levels(parameter).filter(|levels| levels.is_density);
        let given = given.into_iter().flat_map(|levels| levels.set.iter().take(2));
        let rows = plan.design().into_iter().flat_map(|design| &design.rows);
        let rows = rows.filter(|row| row.densities.contains(parameter));
        let densities = given.chain(rows.map(|row| row.values[parameter].into()));
        let least = densities.filter(|&density| density > 0).min()?;
        let side = *plan.levels(Parameter::MapSize).first()?;
        (cells_at(least as u32, side * side) == 0).then(|| {
            format!("{} of a {side}×{side} map rounds to no {parameter}", percentage(least))
        })
    })
}

/// With the results' folder, the advice is a whole command.
pub fn on_results(plan: &Plan, totals: &Totals, folder: Option<&Path>) -> Vec<Message> {
    let (record, seeds) = (plan.record(), plan.seeds().len());
    let again = |purpose, key, value: String| match folder {
        Some(folder) => Advice::task(purpose, "run", folder).and(key, value),
        None => Advice::set(purpose, key, value),
    };
    let mut warnings = Vec::new();
    if let Some(worst @ CutShort { point, .. }) = totals.most_cut_short {
        let purpose = "see how those games end";
        let longer = point.turns.saturating_mul(10).clamp(10_000, MAX_TURNS);
        // The plan's own limits stay, so that a time course does, but a sample would draw among them.
        let limits = match (record.levels(Parameter::Turns), record.sample) {
            (Some(limits), None) => Some(format!("{},{longer}", limits.set)),
            (Some(limits), Some(_)) if limits.set.len() == 1 => Some(longer.to_string()),
            _ => None,
        };
        let elsewhere = folder.map(|it| format!("{}-longer", it.components().as_path().display()));
        let advice = match limits.map(|limits| again(purpose, "turns", limits)) {
            Some(advice) => elsewhere.into_iter().fold(advice, |all, it| all.and("output", it)),
            None => format!("to {purpose}, raise the turn limits").into(),
        };
        let can_help = longer > point.turns && (totals.cut_short > 1 || can_end(&point.setup));
        let mut warning = Message::new(undecided(totals, worst));
        warning
            .advice
            .extend(why_endless(&point.setup).into_iter().chain(can_help.then_some(advice)));
        warnings.push(warning);
    }
    if totals.capped_points > 0 {
        let (points, cap) = (counted(totals.capped_points, "point"), counted(seeds, "run"));
        let advice =
            again("allow more", "runs", seeds.saturating_mul(10).min(MAX_SEED).to_string());
        let how =
            if record.summary_only || record.sample.is_some() { "overwrite" } else { "extend" };
        let warning = Message::new(format!("{points} reached the cap of {cap} before the margin"));
        warnings.push(warning.help(if folder.is_some() { advice.and(how, true) } else { advice }));
    }
    warnings
}

/// How many runs were undecided, over the whole sweep and at its worst point.
fn undecided(totals: &Totals, CutShort { point, undecided_share }: CutShort) -> String {
    let (share, turns) = (percent(undecided_share), point.turns);
    let many = format!("{} of the {}", grouped(totals.cut_short), grouped(totals.series));
    let worst = format!("The most is {share}, at turn {turns} ({})", point.setup);
    let overall = totals.outcomes[Outcome::Undecided as usize] as f64 / totals.games as f64;
    match (totals.series, totals.points == totals.series) {
        (1, _) => format!("{share} of runs were still undecided at turn {turns}"),
        (_, true) => format!(
            "{} of all runs were still undecided, and a tenth or more at {many} points. {worst}",
            percent(overall)
        ),
        // The totals count a game at each of its limits, so they give no share of all games.
        (_, false) => format!(
            "at the last turn limit, a tenth or more of the runs were still undecided in {many} \
             setups. {worst}"
        ),
    }
}

/// Whether anybody can be killed or bitten.
pub fn can_end(setup: &Setup) -> bool {
    setup.bite_chance.0 > 0 || setup.kill_chance.0 > 0 && setup.hunters > 0
}

/// Why a higher turn limit may leave a setup's games undecided.
pub fn why_endless(setup: &Setup) -> Option<Advice> {
    let why = match (can_end(setup), setup.obstacles) {
        (false, _) => "no turn limit ends a game in which nobody can be killed or bitten",
        (true, 1..) => "no turn limit ends a game in which obstacles wall the two sides apart",
        (true, 0) => return None,
    };
    Some(why.into())
}

/// A message and its advice as the running text of a page.
pub fn in_sentences(message: &Message) -> String {
    let advice = message.advice.iter().map(|advice| advice.spelled(&Flags));
    let clauses = [message.text.clone()].into_iter().chain(advice);
    clauses.map(|clause| sentence(&clause)).collect::<Vec<_>>().join(" ")
}
