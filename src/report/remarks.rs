//! Notes on a plan, and warnings on its results.

use std::path::Path;

use super::wording::{counted, grouped, percent};
use crate::message::{Advice, Message};
use crate::model::{MAX_SEED, MAX_TURNS, Parameter};
use crate::plan::Plan;
use crate::sweep::{CutShort, Totals};

/// What became of the combinations that are not played.
pub fn on_plan(plan: &Plan) -> Vec<String> {
    let counts = plan.counts();
    let mut notes = Vec::new();
    if counts.overfull > 0 {
        notes.push(format!(
            "skipping {} with more people than cells",
            counted(counts.overfull, "point")
        ));
    }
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

/// With the results' folder, the advice is a whole command.
pub fn on_results(plan: &Plan, totals: &Totals, folder: Option<&Path>) -> Vec<Message> {
    let (record, seeds) = (plan.record(), plan.seeds().len());
    let again = |purpose, key, value: String| match folder {
        Some(folder) => Advice::task(purpose, "run", folder).and(key, value),
        None => Advice::set(purpose, key, value),
    };
    let mut warnings = Vec::new();
    if let Some(CutShort { point, undecided_share }) = totals.most_cut_short {
        let (share, turns) = (percent(undecided_share), point.turns);
        let place = match (totals.series, totals.cut_short - 1) {
            (1, _) => String::new(),
            (_, 0) => format!(" ({})", point.setup),
            (_, others) => format!(
                " ({}), and a tenth or more at {}",
                point.setup,
                counted(others, "other point")
            ),
        };
        let longer = turns.saturating_mul(10).clamp(10_000, MAX_TURNS);
        let warning =
            Message::new(format!("{share} of runs were still undecided at turn {turns}{place}"));
        warnings.push(match record.levels(Parameter::Turns) {
            _ if longer == turns => warning,
            None => warning.help("to see how those games end, raise the table's turn limits"),
            Some(limits) => {
                let advice =
                    again("see how those games end", "turns", format!("{},{longer}", limits.set));
                let elsewhere =
                    folder.map(|it| format!("{}-longer", it.components().as_path().display()));
                warning
                    .help(elsewhere.into_iter().fold(advice, |advice, it| advice.and("output", it)))
            }
        });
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
