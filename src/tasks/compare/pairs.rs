//! Each point's summary beside its baseline's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::source::Source;
use crate::error::Error;
use crate::input::{self, Key};
use crate::model::{Codes, Parameter, ParameterSet, Point};
use crate::plan::{DesignRow, abridged, percentage};
use crate::report::wording::listed;
use crate::sweep::Summary;
use crate::work::Task;

/// A parameter's value as the user gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    parameter: Parameter,
    is_density: bool,
    number: u32,
}

impl Level {
    pub fn of(row: &DesignRow, parameter: Parameter) -> Self {
        Self {
            parameter,
            is_density: row.densities.contains(parameter),
            number: row.values[parameter],
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { parameter, is_density, number } = *self;
        f.pad(&if is_density { percentage(number.into()) } else { parameter.show(number) })
    }
}

pub struct Pairs {
    pub results: Source,
    pub by: Parameter,
    /// The values of `by`, in order.
    pub levels: BTreeSet<Level>,
    pub baseline: Level,
    /// The parameters other than `by` that have several values.
    pub others: Vec<Parameter>,
    /// The index of the table's row that gave each point, where that row has densities.
    table_rows: BTreeMap<Codes, u32>,
    /// The baselines in order, each with the byte at which its row starts. The rows themselves
    /// would take several times the memory.
    index: Vec<(Point, u64)>,
}

impl Pairs {
    /// The baseline is the first value of `by`, unless one is given.
    pub fn new(
        results: Source,
        by: &str,
        baseline: Option<&str>,
        task: &Task,
    ) -> Result<Self, Error> {
        let by = parameter(&results, by)?;
        let (plan, mut table_rows) = (results.plan(), BTreeMap::new());
        for (number, codes) in plan.design_points() {
            task.check()?;
            let index = number as u32 - 1;
            if plan
                .design()
                .is_some_and(|it| it.rows[index as usize].densities != ParameterSet::default())
            {
                table_rows.entry(codes).or_insert(index);
            }
        }
        let first = Level { parameter: by, is_density: false, number: 0 };
        let (levels, others, index) = Default::default();
        let mut pairs = Self { results, by, levels, baseline: first, others, table_rows, index };
        (pairs.levels, pairs.others) = pairs.survey(task)?;
        pairs.baseline = pairs.choose_baseline(baseline)?;
        pairs.index = pairs.find_baselines(task)?;
        Ok(pairs)
    }

    /// A point as the user gave it, with densities in place of the counts that came from them.
    pub fn as_given(&self, point: &Point) -> DesignRow {
        let (plan, codes) = (self.results.plan(), point.codes());
        let mut given = DesignRow { values: codes, ..DesignRow::default() };
        for (parameter, _) in plan.record().given().filter(|(_, levels)| levels.is_density) {
            given.set(parameter, plan.record().level(parameter, point), true);
        }
        if let Some((design, &index)) = plan.design().zip(self.table_rows.get(&codes)) {
            let row = &design.rows[index as usize];
            row.densities.iter().for_each(|it| given.set(it, row.values[it], true));
        }
        given
    }

    fn survey(&self, task: &Task) -> Result<(BTreeSet<Level>, Vec<Parameter>), Error> {
        let plan = self.results.plan();
        let (mut levels, mut varied, mut first) = (BTreeSet::new(), ParameterSet::default(), None);
        for point in task.counting(plan.point_count(), plan.points().map(Ok)) {
            let given = self.as_given(&point?);
            let first = *first.get_or_insert(given);
            let differs = |&it: &Parameter| Level::of(&given, it) != Level::of(&first, it);
            Parameter::all().filter(differs).for_each(|parameter| varied.insert(parameter));
            levels.insert(Level::of(&given, self.by));
        }
        Ok((levels, varied.iter().filter(|&it| it != self.by).collect()))
    }

    fn choose_baseline(&self, text: Option<&str>) -> Result<Level, Error> {
        let (by, path) = (self.by, self.results.name());
        let levels = Vec::from_iter(self.levels.iter().copied());
        if let [only] = levels[..] {
            let error = Error::input(format!("`{by}` is {only} at every point of {path}"));
            return Err(error.help(what_can_be_compared(&self.others)));
        }
        let Some(text) = text else { return Ok(levels[0]) };
        let settings = input::settings(None, &[(Key::Parameter(by), text)], &mut Vec::new());
        let wanted = settings.ok().and_then(|mut it| it.levels.remove(&by)).map(|it| it.value);
        let is_wanted = |level: &Level| {
            wanted.as_ref().is_some_and(|wanted| {
                let is_same_kind = wanted.is_density == level.is_density || level.number == 0;
                is_same_kind && wanted.set.iter().eq([u64::from(level.number)])
            })
        };
        levels.iter().copied().find(is_wanted).ok_or_else(|| {
            let mut values = Vec::from_iter(levels.iter().map(Level::to_string));
            if values.len() > 20 {
                values.splice(10..values.len() - 1, ["…".to_owned()]);
            }
            Error::input(format!("`{by}` is never `{}` in {path}", abridged(text)))
                .help(format!("its values are {}", values.join(", ")))
        })
    }

    /// The point with the baseline's value of `by`, and all else as given.
    fn baseline_of(&self, point: &Point) -> Option<Point> {
        let mut given = self.as_given(point);
        given.densities = given.densities.iter().filter(|&it| it != self.by).collect();
        given.set(self.by, self.baseline.number, self.baseline.is_density);
        Point::from_codes(&given.codes()).ok()
    }

    fn find_baselines(&self, task: &Task) -> Result<Vec<(Point, u64)>, Error> {
        let mut rows = self.results.summaries()?;
        let starts = std::iter::from_fn(|| {
            let start = rows.byte();
            Some(rows.next()?.map(|row| (row.point, start)))
        });
        let mut index = Vec::new();
        for row in task.counting(self.results.plan().point_count(), starts) {
            let (point, start) = row?;
            index.extend((self.baseline_of(&point) == Some(point)).then_some((point, start)));
        }
        Ok(index)
    }

    /// Visits each point that has a baseline, with it, and returns how many others lack one.
    pub fn visit(
        &self,
        task: &Task,
        visit: &mut dyn FnMut(&Summary, &Summary) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let (mut baselines, mut last, mut lacking) =
            (self.results.summaries()?, None::<Summary>, 0);
        for row in task.counting(self.results.plan().point_count(), self.results.summaries()?) {
            let row = row?;
            let find = |wanted| self.index.binary_search_by_key(&wanted, |&(point, _)| point).ok();
            let Some((point, start)) =
                self.baseline_of(&row.point).and_then(find).map(|it| self.index[it])
            else {
                lacking += 1;
                continue;
            };
            if point == row.point {
                continue;
            }
            if last.as_ref().is_none_or(|last| last.point != point) {
                if baselines.byte() != start {
                    baselines.seek(start)?;
                }
                last = baselines.next().transpose()?;
            }
            let changed = || Error::damaged(baselines.path(), "it changed while it was being read");
            visit(&row, last.as_ref().filter(|last| last.point == point).ok_or_else(changed)?)?;
        }
        Ok(lacking)
    }
}

fn parameter(results: &Source, name: &str) -> Result<Parameter, Error> {
    let error = match Key::named(name).and_then(Key::parameter) {
        Some(Parameter::Turns) => {
            "turn limits cannot be compared: they are read off the same games".into()
        }
        Some(parameter) => return Ok(parameter),
        None => format!("`{}` is not a parameter", abridged(name)),
    };
    Err(Error::input(error).help(what_can_be_compared(&results.plan().swept())))
}

fn what_can_be_compared(swept: &[Parameter]) -> String {
    let names = swept.iter().filter(|&&it| it != Parameter::Turns).map(|it| format!("`{it}`"));
    match Vec::from_iter(names) {
        none if none.is_empty() => {
            "run a sweep with two or more values of another parameter than `turns`".into()
        }
        names => format!("this sweep can be compared by {}", listed(names)),
    }
}
