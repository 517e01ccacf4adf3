//! Notes on a plan, and warnings on its results.

use super::wording::{counted, grouped, percent};
use crate::model::MAX_TURNS;
use crate::plan::Plan;
use crate::sweep::{CutShort, Totals};

/// What became of the combinations that are not played.
pub fn on_plan(plan: &Plan) -> Vec<String> {
    let census = plan.counts();
    let mut notes = Vec::new();
    if census.overfull > 0 {
        notes.push(format!(
            "skipping {} with more people than cells",
            counted(census.overfull, "point")
        ));
    }
    if let Some(size) = plan.record().sample {
        let lost = [
            (census.repeated, "repeated"),
            (census.overfull, "overfull"),
            (census.off_population, "outside `population`"),
        ];
        let lost = lost.iter().filter(|(count, _)| *count > 0);
        let lost: String =
            lost.map(|(count, why)| format!("; {} {why}", grouped(*count))).collect();
        notes.push(format!(
            "{} of the {} sampled points remain{lost}",
            grouped(census.points),
            grouped(size)
        ));
    } else if plan.record().from_table {
        if census.repeated > 0 {
            notes.push(format!(
                "the table repeats {}, and each point counts once",
                counted(census.repeated, "row")
            ));
        }
        if census.off_population > 0 {
            notes.push(format!(
                "`population` leaves out {} of the table",
                counted(census.off_population, "point")
            ));
        }
    }
    notes
}

pub fn on_results(plan: &Plan, totals: &Totals) -> Vec<String> {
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
        let help = match longer > turns {
            true => format!("\nhelp: to see how those games end, try --turns {turns},{longer}"),
            false => String::new(),
        };
        warnings.push(format!("{share} of runs were still undecided at turn {turns}{place}{help}"));
    }
    if totals.capped_points > 0 {
        warnings.push(format!(
            "{} reached the cap of {} before the margin\nhelp: raise `runs` and add --extend",
            counted(totals.capped_points, "point"),
            counted(plan.seeds().len(), "run"),
        ));
    }
    warnings
}
