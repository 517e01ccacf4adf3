//! Checks a file of summaries without their runs: a sweep's, or with no plan a search's probes.

use std::path::Path;

use super::sample::{BUDGET, Cost, Sample};
use super::text::Text;
use super::{Replayed, Verifier};
use crate::engine::Engine;
use crate::error::Error;
use crate::folder::Folder;
use crate::model::Counter;
use crate::plan::{CHECK_EVERY, Given, Plan, PlanError, Settings, ValueSet};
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
        let (mut stored, mut cost) = (Text::summaries(path, columns)?, Cost::default());
        let (mut points, mut previous) = (plan.map(Plan::points), None);
        self.each_series(path, columns, |series| {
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
                if previous.replace(summary.point) >= Some(summary.point) {
                    return Err(stored.fault("is repeated or out of order"));
                }
                if plan.is_some_and(|plan| !may_end(plan, summary)) {
                    let runs = summary.runs();
                    return Err(stored.fault(format!("has {runs} runs, which the plan rules out")));
                }
            }
            cost.add(series);
            plan.iter().for_each(|plan| self.task.advance("rows", cost.rows, plan.point_count()));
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
        columns: Columns,
        plan: Option<&Plan>,
        whole: Cost,
    ) -> Result<Replayed, Error> {
        let path = folder.file(file);
        let sample = if self.all { Sample::ALL } else { Sample::new(whole.series, whole.work) };
        let mut stored = Text::summaries(&path, columns)?;
        let (mut behind, mut rows, mut is_owed) = (Cost::default(), 0, false);
        self.each_series(&path, columns, |series| {
            is_owed |= sample.contains(behind.series);
            if is_owed && (self.all || Cost::of(series).work <= BUDGET) {
                let own =
                    plan_of(series, columns, plan).map_err(|why| Error::damaged(&path, why))?;
                let advance = |games| self.task.advance("games", behind.games + games, whole.games);
                self.compare(&own, Engine::Reference, &mut no_recall, &mut stored, advance)?;
                (rows, is_owed) = (rows + series.len() as u64, false);
            } else {
                stored.skip(series.len())?;
            }
            behind.add(series);
            Ok(())
        })?;
        Ok(Replayed { file, rows, of: whole.rows })
    }

    /// Visits the rows, with those that were read off the same games taken together.
    fn each_series(
        self,
        path: &Path,
        columns: Columns,
        mut visit: impl FnMut(&[Summary]) -> Result<(), Error>,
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
    runs == most || runs < most && plan.margin().is_some_and(may_stop)
}

/// The part of a plan that gave these rows. A probe has the seeds from 1 up.
fn plan_of(series: &[Summary], columns: Columns, whole: Option<&Plan>) -> Result<Plan, PlanError> {
    let mut settings =
        Settings { peak: columns.counters == Counter::WITH_PEAK, ..Settings::default() };
    for parameter in columns.parameters.iter() {
        let codes = series.iter().map(|summary| summary.point.get(parameter).into());
        settings.set(parameter, ValueSet::of(codes).map_err(PlanError::new)?);
    }
    match whole {
        Some(whole) if whole.margin().is_some() => {
            settings.margin = whole.margin().map(Given::from);
            settings.runs = Some(whole.seeds().len().into());
        }
        Some(whole) => settings.seeds = Some(whole.seeds().clone().into()),
        None => settings.runs = Some(series[0].runs().into()),
    }
    Plan::new(&settings)
}
