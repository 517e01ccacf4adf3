//! Keeps the points that have certain values, as `--where` asks.

use crate::error::Error;
use crate::input;
use crate::model::{Parameter, Point};
use crate::plan::{Key, Levels, Plan, Record, ValueSet, abridged};
use crate::work::Task;

/// Parameters, each with the values that a point must have one of.
pub struct PointFilter {
    wanted: Vec<(Parameter, Levels)>,
    /// The keys of the plan whose points are filtered.
    record: Record,
}

impl PointFilter {
    /// Each filter is a parameter's name, and its values as its key would take them.
    pub fn new(filters: &[(String, String)], plan: &Plan) -> Result<Self, Error> {
        Self::for_keys(filters, plan.record())
    }

    pub fn for_keys(filters: &[(String, String)], record: &Record) -> Result<Self, Error> {
        let mut wanted = Vec::new();
        for (name, values) in filters {
            let Some(Key::Parameter(parameter)) = Key::named(name) else {
                let names: Vec<_> = Parameter::all().map(Parameter::name).collect();
                let error = Error::input(format!("`{}` is no parameter", abridged(name)));
                return Err(error.help(format!("choose among {}", names.join(", "))));
            };
            wanted.push((parameter, input::levels(parameter, values, record.labels)?));
        }
        Ok(Self { wanted, record: record.clone() })
    }

    pub fn names(&self, parameter: Parameter) -> bool {
        self.wanted.iter().any(|(own, _)| *own == parameter)
    }

    pub fn keeps(&self, point: &Point) -> bool {
        self.wanted.iter().all(|(parameter, wanted)| self.has_one_of(point, *parameter, wanted))
    }

    /// How many of a plan's points it keeps.
    pub fn count(&self, plan: &Plan, task: &Task) -> Result<usize, Error> {
        if self.wanted.is_empty() {
            return Ok(plan.point_count() as usize);
        }
        let mut count = 0;
        for point in plan.points() {
            task.check()?;
            if self.keeps(&point) {
                count += 1;
            }
        }
        Ok(count)
    }

    fn has_one_of(&self, point: &Point, parameter: Parameter, wanted: &Levels) -> bool {
        let code = point.get(parameter);
        if !wanted.is_density {
            wanted.set.contains(code.into())
        } else if self.record.is_density(parameter) {
            wanted.set.contains(self.record.level(parameter, point).into())
        } else {
            // The plan has counts, so some wanted density must give this count on the point's map.
            let cells = point.setup.open_cells();
            wanted.code(wanted.level(code, cells), cells) == code
        }
    }

    /// The error for a filter that keeps none of a plan's points.
    pub fn no_point(&self, plan: &Plan) -> Error {
        self.nothing_kept("no point has those values", &|it| plan.levels(it).to_vec())
    }

    /// An error with this text, which lists the levels that each of its parameters does have.
    pub fn nothing_kept(&self, text: &str, levels_of: &dyn Fn(Parameter) -> Vec<u32>) -> Error {
        let mut error = Error::input(text);
        for &(parameter, _) in &self.wanted {
            let Ok(set) = ValueSet::of(levels_of(parameter).into_iter().map(u64::from)) else {
                continue;
            };
            let levels = Levels { set, is_density: self.record.is_density(parameter) };
            let shown = abridged(&levels.show(parameter));
            error = error.help(match shown.as_str() {
                "" => format!("the plan has no {parameter}"),
                _ => format!("the plan has {parameter} {shown}"),
            });
        }
        error
    }
}
