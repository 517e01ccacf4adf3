//! Says where the curves of a sweep pass a target.

use std::io::Write;
use std::path::Path;

use super::threshold::checked_targets;
use crate::analysis::crossings::{CrossingsFinding, Curve, Curves, Summaries};
use crate::error::Error;
use crate::folder::{Dataset, Results};
use crate::input::Key;
use crate::message::Severity;
use crate::model::{Parameter, Point, Value};
use crate::plan::{Goal, abridged};
use crate::report;
use crate::report::wording::listed;
use crate::stats::{Crossing, CrossingStatus};
use crate::table::columns::{Column, ColumnKind};
use crate::table::typed::Table;
use crate::table::writer::{CsvWriter, unnamed_output};
use crate::work::{Task, Work};

/// Which [`crossings`] to find.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrossingsOptions {
    /// The parameter that the curves run along, by any name that it has as a key.
    pub along: String,
    /// The levels that the goal is to pass, each above 0 and below 1: one half unless set.
    pub targets: Vec<f64>,
    /// What is to pass them: the humans' chance of winning unless set.
    pub goal: Goal,
}

impl CrossingsOptions {
    /// Where the humans' chance passes one half along this parameter.
    pub fn new(along: &str) -> Self {
        Self { along: along.to_owned(), targets: vec![0.5], goal: Goal::HumansWin }
    }
}

/// Where each curve of a sweep passes each target. The rows are worked out anew from the summary
/// whenever they are asked for, so that a million points take little memory.
pub struct Crossings {
    results: Results,
    along: Parameter,
    targets: Vec<f64>,
    goal: Goal,
}

/// Where one curve passes one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrossingRow {
    /// The curve's first point, which has the other parameters.
    pub others: Point,
    /// The level that the goal is to pass.
    pub target: f64,
    /// Its positions are in the unit of the parameter's column, so a density's are counts.
    pub crossing: Crossing,
}

/// Finds where the curves of a results folder pass a target: one for each combination of the
/// parameters other than the one that they run along.
///
/// ```no_run
/// use zombie_sweep::{CrossingsOptions, Work, crossings};
///
/// let work = Work::default();
/// let found = crossings("results/town".as_ref(), &CrossingsOptions::new("hunters"), &work)?;
/// for row in found.rows(&work)? {
///     println!("{:?} to {:?}", row.crossing.low, row.crossing.high);
/// }
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
pub fn crossings(
    folder: &Path,
    options: &CrossingsOptions,
    work: &Work,
) -> Result<Crossings, Error> {
    work.run(|task| Crossings::new(Results::open(folder, false, task)?, options, task))
}

impl Dataset {
    /// The same as [`crossings`] of a folder that holds these results.
    pub fn crossings(&self, options: &CrossingsOptions, work: &Work) -> Result<Crossings, Error> {
        work.run(|task| Crossings::new(self.results().clone(), options, task))
    }
}

impl Crossings {
    fn new(results: Results, options: &CrossingsOptions, task: &Task) -> Result<Self, Error> {
        let targets = checked_targets(&options.targets)?;
        let along = swept_number(&results, &options.along)?;
        let crossings = Self { results, along, targets, goal: options.goal };
        crossings.check_for_curves(task)?;
        Ok(crossings)
    }

    /// Refuses a sweep in which every curve would be a single point, as in most samples.
    fn check_for_curves(&self, task: &Task) -> Result<(), Error> {
        let (mut longest, mut points) = (0, 0);
        self.visit_curves(task, &mut |curve| {
            longest = curve.points.len().max(longest);
            points += curve.points.len() as u64;
            Ok(())
        })?;
        let (along, name) = (self.along, self.results.name());
        let without_victims = self.results.plan.point_count() - points;
        if longest < 2 && without_victims > 0 {
            let text = format!("{name} has no curve along `{along}` with victims to save");
            return Err(Error::input(text).help("choose another goal"));
        }
        if longest < 2 {
            return Err(Error::input(format!("no two points of {name} differ only in `{along}`"))
                .help("run a grid, which has every combination, or search with `threshold`"));
        }
        if without_victims > 0 {
            let points = report::wording::counted(without_victims, "point");
            task.tell(Severity::Note, format!("left out {points} with no victim to save"));
        }
        Ok(())
    }

    fn visit_curves(
        &self,
        task: &Task,
        visit: &mut dyn FnMut(Curve) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let plan = &self.results.plan;
        let read = || -> Result<Summaries, Error> {
            Ok(Box::new(task.counting(plan.point_count(), self.results.summaries()?)))
        };
        Curves::new(plan.record(), self.along, self.goal).visit(&read, visit)
    }

    fn visit_rows(
        &self,
        work: &Work,
        visit: &mut (dyn FnMut(&Curve, f64, Crossing) -> Result<(), Error> + Send),
    ) -> Result<(), Error> {
        work.run(|task| {
            self.visit_curves(task, &mut |curve| {
                for &target in &self.targets {
                    task.check()?;
                    visit(&curve, target, curve.crossing(target))?;
                }
                Ok(())
            })
        })
    }

    /// One for each curve and target, in the order of the results.
    pub fn rows(&self, work: &Work) -> Result<Vec<CrossingRow>, Error> {
        let mut rows = Vec::new();
        self.visit_rows(work, &mut |curve, target, crossing| {
            rows.push(CrossingRow { others: curve.first, target, crossing });
            Ok(())
        })?;
        Ok(rows)
    }

    fn columns(&self) -> Vec<Column> {
        let numbers = Parameter::all().filter(|parameter| parameter.is_number());
        let mut columns = self.results.columns().of_points();
        columns.push(Column::of_names("along", numbers.map(Parameter::name)));
        columns.push(Column::of_names("goal", Goal::ALL.iter().map(|goal| goal.name())));
        columns.extend(
            ["target", "crossing", "ci_low", "ci_high"]
                .map(|name| Column::new(name, ColumnKind::Real)),
        );
        columns.push(Column::of_names("status", CrossingStatus::ALL.iter().map(|it| it.name())));
        columns
    }

    fn cells(&self, curve: &Curve, target: f64, crossing: Crossing) -> Vec<Value> {
        let mut cells = Vec::new();
        for parameter in self.results.columns().parameters.iter() {
            // Along map sizes, the count that a density gives changes too.
            let is_shared =
                parameter != self.along && curve.first.get(parameter) == curve.last.get(parameter);
            cells.push(if is_shared { curve.first.value(parameter) } else { Value::Undefined });
        }
        cells.extend([self.along.name().into(), self.goal.name().into(), Value::Real(target)]);
        let positions = [crossing.position, crossing.low, crossing.high];
        cells.extend(positions.map(|position| position.map_or(Value::Undefined, Value::Real)));
        cells.push(crossing.status.name().into());
        cells
    }

    /// Writes the rows as CSV: the point's columns, then `along`, `goal`, `target`, `crossing`,
    /// `ci_low`, `ci_high` and `status`.
    pub fn write_csv(&self, to: &mut (dyn Write + Send), work: &Work) -> Result<(), Error> {
        let mut csv = CsvWriter::begin(to, unnamed_output(), &self.columns())?;
        self.visit_rows(work, &mut |curve, target, crossing| {
            csv.write_row(&self.cells(curve, target, crossing))
        })?;
        csv.finish()
    }

    /// The same as typed columns.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        let mut csv = Vec::new();
        self.write_csv(&mut csv, work)?;
        Table::of_csv(csv, self.columns(), work)
    }

    /// The answer in a few sentences, and a table, as the command prints them.
    pub fn overview(&self, work: &Work) -> Result<String, Error> {
        let plan = &self.results.plan;
        let mut finding =
            CrossingsFinding::new(plan.record(), self.along, self.goal, &self.targets);
        self.visit_rows(work, &mut |curve, target, crossing| {
            finding.add(curve.first, target, crossing);
            Ok(())
        })?;
        Ok(report::crossings::overview(plan, &finding))
    }
}

/// The parameter of this name, if it is a number and has several values in the sweep.
fn swept_number(results: &Results, name: &str) -> Result<Parameter, Error> {
    let mut possible = results.plan.swept();
    possible.retain(|parameter| parameter.is_number());
    let problem = match Key::named(name).and_then(Key::parameter) {
        Some(parameter) if possible.contains(&parameter) => return Ok(parameter),
        Some(parameter) if parameter.is_number() => {
            format!("`{parameter}` is not swept in {}", results.name())
        }
        Some(parameter) => format!("`{parameter}` has names for values, with nothing between them"),
        None => format!("`{}` is not a parameter", abridged(name)),
    };
    let names: Vec<String> = possible.iter().map(|parameter| format!("`{parameter}`")).collect();
    Err(Error::input(problem).help(match names.is_empty() {
        true => "run a sweep with several values of a number, such as `hunters`".to_owned(),
        false => format!("this sweep has curves along {}", listed(names)),
    }))
}
