//! The rows of `effects.csv`, which say how much of each metric's variance is due to each source.

use super::columns::{Column, ColumnKind};
use super::decode::Cells;
use crate::model::{Counter, Parameter, Value};
use crate::plan::Metric;

/// A row of `effects.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub metric: Metric,
    pub source: Source,
    /// None if the metric never varies.
    pub share: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Parameter(Parameter),
    Interactions,
    Chance,
}

impl Source {
    pub fn all(swept: &[Parameter]) -> impl Iterator<Item = Self> {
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
    /// The metrics that the file has: the humans' wins, and then these counters.
    pub fn metrics(counters: &[Counter]) -> impl Iterator<Item = Metric> {
        [Metric::default()].into_iter().chain(counters.iter().copied().map(Metric::Mean))
    }

    pub fn columns() -> [Column; 3] {
        [
            Column::of_names("metric", Self::metrics(Counter::WITH_PEAK).map(Metric::name)),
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
        let metric = Self::metrics(Counter::WITH_PEAK).find(|metric| metric.name() == name)?;
        let name = cells.text()?;
        let source = Source::all(Parameter::ALL).find(|source| source.name() == name)?;
        Some(Self { metric, source, share: cells.real_or_empty()? })
    }
}
