//! Running a plan in memory: the library's way in.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use super::{Encoder, SeriesTally, Summary, Sweep, SweepState, no_recall};
use crate::engine::{Engine, Stopped};
use crate::model::{Counter, Run, Setup};
use crate::plan::{Plan, Series};

/// A result of a sweep.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Row<'a> {
    /// A row of `runs.csv`.
    Run(&'a Run),
    /// A row of `summary.csv`. It comes after all its point's runs.
    Summary(&'a Summary),
}

/// Hands on the results as they are.
pub(super) struct Values;

impl Encoder for Values {
    type Runs = Vec<Run>;
    type Summaries = Vec<Summary>;

    fn counters(&self) -> &'static [Counter] {
        Counter::WITH_PEAK
    }

    fn games(&self, out: &mut Vec<Run>, _: &Setup, runs: impl Iterator<Item = Run>) {
        out.extend(runs);
    }

    fn series(&self, out: &mut Vec<Summary>, series: Series, tally: &SeriesTally) {
        out.extend(tally.summaries(series));
    }
}

impl Plan {
    /// Plays the plan on the current rayon pool, and returns the summary of each point, in order.
    pub fn summaries(&self) -> Vec<Summary> {
        let mut summaries = Vec::new();
        let _ = self.run(|row| {
            if let Row::Summary(summary) = row {
                summaries.push(summary.clone());
            }
            ControlFlow::<()>::Continue(())
        });
        summaries
    }

    /// Plays the plan on the current rayon pool, and passes each row to `visit` until that breaks.
    /// Runs come in the order of `runs.csv`, and summaries in that of `summary.csv`. No more than
    /// a few megabytes of rows are held for each thread.
    pub fn run<B: Send>(
        &self,
        mut visit: impl FnMut(Row<'_>) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        let stop = AtomicBool::new(false);
        let sweep = Sweep::new(self, Engine::Auto, &stop);
        let mut flow = ControlFlow::Continue(());
        // Only a break stops it early, and `flow` keeps that.
        let _ = sweep.run(&mut SweepState::default(), &Values, &mut no_recall, |batch, _| {
            let summaries = batch.summaries.iter().flatten().map(Row::Summary);
            let mut rows = batch.runs.iter().map(Row::Run).chain(summaries);
            flow = rows.try_for_each(&mut visit);
            flow.is_continue().then_some(()).ok_or(Stopped)
        });
        flow
    }
}
