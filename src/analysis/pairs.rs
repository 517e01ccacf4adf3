//! Pairs each point of a sweep with the baseline's point that is otherwise the same.

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::axis::{axes_of, naming};
use super::dimension::{Dimension, levels_at};
use crate::error::Error;
use crate::model::{Codes, Parameter, ParameterSet, Point};
use crate::plan::{DesignRow, Plan, percentage};
use crate::sweep::Summary;
use crate::table::decode::Rows;
use crate::work::Task;

/// Opens a plan's summaries at their first row.
pub type OpenRows<'a> = &'a dyn Fn() -> Result<Rows<Summary>, Error>;

/// A parameter's value as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    pub parameter: Parameter,
    pub is_density: bool,
    pub number: u32,
}

impl Level {
    fn of(row: &DesignRow, parameter: Parameter) -> Self {
        let is_density = row.densities.contains(parameter);
        Self { parameter, is_density, number: row.values[parameter] }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { parameter, is_density, number } = *self;
        f.pad(&if is_density { percentage(number.into()) } else { parameter.show(number) })
    }
}

/// A plan's points as the user gave them, with densities in place of the counts that they became.
pub struct GivenPoints {
    pub plan: Plan,
    /// The index of the table's row that gave each point, where that row has densities.
    table_rows: HashMap<Codes, u32>,
}

impl GivenPoints {
    pub fn of(plan: &Plan, task: &Task) -> Result<Self, Error> {
        let mut table_rows = HashMap::new();
        if let Some(design) = plan.design() {
            for (number, codes) in plan.design_points() {
                task.check()?;
                let index = number as u32 - 1;
                if design.rows[index as usize].densities != ParameterSet::default() {
                    table_rows.entry(codes).or_insert(index);
                }
            }
        }
        Ok(Self { plan: plan.clone(), table_rows })
    }

    fn row(&self, point: &Point) -> DesignRow {
        let (record, codes) = (self.plan.record(), point.codes());
        let mut given = DesignRow { values: codes, ..DesignRow::default() };
        for parameter in record.columns().iter() {
            let levels = record.levels_in(point.setup.scenario, parameter);
            if let Some(levels) = levels.filter(|levels| levels.is_density) {
                let density = levels.level(codes[parameter], point.setup.open_cells());
                given.set(parameter, density, true);
            }
        }
        if let Some((design, &index)) = self.plan.design().zip(self.table_rows.get(&codes)) {
            let row = &design.rows[index as usize];
            for parameter in row.densities.iter() {
                given.set(parameter, row.values[parameter], true);
            }
        }
        given
    }

    pub fn level(&self, parameter: Parameter, point: &Point) -> Level {
        Level::of(&self.row(point), parameter)
    }

    /// A parameter in the form in which it was given at a point: as a count or as a density.
    pub fn dimension(&self, parameter: Parameter, point: &Point) -> Dimension<'static> {
        match self.level(parameter, point).is_density {
            true => Dimension::Density(parameter, None),
            false => Dimension::Of(parameter),
        }
    }

    /// The values of a parameter in order, and the other parameters that have several values.
    pub fn survey(
        &self,
        by: Parameter,
        task: &Task,
    ) -> Result<(Vec<Level>, Vec<Parameter>), Error> {
        let (mut levels, mut varied) = (BTreeSet::new(), ParameterSet::default());
        let mut first = None;
        for point in task.counting(self.plan.point_count(), self.plan.points().map(Ok)) {
            let given = self.row(&point?);
            let first = first.get_or_insert(given);
            for parameter in Parameter::all().filter(|&parameter| parameter != by) {
                if Level::of(&given, parameter) != Level::of(first, parameter) {
                    varied.insert(parameter);
                }
            }
            levels.insert(Level::of(&given, by));
        }
        Ok((levels.into_iter().collect(), varied.iter().collect()))
    }

    /// The point that has another value of one parameter, and all else as given.
    fn with(&self, point: &Point, level: Level) -> Option<Point> {
        let mut given = self.row(point);
        given.densities = given.densities.iter().filter(|&it| it != level.parameter).collect();
        given.set(level.parameter, level.number, level.is_density);
        Point::from_codes(&given.codes()).ok()
    }
}

pub struct Pairs {
    pub points: GivenPoints,
    pub baseline: Level,
    /// The parameters that tell the pairs of one value apart.
    pub others: Vec<Parameter>,
    /// The parameters among `others` that some scenario sweeps and the baseline does not.
    pub subdivisions: Vec<Parameter>,
    /// The baseline's points in order, each with the byte at which its row starts. The rows
    /// themselves would take ten times the memory.
    baselines: Vec<(Point, u64)>,
    /// For each row, the index of its partner in `baselines`.
    partners: Vec<Option<u32>>,
}

impl Pairs {
    /// `others` are the parameters that vary beside the baseline's.
    pub fn new(
        points: GivenPoints,
        baseline: Level,
        others: Vec<Parameter>,
        open: OpenRows,
        task: &Task,
    ) -> Result<Self, Error> {
        let by = baseline.parameter;
        let is_baseline = |point: &Point| match by.is_label() {
            true => point.get(by) == baseline.number,
            false => points.with(point, baseline) == Some(*point),
        };
        let mut rows = open()?;
        let rows_with_starts = std::iter::from_fn(|| {
            let start = rows.byte();
            Some(rows.next()?.map(|row| (row.point, start)))
        });
        let mut baselines = Vec::new();
        for row in task.counting(points.plan.point_count(), rows_with_starts) {
            let (point, start) = row?;
            if is_baseline(&point) {
                baselines.push((point, start));
            }
        }

        let mut pairs = Self {
            points,
            baseline,
            others,
            subdivisions: Vec::new(),
            baselines,
            partners: Vec::new(),
        };
        if by.is_label() {
            pairs.match_by_what_the_baseline_sweeps(task)?;
        } else {
            pairs.match_by_all_else(task)?;
        }
        Ok(pairs)
    }

    fn match_by_all_else(&mut self, task: &Task) -> Result<(), Error> {
        self.partners = partners(&self.points.plan, task, &|point| {
            let wanted = self.points.with(point, self.baseline)?;
            self.baselines.binary_search_by_key(&wanted, |&(point, _)| point).ok()
        })?;
        Ok(())
    }

    /// A scenario or a map brings other values with it, so not all else can stay equal.
    fn match_by_what_the_baseline_sweeps(&mut self, task: &Task) -> Result<(), Error> {
        let plan = &self.points.plan;
        let Level { parameter: by, number, .. } = self.baseline;
        let axes = axes_of(plan, Some(&|point| point.get(by) == number));
        let swept = naming(axes.iter().filter(|axis| axis.swept > 1));
        let mut index_by_levels = HashMap::new();
        for (index, (point, _)) in self.baselines.iter().enumerate() {
            index_by_levels.entry(levels_at(&swept, point)).or_insert(index);
        }
        let partner = |point: &Point| index_by_levels.get(&levels_at(&swept, point)).copied();
        self.partners = partners(plan, task, &partner)?;

        // A parameter that a scenario or a map settles needs no column beside that name.
        let all_axes = axes_of(plan, None);
        let named = || all_axes.iter().filter(|axis| axis.dimension.is_label());
        let follows = |parameter| named().flat_map(|it| &it.followers).any(|it| it.is(parameter));
        let is_swept = |parameter| swept.iter().any(|it| it.is(parameter));
        self.others.retain(|&parameter| is_swept(parameter) || !follows(parameter));
        if by == Parameter::Scenario {
            self.subdivisions = self.others.iter().copied().filter(|&it| !is_swept(it)).collect();
        }
        Ok(())
    }

    /// How many points have no partner.
    pub fn unpaired(&self) -> u64 {
        self.partners.iter().filter(|partner| partner.is_none()).count() as u64
    }

    /// Visits each point that has a partner, and that partner, in the order of the rows.
    pub fn visit(
        &self,
        open: OpenRows,
        task: &Task,
        visit: &mut dyn FnMut(&Summary, &Summary) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut baseline_rows = open()?;
        let mut last_read: Option<Summary> = None;
        let rows = task.counting(self.points.plan.point_count(), open()?);
        for (row, &partner) in rows.zip(&self.partners) {
            let row = row?;
            let Some(partner) = partner else { continue };
            let (point, start) = self.baselines[partner as usize];
            if row.point == point {
                continue;
            }
            if last_read.as_ref().is_none_or(|last| last.point != point) {
                if baseline_rows.byte() != start {
                    baseline_rows.seek(start)?;
                }
                // Reading a row again must not count towards the end of unfinished results.
                baseline_rows = baseline_rows.first(1);
                last_read = baseline_rows.next().transpose()?;
            }
            let Some(baseline) = last_read.as_ref().filter(|last| last.point == point) else {
                return Err(Error::damaged(baseline_rows.path(), "it changed while it was read"));
            };
            visit(&row, baseline)?;
        }
        Ok(())
    }
}

/// The partner of each of a plan's points.
fn partners(
    plan: &Plan,
    task: &Task,
    partner_of: &dyn Fn(&Point) -> Option<usize>,
) -> Result<Vec<Option<u32>>, Error> {
    let points = task.counting(plan.point_count(), plan.points().map(Ok));
    points.map(|point| Ok(partner_of(&point?).map(|index| index as u32))).collect()
}
