//! Checks a file of summaries without their runs: a sweep's, or with no plan a search's probes.

use std::path::Path;

use super::sample::{BUDGET, Cost, Sample};
use super::text::StoredCsv;
use super::{Replayed, Verifier};
use crate::engine::Engine;
use crate::error::Error;
use crate::folder::Folder;
use crate::folder::names::PROBES;
use crate::plan::{CHECK_EVERY, Plan, PlanError, PointCounts, Record, ValueSet};
use crate::sweep::{Summary, is_narrow, no_recall};
use crate::table::columns::Columns;
use crate::table::decode;
use crate::table::encode;

impl Verifier<'_> {
    /// Checks what needs no game: the points, their numbers of runs, and each outcome's share
    /// and interval.
    pub(super) fn survey(
        self,
        path: &Path,
        columns: Columns,
        plan: Option<&Plan>,
    ) -> Result<Cost, Error> {
        let (mut stored, mut cost) = (StoredCsv::summaries(path, columns)?, Cost::default());
        let (mut points, mut previous) = (plan.map(Plan::points), None);
        self.each_series(path, columns, &mut |series| {
            for summary in series {
                let mut row = Vec::new();
                encode::summary(&mut row, columns, summary);
                stored.expect(&row, "its counts give")?;
                match points.as_mut().map(Iterator::next) {
                    Some(None) => return Err(stored.fault("is a row too many")),
                    Some(Some(point)) if point != summary.point => {
                        return Err(stored.fault(format!("is not the plan's next point: {point}")));
                    }
                    _ => {}
                }
                if previous.is_some_and(|previous| previous >= summary.point) {
                    return Err(stored.fault("is repeated or out of order"));
                }
                previous = Some(summary.point);
                if plan.is_some_and(|plan| !may_end(plan, summary)) {
                    let runs = summary.runs();
                    return Err(stored.fault(format!("has {runs} runs, which the plan rules out")));
                }
            }
            cost.add(series);
            if let Some(plan) = plan {
                self.task.advance("rows", cost.rows, plan.point_count());
            }
            Ok(())
        })?;
        if points.is_some_and(|mut points| points.next().is_some()) {
            stored.skip(1)?;
            return Err(stored.fault("is missing"));
        }
        Ok(cost)
    }

    /// Plays whole points again. A sample passes over any that would alone take all its budget.
    pub(super) fn replay_points(
        self,
        folder: &Folder,
        file: &'static str,
        keys: &Record,
        whole: Cost,
    ) -> Result<Replayed, Error> {
        let (path, columns) = (folder.file(file), Columns::of(keys));
        let sample = if self.all { Sample::ALL } else { Sample::new(whole.series, whole.work) };
        let mut stored = StoredCsv::summaries(&path, columns)?;
        let (mut passed, mut rows) = (Cost::default(), 0);
        // If a series of the sample would take too long, the next one stands in for it.
        let mut is_one_due = false;
        self.each_series(&path, columns, &mut |series| {
            is_one_due |= sample.contains(passed.series);
            if is_one_due && (self.all || Cost::of(series).work <= BUDGET) {
                let plan = plan_of(series, keys, file).map_err(|why| Error::damaged(&path, why))?;
                let advance = |games| self.task.advance("games", passed.games + games, whole.games);
                self.compare(&plan, Engine::Reference, &mut no_recall, &mut stored, &advance)?;
                rows += series.len() as u64;
                is_one_due = false;
            } else {
                stored.skip(series.len())?;
            }
            passed.add(series);
            Ok(())
        })?;
        Ok(Replayed { file, rows, of: whole.rows })
    }

    /// Visits the rows, with those that were read off the same games taken together.
    fn each_series(
        self,
        path: &Path,
        columns: Columns,
        visit: &mut dyn FnMut(&[Summary]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut series: Vec<Summary> = Vec::new();
        for next in decode::summaries(path, columns)? {
            self.task.check()?;
            let next = next?;
            let games = |summary: &Summary| (summary.point.setup, summary.runs());
            let ends = |last: &Summary| games(last) != games(&next) || last.point >= next.point;
            if series.last().is_some_and(ends) {
                visit(&series)?;
                series.clear();
            }
            series.push(next);
        }
        if series.is_empty() { Ok(()) } else { visit(&series) }
    }
}

/// Whether the plan lets a point end with these counts.
fn may_end(plan: &Plan, summary: &Summary) -> bool {
    let (runs, most) = (summary.runs(), plan.seeds().len());
    let may_stop = |margin| runs.is_multiple_of(CHECK_EVERY) && is_narrow(summary.outcomes, margin);
    runs == most || (runs < most && plan.margin().is_some_and(may_stop))
}

/// The plan that gives these rows of a file again, and no others.
fn plan_of(series: &[Summary], keys: &Record, file: &str) -> Result<Plan, PlanError> {
    let mut keys = keys.clone();
    if file == PROBES {
        // A search chooses how many runs each probe gets.
        let first = keys.first_seed;
        keys.seeds =
            ValueSet::range(first, first + series[0].runs() - 1).map_err(PlanError::new)?;
    }
    let counts = PointCounts { series: 1, points: series.len() as u64, ..PointCounts::default() };
    Ok(Plan::from_points(keys, series.iter().map(|summary| summary.point).collect(), counts))
}
