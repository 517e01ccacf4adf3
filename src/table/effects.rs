//! `effects.csv`: how much of each metric's variance is due to each source.
//!
//! It is computed from `summary.csv` as written, so it is the same however the sweep was played.

use super::columns::{Column, ColumnKind};
use super::decode::Cells;
use crate::error::Error;
use crate::model::{Counter, Outcome, Parameter, Value};
use crate::plan::Plan;
use crate::stats::Squares;
use crate::sweep::Summary;

/// A row of `effects.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub metric: Metric,
    pub source: Source,
    /// None if the metric never varies.
    pub share: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Share(Outcome),
    Mean(Counter),
}

impl Metric {
    /// Those that `effects.csv` has.
    pub fn all(counters: &[Counter]) -> impl Iterator<Item = Self> {
        [Self::Share(Outcome::HumansWin)]
            .into_iter()
            .chain(counters.iter().copied().map(Self::Mean))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Share(outcome) => outcome.name(),
            Self::Mean(counter) => counter.name(),
        }
    }

    /// The mean over a point's runs, and their mean squared distance to it.
    fn moments(self, summary: &Summary) -> (f64, f64) {
        match self {
            Self::Share(outcome) => {
                let share = summary.share(outcome);
                (share, share * (1.0 - share))
            }
            Self::Mean(counter) => {
                let (spread, runs) = (summary.get(counter), summary.runs() as f64);
                (spread.mean, spread.sd.map_or(0.0, |sd| sd * sd * (runs - 1.0) / runs))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Parameter(Parameter),
    Interactions,
    Chance,
}

impl Source {
    fn all(swept: &[Parameter]) -> impl Iterator<Item = Self> {
        swept.iter().copied().map(Self::Parameter).chain([Self::Interactions, Self::Chance])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Parameter(parameter) => parameter.name(),
            Self::Interactions => "interactions",
            Self::Chance => "chance",
        }
    }
}

impl Effect {
    pub fn columns() -> [Column; 3] {
        [
            Column::of_names("metric", Metric::all(Counter::WITH_PEAK).map(Metric::name)),
            Column::of_names("source", Source::all(Parameter::ALL).map(Source::name)),
            Column::new("share", ColumnKind::Real),
        ]
    }

    pub fn cells(&self) -> [Value; 3] {
        let share = self.share.map_or(Value::Undefined, Value::Real);
        [self.metric.name().into(), self.source.name().into(), share]
    }

    pub fn parse(cells: &mut Cells) -> Option<Self> {
        let name = cells.text()?;
        let metric = Metric::all(Counter::WITH_PEAK).find(|metric| metric.name() == name)?;
        let name = cells.text()?;
        let source = Source::all(Parameter::ALL).find(|source| source.name() == name)?;
        Some(Self { metric, source, share: cells.real_or_empty()? })
    }
}

/// Whether the plan is a full grid of two or more points, with two or more runs.
pub fn may_apply(plan: &Plan) -> bool {
    let counts = plan.counts();
    let sizes = plan.swept().into_iter().map(|parameter| plan.levels(parameter).len() as u64);
    counts.points > 1
        && plan.seeds().len() > 1
        && counts.overfull + counts.off_population == 0
        && sizes.fold(1, u64::saturating_mul) == counts.points
}

/// The effects, if they apply and every point has the same runs. `runs` counts those of all
/// points, and the summaries must be the plan's.
pub fn compute(
    plan: &Plan,
    runs: u64,
    summaries: impl Iterator<Item = Result<Summary, Error>>,
) -> Result<Option<Vec<Effect>>, Error> {
    if !may_apply(plan) {
        return Ok(None);
    }
    let (swept, record, runs) = (plan.swept(), plan.record(), runs / plan.point_count());
    let sizes = swept.iter().map(|&parameter| plan.levels(parameter).len());
    let empty = Squares::new(sizes);
    let mut metrics = Vec::from_iter(Metric::all(record.counters()).map(|it| (it, empty.clone())));
    let mut indices = vec![0; swept.len()];
    for row in summaries {
        let row = row?;
        if row.runs() != runs {
            return Ok(None);
        }
        for (index, &parameter) in indices.iter_mut().zip(&swept) {
            let level = record.level(parameter, &row.point);
            *index = plan.levels(parameter).partition_point(|&other| other < level);
        }
        for (metric, squares) in &mut metrics {
            let (mean, variance) = metric.moments(&row);
            squares.add(&indices, mean, variance);
        }
    }

    let effects = metrics.into_iter().flat_map(|(metric, squares)| {
        let shares = squares.shares().into_iter();
        let mut shares =
            shares.flat_map(|of| of.alone.into_iter().chain([of.interactions, of.chance]));
        Source::all(&swept).map(move |source| Effect { metric, source, share: shares.next() })
    });
    Ok(Some(effects.collect()))
}
