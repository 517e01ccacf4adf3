//! A saved result that new measurements are compared with.

use std::collections::BTreeSet;
use std::path::Path;

use super::measurement::{Case, Measurement, Provenance};
use super::saved::read_saved;
use crate::error::Error;
use crate::message::Severity;
use crate::model::{Label, Point, Setup};
use crate::plan::abridged;
use crate::work::Task;

pub struct Baseline<'a> {
    pub path: &'a Path,
    pub saved: Vec<Measurement>,
}

impl<'a> Baseline<'a> {
    pub fn read(path: &'a Path) -> Result<Self, Error> {
        Ok(Self { path, saved: read_saved(path)? })
    }

    /// What it holds for the same games and threads: that of the same engine, if there is one.
    pub fn find(&self, case: &Case) -> Option<&Measurement> {
        let is_alike = |saved: &&Measurement| {
            saved.threads == case.threads && are_same_games(saved.point(), case.point)
        };
        let alike = || self.saved.iter().filter(is_alike);
        let of_same_engine = alike().find(|saved| saved.engine == case.engine.name());
        of_same_engine.or_else(|| alike().next())
    }

    /// Says how the comparison will fall short, and fails if there is nothing to compare.
    pub fn check(&self, cases: &[Case], now: &Provenance, task: &Task) -> Result<(), Error> {
        let path = self.path.display();
        let pairs: Vec<_> =
            cases.iter().filter_map(|case| Some((case, self.find(case)?))).collect();
        let Some((_, first)) = pairs.first() else {
            return Err(Error::input(format!(
                "{path} has none of these workloads on these threads"
            ))
            .help("name no workload and no threads, and its own are timed"));
        };
        let lacking = cases.len() - pairs.len();
        if lacking > 0 {
            let note = format!("{path} lacks {lacking} of these {} measurements", cases.len());
            task.tell(Severity::Note, note);
        }
        let processor = &first.provenance.processor;
        if !processor.is_empty() && *processor != now.processor {
            let warning = format!("{path} was taken on another processor: {}", abridged(processor));
            task.tell(Severity::Warning, warning);
        }
        let engines: BTreeSet<_> =
            pairs.iter().map(|(case, saved)| (&saved.path, case.engine.path_name())).collect();
        for (theirs, ours) in engines.into_iter().filter(|(theirs, ours)| *theirs != ours) {
            let theirs = abridged(theirs);
            let warning = format!("{path} was taken with another engine: `{theirs}`, not `{ours}`");
            task.tell(Severity::Warning, warning);
        }
        Ok(())
    }
}

/// The names of scenarios and maps change no game, and differ from one plan to the next.
fn are_same_games(a: Point, b: Point) -> bool {
    let unnamed = |setup| Setup { scenario: Label::NONE, map: Label::NONE, ..setup };
    a.turns == b.turns
        && unnamed(a.setup) == unnamed(b.setup)
        && a.setup.drawing() == b.setup.drawing()
}
