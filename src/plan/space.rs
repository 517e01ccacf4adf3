//! A plan: its keys, and the space of points that they give.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::design::{Design, DesignRow};
use super::error::PlanError;
use super::grid::Grid;
use super::listed::{Listed, completions};
use super::record::Record;
use super::series::{PointCounts, Series};
use super::settings::Settings;
use super::value_set::ValueSet;
use super::{check, sample};
use crate::model::{Codes, Parameter, Point};

/// The points of a sweep and the seeds to play at each. A grid is never held in memory.
#[derive(Clone, Debug)]
pub struct Plan {
    record: Record,
    space: Arc<Space>,
    counts: PointCounts,
    /// A table's own rows, if its points alone could not give them again.
    design: Option<Arc<Design>>,
    /// Each parameter's levels, once they are asked for.
    levels: [OnceLock<Vec<u32>>; Parameter::COUNT],
}

#[derive(Debug)]
enum Space {
    Grid(Grid),
    Listed(Listed),
}

impl Plan {
    pub(crate) fn new(settings: &Settings) -> Result<Self, PlanError> {
        let record = Record::checked(settings)?;
        let design = settings.points.as_ref().map(|given| &given.value);
        let listed = |(listed, counts)| (Space::Listed(listed), counts);
        let (space, counts) = match (design, record.sample.zip(record.sample_seed)) {
            (Some(design), _) => Listed::from_design(design, &record, settings).map(listed)?,
            (None, Some((size, seed))) => {
                let draws = sample::latin_hypercube(&record, size as usize, seed);
                Listed::new(draws.into_iter(), None, &record, settings).map(listed)?
            }
            (None, None) => Grid::new(&record, settings).map(|(it, n)| (Space::Grid(it), n))?,
        };
        check::size(&record, &counts, settings)?;
        let has_densities =
            |design: &Design| design.rows.iter().any(|row| row.densities != Default::default());
        let design = design.filter(|design| record.by_row || has_densities(design)).cloned();
        Ok(Self { record, space: space.into(), counts, design, levels: Default::default() })
    }

    /// The plan of a table that was stored with its points and their counts.
    pub(crate) fn from_points(record: Record, points: Listed, counts: PointCounts) -> Self {
        let space = Space::Listed(points).into();
        Self { record, space, counts, design: None, levels: Default::default() }
    }

    /// This plan's points, with the keys and counts of a stored plan that has the same.
    pub(crate) fn with_keys(&self, record: Record, counts: PointCounts) -> Self {
        Self { record, counts, levels: Default::default(), ..self.clone() }
    }

    /// Settings that give this plan again, and over which other keys can be laid.
    pub(crate) fn settings(&self) -> Settings {
        let from_points = || {
            let columns = self.record.table_columns();
            let row = |point: Point| {
                let values =
                    columns.iter().fold(Codes::default(), |row, &it| row.with(it, point.get(it)));
                DesignRow { values, ..DesignRow::default() }
            };
            let mut rows: Vec<_> =
                (2..).zip(self.points()).map(|(line, it)| DesignRow { line, ..row(it) }).collect();
            rows.sort_by_key(DesignRow::content);
            rows.dedup_by_key(|row| row.content());
            Arc::new(Design { name: "points.csv".to_owned(), columns, rows })
        };
        self.record
            .settings(self.design.clone().or_else(|| self.record.from_table.then(from_points)))
    }

    /// This plan, with the counts of what a stored one left out if the two have the same points.
    pub(crate) fn counted_like(self, stored: &Self) -> Self {
        if self.has_points_of(stored) { Self { counts: stored.counts, ..self } } else { self }
    }

    /// The start of this plan, up to this many series with this many points.
    pub(crate) fn start(&self, series: u64, points: u64) -> Self {
        let counts = PointCounts { series, points, ..self.counts };
        Self { counts, levels: Default::default(), ..self.clone() }
    }

    /// How many points there are.
    pub fn point_count(&self) -> u64 {
        self.counts.points
    }

    /// The points, in the order of the results.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.series().flat_map(Series::points)
    }

    /// The points, with those that differ only in their turn limit taken together.
    pub(crate) fn series(&self) -> Box<dyn Iterator<Item = Series<'_>> + Send + '_> {
        let count = self.counts.series as usize;
        match &*self.space {
            Space::Grid(grid) => Box::new(grid.series().take(count)),
            Space::Listed(listed) => Box::new(listed.series().take(count)),
        }
    }

    pub(crate) fn has_points_of(&self, other: &Plan) -> bool {
        // Equal keys spare walking a grid that may be huge.
        let same_grid = !self.is_listed() && self.record == other.record;
        same_grid || self.counts.points == other.counts.points && self.series().eq(other.series())
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn counts(&self) -> &PointCounts {
        &self.counts
    }

    /// The table's own rows, where it has densities or the plan asks for `by_row`.
    pub(crate) fn design(&self) -> Option<&Arc<Design>> {
        self.design.as_ref()
    }

    /// Each of those rows, counted from 1, with each combination of what the other keys add.
    pub(crate) fn design_points(&self) -> impl Iterator<Item = (u64, Codes)> {
        (1..).zip(self.design.iter().flat_map(|design| &design.rows)).flat_map(|(number, &row)| {
            completions(row, &self.record).map(move |row| (number, row.codes()))
        })
    }

    /// The seeds of each point. With a margin, a point may stop before the last.
    pub(crate) fn seeds(&self) -> &ValueSet {
        &self.record.seeds
    }

    pub(crate) fn margin(&self) -> Option<f64> {
        self.record.margin
    }

    /// A parameter's levels, in ascending order: its codes, or its densities where it was given
    /// as such. In a grid, some may be in no point.
    pub(crate) fn levels(&self, parameter: Parameter) -> &[u32] {
        self.levels[parameter as usize].get_or_init(|| match self.record.levels(parameter) {
            Some(levels) if !self.is_listed() || levels.set.len() == 1 => {
                levels.set.iter().map(|level| level as u32).collect()
            }
            _ if !self.record.columns().contains(parameter) => Vec::from_iter(parameter.default()),
            _ => {
                let mut levels = BTreeSet::new();
                levels.extend(self.points().map(|point| self.record.level(parameter, &point)));
                levels.into_iter().collect()
            }
        })
    }

    /// The parameters that have more than one level.
    pub(crate) fn swept(&self) -> Vec<Parameter> {
        self.record.columns().iter().filter(|&it| self.levels(it).len() > 1).collect()
    }

    /// Those that have a column and one level, each with that level.
    pub(crate) fn fixed(&self) -> impl Iterator<Item = (Parameter, u32)> {
        self.record.columns().iter().filter_map(|parameter| match self.levels(parameter) {
            &[only] => Some((parameter, only)),
            _ => None,
        })
    }

    /// Whether the points come from a table or a sample.
    pub(crate) fn is_listed(&self) -> bool {
        self.record.is_listed()
    }
}
