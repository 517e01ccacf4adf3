//! A plan: its keys, and the space of points that they give.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::check;
use super::design::Design;
use super::error::PlanError;
use super::grid::Grid;
use super::keys::Settings;
use super::listed::{Listed, codes_of, completions};
use super::metric::Metric;
use super::record::Record;
use super::scenarios;
use super::series::{PointCounts, Series};
use super::value_set::ValueSet;
use crate::model::{Codes, Domain, Parameter, ParameterSet, Point};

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
    /// A plain plan for each of a config's scenarios that has any points.
    Scenarios(Vec<Plan>),
}

impl Plan {
    pub(crate) fn new(settings: &Settings) -> Result<Self, PlanError> {
        let settings = &*settings.with_one_map_list()?;
        let record = Record::checked(settings)?;
        let plan = if record.scenarios.is_empty() {
            Self::plain(record, ParameterSet::default(), settings)?
        } else {
            let (plans, counts) = scenarios::plans(&record, settings)?;
            Self::assemble(record, Space::Scenarios(plans), counts, settings)
        };
        check::size(&plan.record, &plan.counts, settings)?;
        Ok(plan)
    }

    /// A plan without a config's scenarios, which may have no point. If it is one of them, `own`
    /// are the parameters that it sets.
    pub(super) fn plain(
        record: Record,
        own: ParameterSet,
        settings: &Settings,
    ) -> Result<Self, PlanError> {
        let (space, counts) = if let Some(table) = &settings.points {
            let (listed, counts) = Listed::from_design(&table.value, &record, settings)?;
            (Space::Listed(listed), counts)
        } else if let Some(sample) = record.sample.zip(record.sample_seed) {
            let (listed, counts) = Listed::from_sample(sample, own, &record, settings)?;
            (Space::Listed(listed), counts)
        } else {
            let (grid, counts) = Grid::new(&record, settings)?;
            (Space::Grid(grid), counts)
        };
        Ok(Self::assemble(record, space, counts, settings))
    }

    fn assemble(record: Record, space: Space, counts: PointCounts, settings: &Settings) -> Self {
        let is_needed = |design: &&Arc<Design>| {
            record.by_row
                || record.selected.is_some()
                || !record.scenarios.is_empty()
                || design.rows.iter().any(|row| row.densities != ParameterSet::default())
        };
        let design = settings.points.as_ref().map(|given| &given.value).filter(is_needed).cloned();
        Self { record, space: space.into(), counts, design, levels: Default::default() }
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

    /// This plan, with results that lead with another metric.
    pub(crate) fn with_metric(mut self, metric: Metric) -> Self {
        if metric != self.record.metric() {
            self.record.metric = Some(metric);
        }
        self
    }

    /// Settings that give this plan again, and over which other keys can be laid.
    pub(crate) fn settings(&self) -> Settings {
        let from_points = || Design::of_points(self.record.table_columns(), &mut self.points());
        let table = match &self.design {
            Some(design) => Some(Arc::clone(design)),
            None => self.record.from_table.then(from_points).map(Arc::new),
        };
        self.record.settings(table)
    }

    /// A table that was made again from a stored plan's points lacks the rows that gave none. This
    /// counts them again, if the two plans have the same points.
    pub(crate) fn counted_like(mut self, stored: &Self) -> Self {
        if self.has_points_of(stored) {
            let (own, stored) = (&mut self.counts, &stored.counts);
            own.overfull = own.overfull.max(stored.overfull);
            own.off_population = own.off_population.max(stored.off_population);
            own.repeated = own.repeated.max(stored.repeated);
            own.unplayable = own.unplayable.max(stored.unplayable);
        }
        self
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
        self.series_from(0)
    }

    /// The series from this index on. A grid gets there without walking through those before.
    pub(crate) fn series_from(
        &self,
        index: u64,
    ) -> Box<dyn Iterator<Item = Series<'_>> + Send + '_> {
        let count = self.counts.series.saturating_sub(index) as usize;
        match &*self.space {
            Space::Grid(grid) => Box::new(grid.series_from(index).take(count)),
            Space::Listed(listed) => Box::new(listed.series().skip(index as usize).take(count)),
            Space::Scenarios(plans) => {
                let mut left_to_pass = index;
                let series = plans.iter().flat_map(move |plan| {
                    let passed = left_to_pass.min(plan.counts.series);
                    left_to_pass -= passed;
                    plan.series_from(passed)
                });
                Box::new(series.take(count))
            }
        }
    }

    /// Each of a config's scenarios as a plain plan, in order. One with no point is left out. The
    /// labels of a table are not among them: they are a column like any other.
    pub(crate) fn scenarios(&self) -> &[Plan] {
        if let Space::Scenarios(plans) = &*self.space { plans } else { &[] }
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

    /// The table's own rows, where it has densities, or the plan has scenarios or `by_row`.
    pub(crate) fn design(&self) -> Option<&Arc<Design>> {
        self.design.as_ref()
    }

    /// Each of those rows, counted from 1, with each combination of what the other keys add.
    pub(crate) fn design_points(&self) -> impl Iterator<Item = (u64, Codes)> {
        let plans = match self.scenarios() {
            [] => std::slice::from_ref(self),
            scenarios => scenarios,
        };
        let rows = self.design.iter().flat_map(|design| &design.rows);
        (1..).zip(rows).flat_map(move |(number, &row)| {
            plans.iter().flat_map(move |Plan { record, .. }| {
                completions(row, record.given()).map(move |row| (number, codes_of(&row, record)))
            })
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
        self.levels[parameter as usize].get_or_init(|| {
            if !self.record.columns().contains(parameter) {
                return parameter.default().into_iter().collect();
            }
            self.find_levels(parameter).into_iter().collect()
        })
    }

    fn find_levels(&self, parameter: Parameter) -> BTreeSet<u32> {
        let given = self.record.levels(parameter);
        match (&*self.space, given) {
            (Space::Grid(grid), _) if parameter == Parameter::MapSize => {
                grid.codes_on_grounds(parameter)
            }
            (Space::Grid(grid), None) => grid.codes_on_grounds(parameter),
            (Space::Scenarios(plans), _) if !self.is_listed() => {
                let are_counts = !self.record.is_density(parameter);
                let mut levels = BTreeSet::new();
                for plan in plans {
                    match &*plan.space {
                        Space::Grid(grid) if are_counts && parameter.domain() == Domain::Cells => {
                            levels.extend(grid.codes_on_grounds(parameter));
                        }
                        _ => levels.extend(plan.levels(parameter)),
                    }
                }
                levels
            }
            (Space::Grid(_), Some(levels)) => levels.set.iter().map(|it| it as u32).collect(),
            (_, Some(levels)) if levels.set.len() == 1 && parameter != Parameter::MapSize => {
                BTreeSet::from([levels.set.min() as u32])
            }
            _ => {
                // Collecting would first hold a level for every point.
                let mut levels = BTreeSet::new();
                levels.extend(self.points().map(|point| self.record.level(parameter, &point)));
                levels
            }
        }
    }

    /// The parameters that have more than one level, less those that only follow from the map.
    pub(crate) fn swept(&self) -> Vec<Parameter> {
        let is_swept = |&it: &Parameter| self.levels(it).len() > 1 && !self.record.follows_map(it);
        self.record.columns().iter().filter(is_swept).collect()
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
