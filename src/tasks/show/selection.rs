//! The rows and columns of a folder that a user asks to see.

use crate::error::Error;
use crate::folder::Results;
use crate::input::{self, Key};
use crate::model::{Parameter, Point, Value};
use crate::plan::{Levels, Plan, Record, abridged};
use crate::report::wording::{self, grouped};
use crate::report::{self, overview};
use crate::sweep::Summary;
use crate::sweep::threshold::ThresholdResults;
use crate::table::columns::Column;
use crate::table::{encode, thresholds};
use crate::work::Task;

/// Unless all rows are asked for, this many are shown at most.
const SCREENFUL: usize = 60;
/// A longer table is laid out in blocks of this many rows, each under its own header.
const BLOCK: usize = 10_000;

/// Which rows and columns to [`show`](crate::show).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShowOptions {
    /// Parameters, each with the values to keep, as its key would take them.
    pub filters: Vec<(String, String)>,
    /// Columns of `summary.csv` or `thresholds.csv`, to show instead of the usual ones.
    pub columns: Vec<String>,
    /// Show every row, and not a screenful.
    pub all: bool,
}

pub struct Selection<'a> {
    filters: Vec<(Parameter, Levels)>,
    columns: &'a [String],
    all: bool,
}

impl<'a> Selection<'a> {
    pub fn new(ShowOptions { filters, columns, all }: &'a ShowOptions) -> Result<Self, Error> {
        let filter = |(name, values): &(String, String)| {
            let Some(key @ Key::Parameter(parameter)) = Key::named(name) else {
                let names = Vec::from_iter(Parameter::all().map(Parameter::name)).join(", ");
                let error = Error::input(format!("`{}` is no parameter", abridged(name)));
                return Err(error.help(format!("choose among {names}")));
            };
            let levels = input::settings(None, &[(key, values)], &mut Vec::new())?.levels;
            Ok(levels.into_values().map(move |given| (parameter, given.value)))
        };
        let filters = filters.iter().map(filter).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { filters: filters.into_iter().flatten().collect(), columns, all: *all })
    }

    fn keeps(&self, record: &Record, point: &Point) -> bool {
        self.filters.iter().all(|(parameter, wanted)| {
            let (code, size) = (point.get(*parameter), point.setup.open_cells());
            match wanted.is_density && record.is_density(*parameter) {
                true => wanted.set.contains(record.level(*parameter, point).into()),
                false if wanted.is_density => wanted.code(wanted.level(code, size), size) == code,
                false => wanted.set.contains(code.into()),
            }
        })
    }

    /// Fails if the plan has no such rows or columns.
    pub fn check(&self, plan: &Plan) -> Result<(), Error> {
        self.picked(&crate::table::columns::Columns::of(plan.record()).of_summaries(), &[])?;
        match plan.points().any(|point| self.keeps(plan.record(), &point)) {
            true => Ok(()),
            false => Err(self.no_row(plan.record(), &|it| plan.levels(it).to_vec())),
        }
    }

    fn no_row(&self, record: &Record, levels: &dyn Fn(Parameter) -> Vec<u32>) -> Error {
        let has = |&(parameter, _): &(Parameter, _)| {
            let set = crate::plan::ValueSet::of(levels(parameter).into_iter().map(u64::from));
            let shown = set.map(|set| {
                Levels { set, is_density: record.is_density(parameter) }.show(parameter)
            });
            format!("the folder has {parameter} {}", abridged(&shown.unwrap_or_default()))
        };
        self.filters
            .iter()
            .map(has)
            .fold(Error::input("no finished row has those values"), Error::help)
    }

    /// The indices of the swept parameters' columns, and then of those that were asked for.
    fn picked(&self, columns: &[Column], swept: &[Parameter]) -> Result<Vec<usize>, Error> {
        let swept =
            swept.iter().map(|it| it.name()).filter(|it| !self.columns.iter().any(|own| own == it));
        let index = |name: &str| {
            columns.iter().position(|column| column.name == name).ok_or_else(|| {
                let names = Vec::from_iter(columns.iter().map(|column| &*column.name)).join(", ");
                Error::input(format!("there is no column `{}`", abridged(name)))
                    .help(format!("the folder has {names}"))
            })
        };
        swept.chain(self.columns.iter().map(String::as_str)).map(index).collect()
    }

    pub fn of_sweep(&self, results: &Results, task: &Task) -> Result<String, Error> {
        if self.filters.is_empty() && self.columns.is_empty() && !self.all {
            return overview::overview(results);
        }
        let (plan, columns) = (&results.plan, results.columns());
        self.check(plan)?;
        let header = columns.of_summaries();
        let picked = self.picked(&header, &plan.swept())?;
        let table = |rows: &[Summary]| {
            let cells = |row| {
                let mut cells = Vec::new();
                columns.summary_cells(row, |cell| cells.push(cell));
                cells
            };
            match self.columns {
                [] => report::table::table(plan, rows),
                _ => picked_table(&header, &picked, rows.iter().map(cells)),
            }
        };

        let kept = || plan.points().filter(|point| self.keeps(plan.record(), point));
        let count = kept().count();
        if self.all && count > SCREENFUL {
            let rows = task.counting(plan.point_count(), results.summaries()?);
            let mut rows = rows
                .filter(|row| row.as_ref().map_or(true, |it| self.keeps(plan.record(), &it.point)));
            let mut blocks = Vec::new();
            while let block @ [_, ..] =
                &rows.by_ref().take(BLOCK).collect::<Result<Vec<_>, _>>()?[..]
            {
                blocks.push(table(block));
            }
            return Ok(blocks.join("\n\n"));
        }
        let rows = overview::sprinkled_rows(results, kept(), count, SCREENFUL)?;
        Ok(match count {
            ..=SCREENFUL => table(&rows),
            _ => format!("{SCREENFUL} of the {} points:\n{}", grouped(count as u64), table(&rows)),
        })
    }

    pub fn of_search(&self, whole: &ThresholdResults) -> Result<String, Error> {
        let (question, mut results) = (&whole.question, whole.clone());
        if self.filters.iter().any(|(parameter, _)| *parameter == question.aim.vary) {
            return Err(Error::input(format!("`{}` is what the search varied", question.aim.vary)));
        }
        results.thresholds.retain(|row| self.keeps(&question.keys, &row.others));
        if results.thresholds.is_empty() {
            let levels = |it| whole.combinations().map(|at| question.keys.level(it, &at)).collect();
            return Err(self.no_row(&question.keys, &levels));
        }
        if self.columns.is_empty() {
            return Ok(report::threshold::answers(&results));
        }
        let header = thresholds::columns(question);
        let rows = results.thresholds.iter().map(|row| thresholds::cells(question, row));
        Ok(picked_table(&header, &self.picked(&header, &whole.swept())?, rows))
    }
}

/// Some columns, with their cells as the CSV files spell them.
fn picked_table(
    header: &[Column],
    picked: &[usize],
    rows: impl Iterator<Item = Vec<Value>>,
) -> String {
    let spelled = |value| {
        let mut cell = Vec::new();
        encode::cell(&mut cell, value);
        String::from_utf8_lossy(&cell).trim_end_matches(',').to_owned()
    };
    let mut lines = vec![picked.iter().map(|&index| header[index].name.clone()).collect()];
    lines.extend(rows.map(|cells| picked.iter().map(|&index| spelled(cells[index])).collect()));
    wording::table(&lines, 0)
}
