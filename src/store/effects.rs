//! `effects.csv`: how much of each metric's variance is due to each source.
//!
//! It is computed from `summary.csv` as written, so it is the same however the sweep was played.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::checksum::{FileRecord, Part};
use super::columns::Value;
use super::decode::{self, Cells, Rows};
use super::folder::Locked;
use super::names::{EFFECTS, SUMMARY};
use super::{Results, StoreError, encode};
use crate::engine::check;
use crate::model::{Counter, Outcome, Parameter};
use crate::plan::Plan;
use crate::stats::Squares;
use crate::sweep::{Summary, Totals};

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
    HumansWin,
    Counter(Counter),
}

impl Metric {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::HumansWin].into_iter().chain(Counter::ALL.iter().copied().map(Self::Counter))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::HumansWin => Outcome::HumansWin.name(),
            Self::Counter(counter) => counter.name(),
        }
    }

    /// The mean over a point's runs, and their mean squared distance to it.
    fn moments(self, summary: &Summary) -> (f64, f64) {
        match self {
            Self::HumansWin => {
                let share = summary.share(Outcome::HumansWin);
                (share, share * (1.0 - share))
            }
            Self::Counter(counter) => {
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

fn header() -> [String; 3] {
    ["metric", "source", "share"].map(str::to_owned)
}

/// Adds the file to a sweep's finished work, if it applies.
pub(super) fn write(
    folder: &Locked,
    plan: &Plan,
    totals: &Totals,
    stop: &AtomicBool,
) -> Result<Option<FileRecord>, StoreError> {
    let Some(effects) = compute(&folder.part(SUMMARY), plan, totals, stop)? else {
        return Ok(None);
    };
    let mut rows = Vec::new();
    for Effect { metric, source, share } in effects {
        let share = share.map_or(Value::Undefined, Value::Real);
        for value in [Value::Name(metric.name()), Value::Name(source.name()), share] {
            encode::cell(&mut rows, value);
        }
        encode::end_row(&mut rows);
    }
    let mut part = Part::create(folder.part(EFFECTS), &encode::header(&header()))?;
    part.append(&rows)?;
    part.finish().map(Some)
}

/// The effects of a full grid of two or more points, each with the same two or more runs.
fn compute(
    summary: &Path,
    plan: &Plan,
    totals: &Totals,
    stop: &AtomicBool,
) -> Result<Option<Vec<Effect>>, StoreError> {
    let (census, runs) = (plan.census(), totals.runs() / plan.point_count());
    if census.points < 2 || runs < 2 || census.overfull + census.off_population > 0 {
        return Ok(None);
    }
    let swept = plan.swept();
    let values: Vec<_> = swept.iter().map(|&parameter| plan.values(parameter)).collect();
    if values.iter().map(|all| all.len() as u64).fold(1, u64::saturating_mul) != census.points {
        return Ok(None);
    }

    let empty = Squares::new(values.iter().map(Vec::len));
    let mut metrics: Vec<_> = Metric::all().map(|metric| (metric, empty.clone())).collect();
    let mut levels = vec![0; swept.len()];
    for row in decode::summaries(summary)? {
        check(stop)?;
        let row = row?;
        if row.runs() != runs {
            return Ok(None);
        }
        for ((level, &parameter), values) in levels.iter_mut().zip(&swept).zip(&values) {
            *level = (values.binary_search(&row.point.get(parameter)))
                .map_err(|_| StoreError::damaged(summary, "it has a point that the plan lacks"))?;
        }
        for (metric, squares) in &mut metrics {
            let (mean, variance) = metric.moments(&row);
            squares.add(&levels, mean, variance);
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

impl Results {
    /// The rows of `effects.csv`, or none where it does not apply.
    pub fn effects(&self) -> Result<Vec<Effect>, StoreError> {
        match self.manifest.files.contains_key(EFFECTS) {
            true => Rows::open(&self.folder.file(EFFECTS), &header(), parse)?.collect(),
            false => Ok(Vec::new()),
        }
    }
}

fn parse(cells: &mut Cells) -> Option<Effect> {
    let name = cells.text()?;
    let metric = Metric::all().find(|metric| metric.name() == name)?;
    let name = cells.text()?;
    let source = Source::all(&Parameter::ALL).find(|source| source.name() == name)?;
    Some(Effect { metric, source, share: cells.real_or_empty()? })
}
