//! Rows of `summary.csv` as the scripts and the page's table take them.

use std::collections::BTreeMap;

use super::layout::Shape;
use crate::model::{Counter, Outcome, Parameter, Value};
use crate::report::page::Table;
use crate::report::scoreboard::{FIGURES, label};
use crate::report::wording::{grouped, heading, percent};
use crate::sweep::Summary;
use crate::table::columns::Columns as FileColumns;

pub type Columns = BTreeMap<String, Vec<f64>>;

/// The columns that a shape's pictures use, under the file's names and with its 10 digits.
pub fn columns(shape: Shape, rows: &[Summary]) -> Columns {
    let header = FileColumns::default().of_summaries().into_iter().map(|column| column.name);
    let mut columns: Vec<_> =
        header.map(|name| is_drawn(shape, &name).then(|| (name, Vec::new()))).collect();
    for row in rows {
        let mut columns = columns.iter_mut();
        FileColumns::default().summary_cells(row, |cell| {
            if let Some(Some((_, column))) = columns.next() {
                column.push(number(cell));
            }
        });
    }
    columns.into_iter().flatten().collect()
}

fn is_drawn(shape: Shape, column: &str) -> bool {
    let ends = |endings: &[&str]| endings.iter().any(|ending| column.ends_with(ending));
    let is_common = Parameter::ALL[1..].iter().any(|parameter| parameter.name() == column)
        || ends(&["_share", "humans_win_ci_low", "humans_win_ci_high"])
        || column == "runs";
    is_common
        || match shape {
            Shape::Point => column != Parameter::Rules.name(),
            Shape::Curve | Shape::Course => ends(&["_mean", "_p05", "_p95"]),
            Shape::Map | Shape::Scatter => column == "victims_left_mean",
        }
}

/// What is no number becomes `null` in JSON.
fn number(cell: Value) -> f64 {
    match cell {
        Value::Whole(whole) => whole as f64,
        Value::Real(real) => format!("{real:.9e}").parse().unwrap_or(real),
        Value::Name(_) | Value::Undefined => f64::NAN,
    }
}

pub fn table<'a>(swept: &[Parameter], rows: impl Iterator<Item = &'a Summary>) -> Table {
    let means = || FIGURES.into_iter().chain([Counter::TurnsPlayed]);
    let names = swept.iter().map(|parameter| parameter.name());
    let names = names.chain(["runs", "humans win", "95% interval", "zombies win", "undecided"]);
    let header = names.map(heading).chain(means().map(label));
    let cells = |row: &Summary| {
        let values = swept.iter().map(|&parameter| parameter.show(row.point.get(parameter)));
        let [won, lost, open] = Outcome::ALL.map(|outcome| percent(row.share(outcome)));
        let interval = row.interval(Outcome::HumansWin);
        let interval = format!("{} to {}", percent(interval.low), percent(interval.high));
        let means = means().map(|counter| format!("{:.1}", row.get(counter).mean));
        values.chain([grouped(row.runs()), won, interval, lost, open]).chain(means).collect()
    };
    Table { caption: String::new(), header: header.collect(), rows: rows.map(cells).collect() }
}
