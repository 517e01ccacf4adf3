//! Says by how much a sweep's results differ between the values of one parameter.

use std::io::Write;
use std::path::Path;

use crate::analysis::comparison;
use crate::analysis::pairs::{GivenPoints, Level, Pairs};
use crate::error::Error;
use crate::folder::{Dataset, Results};
use crate::input::{self, Key};
use crate::message::Severity;
use crate::model::{Parameter, Value};
use crate::plan::{Metric, abridged};
use crate::report;
use crate::report::dimension::Dimension;
use crate::report::wording::{TextTable, counted, listed};
use crate::table::columns::{Column, ColumnKind};
use crate::table::encode;
use crate::table::typed::Table;
use crate::table::writer::{CsvWriter, unnamed_output};
use crate::work::{Task, Work};

/// An error lists this many of a parameter's values at most.
const MOST_VALUES_LISTED: usize = 20;

/// Each point of a sweep set against its baseline. Its rows are worked out anew from the summary
/// whenever they are asked for, so that a million points take little memory.
pub struct Comparison {
    results: Results,
    metric: Metric,
    analysis: comparison::Comparison,
}

/// What to [`compare`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareOptions {
    /// The parameter whose values are compared, by any name that it has as a key. It may be
    /// `scenario` or `map`.
    pub by: String,
    /// The value that the others are set against, as its key would take it. Unless set, it is the
    /// first in the results, which are sorted.
    pub baseline: Option<String>,
    /// The outcome or the counter that the [`Findings`] are about, instead of the plan's own
    /// `metric`. The rows have every one regardless.
    pub metric: Option<String>,
}

impl CompareOptions {
    /// Compares the values of this parameter with the first of them.
    pub fn new(by: &str) -> Self {
        Self { by: by.to_owned(), baseline: None, metric: None }
    }
}

/// What a [`Comparison`] or a sweep found, for people to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The answer, in three sentences at most.
    pub paragraphs: Vec<String>,
    /// What the table shows.
    pub caption: String,
    /// A header, and then a row for each of the clearest differences. It is empty for a sweep in
    /// which nothing is compared.
    pub table: Vec<Vec<String>>,
}

impl Findings {
    pub(super) fn new(finding: String, table: Option<TextTable>) -> Self {
        let (caption, table) = table.map(|it| (it.caption.clone(), it.lines())).unwrap_or_default();
        Self { paragraphs: vec![finding], caption, table }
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
    work.run(|task| Comparison::new(Results::open(folder, false, task)?, options, task))
}

impl Dataset {
    /// The same as [`compare`] of a folder that holds these results.
    pub fn compare(&self, options: &CompareOptions, work: &Work) -> Result<Comparison, Error> {
        work.run(|task| Comparison::new(self.results().clone(), options, task))
    }
}

impl Comparison {
    fn new(results: Results, options: &CompareOptions, task: &Task) -> Result<Self, Error> {
        let by = parameter(&results, &options.by)?;
        let metric = super::report::chosen_metric(&results.plan, options.metric.as_deref())?;
        let points = GivenPoints::of(&results.plan, task)?;
        let (levels, others) = points.survey(by, task)?;
        if let [only] = levels[..] {
            return Err(nothing_to_compare(&results, only, &others));
        }
        let baseline = match &options.baseline {
            Some(text) => named_baseline(&results, &levels, text)?,
            None => levels[0],
        };

        let open = || results.summaries();
        let pairs = Pairs::new(points, baseline, others, &open, task)?;
        let analysis = comparison::Comparison::new(pairs, &open, task)?;
        let wanted = match by.is_label() {
            true => format!(
                "has `{}` for `{by}`, and the same values of what that sweeps",
                shown(baseline)
            ),
            false => format!("differs only in having {baseline} for `{by}`"),
        };
        if analysis.pair_count == 0 {
            let problem = format!("no point of {} has another that {wanted}", results.name());
            return Err(Error::input(problem).help("run a grid, which has every combination"));
        }
        if analysis.pairs.unpaired() > 0 {
            let points = counted(analysis.pairs.unpaired(), "point");
            task.tell(
                Severity::Note,
                format!("left out {points}, for lack of a partner that {wanted}"),
            );
        }
        Ok(Self { results, metric, analysis })
    }

    fn columns(&self) -> Vec<Column> {
        let of_plan = self.results.columns();
        let metrics = self.analysis.families.iter().map(|family| family.metric.name());
        let mut columns = of_plan.of_points();
        columns.push(Column::new("baseline", of_plan.column(self.by()).kind));
        columns.push(Column::of_names("metric", metrics));
        let reals = ["difference", "ci_low", "ci_high", "p_value", "p_adjusted"];
        columns.extend(reals.map(|name| Column::new(name, ColumnKind::Real)));
        columns
    }

    fn by(&self) -> Parameter {
        self.analysis.pairs.baseline.parameter
    }

    /// Writes a row of CSV for each metric at each point that has a baseline: the point's columns,
    /// then `baseline`, `metric`, `difference`, `ci_low`, `ci_high`, `p_value` and `p_adjusted`.
    pub fn write_csv(&self, to: &mut (dyn Write + Send), work: &Work) -> Result<(), Error> {
        let mut csv = CsvWriter::begin(to, unnamed_output(), &self.columns())?;
        let columns = self.results.columns();
        let mut line = Vec::new();
        work.run(|task| {
            self.analysis.pairs.visit(&|| self.results.summaries(), task, &mut |row, baseline| {
                line.clear();
                columns.point_cells(&row.point.codes(), |value| encode::cell(&mut line, value));
                encode::cell(&mut line, baseline.point.value(self.by()));
                let shared_by_all_metrics = line.len();
                for family in &self.analysis.families {
                    let (difference, p_adjusted) = family.test(row, baseline);
                    let (low, high) = difference.interval.map(|it| (it.low, it.high)).unzip();
                    line.truncate(shared_by_all_metrics);
                    encode::cell(&mut line, family.metric.name().into());
                    let reals =
                        [Some(difference.estimate), low, high, difference.p_value, p_adjusted];
                    for real in reals {
                        push_real(&mut line, real);
                    }
                    encode::end_row(&mut line);
                    csv.write_line(&line)?;
                }
                Ok(())
            })
        })?;
        csv.finish()
    }

    /// The rows as typed columns.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        let mut csv = Vec::new();
        self.write_csv(&mut csv, work)?;
        Table::of_csv(csv, self.columns(), work)
    }

    /// Says which change is the largest, or that the runs show no difference.
    pub fn findings(&self, work: &Work) -> Result<Findings, Error> {
        let open = || self.results.summaries();
        let verdict = work.run(|task| self.analysis.verdict(self.metric, &open, task))?;
        let table = report::comparison::table(&self.analysis, &verdict);
        Ok(Findings::new(report::comparison::finding(&self.analysis, &verdict), Some(table)))
    }
}

fn push_real(line: &mut Vec<u8>, real: Option<f64>) {
    match real {
        // A p-value may start with hundreds of zeros, which readers cut short.
        Some(real) if real != 0.0 && real.abs() < 1e-4 => {
            line.extend(format!("{real:.9e},").bytes())
        }
        Some(real) => encode::cell(line, Value::Real(real)),
        None => encode::cell(line, Value::Undefined),
    }
}

fn parameter(results: &Results, name: &str) -> Result<Parameter, Error> {
    let parameter = Parameter::named(name).or_else(|| Key::named(name).and_then(Key::parameter));
    let problem = match parameter {
        Some(Parameter::Turns) => {
            "turn limits cannot be compared: they are read off the same games".to_owned()
        }
        Some(parameter) => return Ok(parameter),
        None => format!("`{}` is not a parameter", abridged(name)),
    };
    Err(Error::input(problem).help(what_can_be_compared(&results.plan.swept())))
}

/// A level in a message. The open square has no name of its own.
fn shown(level: Level) -> String {
    if level.is_density {
        level.to_string()
    } else {
        Dimension::Of(level.parameter).show(level.number)
    }
}

fn nothing_to_compare(results: &Results, only: Level, varied: &[Parameter]) -> Error {
    let (by, name) = (only.parameter, results.name());
    let problem = match by.is_label() && only.number == 0 {
        true => format!("{name} has no `{by}`"),
        false => format!("`{by}` is {only} at every point of {name}"),
    };
    Error::input(problem).help(what_can_be_compared(varied))
}

fn named_baseline(results: &Results, levels: &[Level], text: &str) -> Result<Level, Error> {
    let by = levels[0].parameter;
    let wanted = input::levels(by, text, results.plan.record().labels).ok();
    let is_wanted = |level: &Level| {
        // A name may look like a list or a number, and the open square's is empty.
        if by.is_label() && level.to_string() == text {
            return true;
        }
        let Some(wanted) = &wanted else { return false };
        // 0 is the same as a count and as a density.
        let is_same_kind = wanted.is_density == level.is_density || level.number == 0;
        is_same_kind && wanted.set.iter().eq([u64::from(level.number)])
    };
    levels.iter().copied().find(is_wanted).ok_or_else(|| {
        let mut values: Vec<String> = levels.iter().map(|&level| shown(level)).collect();
        if values.len() > MOST_VALUES_LISTED {
            values.splice(MOST_VALUES_LISTED / 2..values.len() - 1, ["…".to_owned()]);
        }
        Error::input(format!("`{by}` is never `{}` in {}", abridged(text), results.name()))
            .help(format!("its values are {}", values.join(", ")))
    })
}

fn what_can_be_compared(swept: &[Parameter]) -> String {
    let comparable = swept.iter().filter(|&&parameter| parameter != Parameter::Turns);
    let names: Vec<String> = comparable.map(|parameter| format!("`{parameter}`")).collect();
    if names.is_empty() {
        return "run a sweep with two or more values of another parameter than `turns`".to_owned();
    }
    format!("this sweep can be compared by {}", listed(names))
}
