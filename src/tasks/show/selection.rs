//! The rows and columns of a folder that a user asks to see, and their order.

use std::cmp::Ordering;

use super::filter::PointFilter;
use crate::analysis::thinning::sprinkled;
use crate::error::Error;
use crate::folder::Results;
use crate::input;
use crate::message::words::grouped;
use crate::model::{Parameter, Point, Value};
use crate::ordering::Orderable;
use crate::plan::{Key, Plan, abridged};
use crate::report::{self, overview, wording};
use crate::sweep::Summary;
use crate::sweep::threshold::ThresholdResults;
use crate::table::columns::{Column, Columns};
use crate::table::{encode, thresholds};
use crate::work::Task;

/// Unless all rows are asked for, this many are shown at most.
const SCREENFUL: usize = 60;
/// A longer table is laid out in blocks of this many rows, each under its own header.
const BLOCK: usize = 10_000;
const NO_ROW: &str = "no finished row has those values";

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
    /// A column to sort the rows by, the least first. A `-` before it puts the greatest first. An
    /// outcome's name stands for its share, and a counter's for its mean.
    pub sort: Option<String>,
    /// The outcome or counter to lead with, in place of the plan's own.
    pub metric: Option<String>,
}

/// What the options ask of one sweep.
pub struct SweepSelection<'a> {
    options: &'a ShowOptions,
    filter: PointFilter,
    /// How many points the filter keeps.
    count: usize,
    header: Vec<Column>,
    /// The indices of the columns to show, unless they are the usual ones.
    picked: Option<Vec<usize>>,
    order: Option<Order>,
}

impl<'a> SweepSelection<'a> {
    /// Fails if the plan has no such rows or columns.
    pub fn new(options: &'a ShowOptions, plan: &Plan, task: &Task) -> Result<Self, Error> {
        let header = Columns::of(plan.record()).of_summaries();
        let order = options.sort.as_deref().map(|sort| Order::new(sort, &header)).transpose()?;
        let mut picked = None;
        if !options.columns.is_empty() {
            picked = Some(pick(&header, &plan.swept(), &options.columns)?);
        } else if let Some(order) = order.filter(|order| order.parameter.is_none())
            && options.metric.is_none()
        {
            // The usual table may lack the column that ranks the rows.
            picked = Some(pick(&header, &plan.swept(), &with_interval(&header, order.column))?);
        }
        let filter = PointFilter::new(&options.filters, plan)?;
        let count = filter.count(plan, task)?;
        if count == 0 {
            return Err(filter.nothing_kept(NO_ROW, &|parameter| plan.levels(parameter).to_vec()));
        }
        Ok(Self { options, filter, count, header, picked, order })
    }

    pub fn text(&self, results: &Results, task: &Task) -> Result<String, Error> {
        let ShowOptions { filters, all, .. } = self.options;
        if filters.is_empty() && self.picked.is_none() && self.order.is_none() && !all {
            return overview::overview(results);
        }
        let count = self.count;
        let shown = if *all { count } else { count.min(SCREENFUL) };
        let table = if shown < count && self.order.is_none() {
            self.spread_rows(results, task)?
        } else {
            self.first_rows(results, shown, task)?
        };
        let which = if self.order.is_some() { "The first " } else { "" };
        Ok(match shown < count {
            true => format!("{which}{shown} of the {} points:\n{table}", grouped(count as u64)),
            false => table,
        })
    }

    /// The table of a screenful of the rows that the filter keeps, spread over them all.
    fn spread_rows(&self, results: &Results, task: &Task) -> Result<String, Error> {
        let mut chosen = sprinkled(self.count, SCREENFUL).into_iter().peekable();
        let (mut rows, mut index) = (Vec::new(), 0);
        for point in results.plan.points() {
            task.check()?;
            if self.filter.keeps(&point) {
                if chosen.next_if_eq(&index).is_some() {
                    rows.push(results.summary_of(&point)?);
                }
                index += 1;
            }
        }
        Ok(self.table(&results.plan, &rows))
    }

    /// The table of the first `count` rows that the filter keeps, in the order that was asked for.
    fn first_rows(&self, results: &Results, count: usize, task: &Task) -> Result<String, Error> {
        let places = self.first_places(results, count, task)?;
        let mut rows = results.summaries()?;
        let mut blocks = Vec::new();
        for block in places.chunks(BLOCK) {
            let mut summaries = Vec::new();
            for place in block {
                task.check()?;
                if rows.byte() != place.byte {
                    rows.seek(place.byte)?;
                }
                summaries.extend(rows.next().transpose()?);
            }
            blocks.push(self.table(&results.plan, &summaries));
        }
        Ok(blocks.join("\n\n"))
    }

    /// Reads the whole summary once, and holds little more than `count` rows' places meanwhile.
    fn first_places(
        &self,
        results: &Results,
        count: usize,
        task: &Task,
    ) -> Result<Vec<Place>, Error> {
        let keep_first = |places: &mut Vec<Place>| {
            if let Some(order) = self.order {
                places.order_by(|one, other| order.compare(one.key, other.key));
            }
            places.truncate(count);
        };
        let mut rows = results.summaries()?;
        let mut places = Vec::new();
        for done in 0..results.plan.point_count() {
            task.check()?;
            task.advance("rows", done, results.plan.point_count());
            let byte = rows.byte();
            let Some(row) = rows.next().transpose()? else { break };
            if self.filter.keeps(&row.point) {
                let cells = || summary_cells(results.columns(), &row);
                let key = self.order.and_then(|order| order.key(&row.point, &cells()));
                places.push(Place { key, byte });
            }
            if places.len() > count + BLOCK {
                keep_first(&mut places);
            }
        }
        keep_first(&mut places);
        Ok(places)
    }

    fn table(&self, plan: &Plan, rows: &[Summary]) -> String {
        let Some(picked) = &self.picked else { return report::table::table(plan, rows) };
        let columns = Columns::of(plan.record());
        picked_table(&self.header, picked, &mut rows.iter().map(|row| summary_cells(columns, row)))
    }
}

/// Where a row starts in the summary, and what it is sorted by.
struct Place {
    key: Option<f64>,
    byte: u64,
}

/// The order that `sort` asks for.
#[derive(Clone, Copy)]
struct Order {
    column: usize,
    /// The parameter that the column holds, if any. Its names sort in the plan's order.
    parameter: Option<Parameter>,
    is_reversed: bool,
}

impl Order {
    fn new(sort: &str, header: &[Column]) -> Result<Self, Error> {
        let name = sort.strip_prefix('-').unwrap_or(sort);
        let column = find_column(header, name)?;
        let parameter = Parameter::named(&header[column].name);
        Ok(Self { column, parameter, is_reversed: sort.starts_with('-') })
    }

    /// What a row is sorted by. An empty cell gives nothing.
    fn key(self, point: &Point, cells: &[Value]) -> Option<f64> {
        match (self.parameter, cells[self.column]) {
            (Some(parameter), _) => Some(point.get(parameter).into()),
            (None, Value::Whole(whole)) => Some(whole as f64),
            (None, Value::Real(real)) => Some(real),
            (None, Value::Name(_) | Value::Undefined) => None,
        }
    }

    /// Empty cells come last, in either direction.
    fn compare(self, one: Option<f64>, other: Option<f64>) -> Ordering {
        match (one, other) {
            (Some(one), Some(other)) => self.directed(one.total_cmp(&other)),
            _ => one.is_none().cmp(&other.is_none()),
        }
    }

    fn directed(self, ascending: Ordering) -> Ordering {
        if self.is_reversed { ascending.reverse() } else { ascending }
    }
}

/// The text that the options ask for, of a search's results.
pub fn of_search(options: &ShowOptions, whole: &ThresholdResults) -> Result<String, Error> {
    let question = &whole.question;
    if options.metric.is_some() {
        return Err(Error::input("`metric` is for a sweep: a search leads with its goal"));
    }
    let filter = PointFilter::for_keys(&options.filters, &question.keys)?;
    if filter.names(question.aim.vary) {
        return Err(Error::input(format!("`{}` is what the search varied", question.aim.vary)));
    }
    let mut results = whole.clone();
    results.thresholds.retain(|row| filter.keeps(&row.others));
    if results.thresholds.is_empty() {
        let levels_of = |parameter| {
            whole.combinations().map(|point| question.keys.level(parameter, &point)).collect()
        };
        return Err(filter.nothing_kept(NO_ROW, &levels_of));
    }
    if options.columns.is_empty() && options.sort.is_none() {
        return Ok(report::threshold::answers(&results));
    }

    let header = thresholds::columns(question);
    let mut rows: Vec<(Point, Vec<Value>)> = results
        .thresholds
        .iter()
        .map(|row| (row.others, thresholds::cells(question, row)))
        .collect();
    if let Some(sort) = &options.sort {
        let order = Order::new(sort, &header)?;
        rows.order_by(|(one_point, one), (other_point, other)| {
            match (order.parameter, one[order.column], other[order.column]) {
                (None, Value::Name(one), Value::Name(other)) => order.directed(one.cmp(other)),
                _ => order.compare(order.key(one_point, one), order.key(other_point, other)),
            }
        });
    }
    let names = match options.columns.is_empty() {
        true => ["target", "threshold", "low", "high", "status"].map(String::from).to_vec(),
        false => options.columns.clone(),
    };
    let picked = pick(&header, &whole.swept(), &names)?;
    Ok(picked_table(&header, &picked, &mut rows.into_iter().map(|(_, cells)| cells)))
}

/// The indices of the swept parameters' columns, and then of those that were asked for.
fn pick(header: &[Column], swept: &[Parameter], asked: &[String]) -> Result<Vec<usize>, Error> {
    let asked: Vec<usize> =
        asked.iter().map(|name| find_column(header, name)).collect::<Result<_, _>>()?;
    let mut picked = Vec::new();
    for parameter in swept {
        let column = find_column(header, parameter.name())?;
        if !asked.contains(&column) {
            picked.push(column);
        }
    }
    picked.extend(asked);
    Ok(picked)
}

/// The name of a column, and after it those of its interval if it is a share or a mean.
fn with_interval(header: &[Column], column: usize) -> Vec<String> {
    let name = &header[column].name;
    match name.strip_suffix("_share").or(name.strip_suffix("_mean")) {
        Some(metric) => vec![name.clone(), format!("{metric}_ci_low"), format!("{metric}_ci_high")],
        None => vec![name.clone()],
    }
}

/// The index of a column. A parameter's may go by any of its names, and a share's or a mean's by
/// that of its outcome or counter.
fn find_column(header: &[Column], name: &str) -> Result<usize, Error> {
    let of_key = Key::named(name).map_or(name, |key| key.name()).to_owned();
    for spelling in [name.to_owned(), of_key, format!("{name}_share"), format!("{name}_mean")] {
        if let Some(index) = header.iter().position(|column| column.name == spelling) {
            return Ok(index);
        }
    }
    let names = header.iter().map(|column| (column.name.as_str(), column.name.as_str()));
    let error = Error::input(format!("there is no column `{}`", abridged(name)));
    Err(match input::nearest(name, names) {
        Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
        None => error.help("the first line of summary.csv or thresholds.csv names them all"),
    })
}

fn summary_cells(columns: Columns, row: &Summary) -> Vec<Value> {
    let mut cells = Vec::new();
    columns.summary_cells(row, |cell| cells.push(cell));
    cells
}

/// Some columns, with their numbers as the CSV files spell them.
fn picked_table(
    header: &[Column],
    picked: &[usize],
    rows: &mut dyn Iterator<Item = Vec<Value>>,
) -> String {
    let mut lines = vec![picked.iter().map(|&index| header[index].name.clone()).collect()];
    for cells in rows {
        lines.push(picked.iter().map(|&index| spelled(cells[index])).collect());
    }
    wording::table(&lines, 0)
}

fn spelled(value: Value) -> String {
    if let Value::Name(name) = value {
        return name.to_owned();
    }
    let mut cell = Vec::new();
    encode::cell(&mut cell, value);
    String::from_utf8_lossy(&cell).trim_end_matches(',').to_owned()
}
