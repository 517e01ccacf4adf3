//! Says by how much a sweep's results differ between the values of one parameter.

mod findings;
mod metric;
mod pairs;
mod source;

use std::io::{BufWriter, Write};
use std::path::Path;

pub use self::findings::Findings;
use self::metric::Family;
use self::pairs::Pairs;
use self::source::Source;
use super::dataset::Dataset;
use super::open::{Opened, open};
use crate::error::{Context, Error};
use crate::folder::Folder;
use crate::message::Severity;
use crate::model::{Outcome, Value};
use crate::report::wording::counted;
use crate::stats::Holm;
use crate::table::columns::{Column, ColumnKind};
use crate::table::effects::Metric;
use crate::table::encode;
use crate::table::typed::Table;
use crate::work::{Task, Work};

/// Each point of a sweep set against its baseline. Its rows are worked out anew from the summary
/// whenever they are asked for, so that a million points take little memory.
pub struct Comparison {
    pairs: Pairs,
    families: Vec<Family>,
}

/// What to [`compare`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The parameter whose values are compared, by any name that it has as a key.
    pub by: String,
    /// The value that the others are set against, as its key would take it. Unless set, it is the
    /// first in the results, which are sorted.
    pub baseline: Option<String>,
}

impl CompareOptions {
    /// The one that has no default.
    pub fn new(by: &str) -> Self {
        Self { by: by.to_owned(), baseline: None }
    }
}

/// Compares the points of a results folder that differ only in one parameter.
///
/// ```no_run
/// use zombie_sweep::{CompareOptions, Work, compare};
///
/// let work = Work::default();
/// let comparison = compare("results/rule-sets".as_ref(), &CompareOptions::new("rules"), &work)?;
/// println!("{}", comparison.findings(&work)?.paragraphs.join("\n"));
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
pub fn compare(folder: &Path, options: &CompareOptions, work: &Work) -> Result<Comparison, Error> {
    work.run(|task| match open(folder, false, task)? {
        Opened::Sweep(results) => Comparison::new(Source::Folder(results), options, task),
        Opened::Search(_) => Err(Folder::new(folder).is_no_sweep()),
    })
}

impl Dataset {
    /// The same as [`compare`] of a folder that holds these results.
    pub fn compare(&self, options: &CompareOptions, work: &Work) -> Result<Comparison, Error> {
        work.run(|task| Comparison::new(Source::Memory(self.clone()), options, task))
    }
}

impl Comparison {
    fn new(results: Source, options: &CompareOptions, task: &Task) -> Result<Self, Error> {
        let (by, baseline) = (&options.by, options.baseline.as_deref());
        let path = results.name();
        let shares = Outcome::ALL.into_iter().map(Metric::Share);
        let metrics = shares.chain(results.columns().counters.iter().copied().map(Metric::Mean));
        let mut tests = Vec::from_iter(metrics.map(|metric| (metric, Vec::new())));

        let (pairs, mut is_empty) = (Pairs::new(results, by, baseline, task)?, true);
        let lacking = pairs.visit(task, &mut |point, baseline| {
            is_empty = false;
            for (metric, p_values) in &mut tests {
                p_values.extend(metric.difference(point, baseline).p_value);
            }
            Ok(())
        })?;
        let wanted = format!("differs only in having {} for `{}`", pairs.baseline, pairs.by);
        if is_empty {
            return Err(Error::input(format!("no point of {path} has another that {wanted}"))
                .help("run a grid, which has every combination"));
        }
        if lacking > 0 {
            let note =
                format!("left out {}, for lack of one that {wanted}", counted(lacking, "point"));
            task.tell(Severity::Note, note);
        }
        let family = |(metric, p_values)| {
            task.check().map(|()| Family { metric, holm: Holm::new(p_values) })
        };
        Ok(Self { pairs, families: tests.into_iter().map(family).collect::<Result<_, _>>()? })
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = self.pairs.results.columns().of_points();
        columns.push(Column::new("baseline", Column::of(self.pairs.by).kind));
        columns.push(Column::of_names("metric", self.families.iter().map(|it| it.metric.name())));
        let reals = ["difference", "ci_low", "ci_high", "p_value", "p_adjusted"];
        columns.extend(reals.map(|name| Column::new(name, ColumnKind::Real)));
        columns
    }

    fn rows(
        &self,
        work: &Work,
        visit: &mut (dyn FnMut(&[Value]) -> Result<(), Error> + Send),
    ) -> Result<(), Error> {
        let (columns, mut cells) = (self.pairs.results.columns(), Vec::new());
        let real = |real: Option<f64>| real.map_or(Value::Undefined, Value::Real);
        work.run(|task| {
            self.pairs.visit(task, &mut |point, baseline| {
                cells.clear();
                columns.point_cells(&point.point.codes(), |value| cells.push(value));
                cells.push(baseline.point.value(self.pairs.by));
                let shared = cells.len();
                self.families.iter().try_for_each(|family| {
                    let (difference, p_adjusted) = family.test(point, baseline);
                    let (low, high) = difference.interval.map(|it| (it.low, it.high)).unzip();
                    cells.truncate(shared);
                    cells.push(family.metric.name().into());
                    cells.extend(
                        [Some(difference.estimate), low, high, difference.p_value, p_adjusted]
                            .map(real),
                    );
                    visit(&cells)
                })
            })
        })
        .map(drop)
    }

    /// Writes a row of CSV for each metric at each point that has a baseline: the point's columns,
    /// then `baseline`, `metric`, `difference`, `ci_low`, `ci_high`, `p_value` and `p_adjusted`.
    pub fn write_csv(&self, to: &mut (dyn Write + Send), work: &Work) -> Result<(), Error> {
        let (mut to, name) = (BufWriter::new(to), Path::new("the output"));
        let mut line = encode::header(&self.columns());
        to.write_all(&line).context("write", name)?;
        self.rows(work, &mut |cells| {
            line.clear();
            for &cell in cells {
                match cell {
                    // A p-value may start with hundreds of zeros, which readers cut short.
                    Value::Real(real) if real != 0.0 && real.abs() < 1e-4 => {
                        write!(line, "{real:.9e},").context("write", name)?;
                    }
                    _ => encode::cell(&mut line, cell),
                }
            }
            encode::end_row(&mut line);
            to.write_all(&line).context("write", name)
        })?;
        to.flush().context("write", name)
    }

    /// The rows as typed columns.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        let mut csv = Vec::new();
        self.write_csv(&mut csv, work)?;
        Table::of_csv(csv, self.columns(), work)
    }

    /// Says where the results differ beyond chance, and where the runs cannot tell.
    pub fn findings(&self, work: &Work) -> Result<Findings, Error> {
        work.run(|task| findings::find(&self.pairs, &self.families, task))
    }
}
