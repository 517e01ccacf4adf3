//! A table in memory, with a vector for each column, as a data frame takes it.

use super::columns::{Column, ColumnKind};
use super::decode::{Cells, Reopening, Rows};
use crate::error::Error;
use crate::model::Value;
use crate::work::{Task, Work};

/// The rows of one of the CSV files, in typed columns. Reals have the file's 10 digits.
#[derive(Clone, Debug, Default)]
pub struct Table {
    columns: Vec<(String, ColumnValues)>,
}

/// The cells of a column, from top to bottom.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ColumnValues {
    /// The names that the column may hold, in their order, and each cell's index among them.
    Names(Vec<&'static str>, Vec<u8>),
    /// Counts.
    Whole(Vec<i64>),
    /// Chances and statistics, or counts of which some are missing. An empty cell is NaN.
    Real(Vec<f64>),
    /// A plan's scenarios or maps, in their order, and each cell's index among them. An empty
    /// cell, which is the open square's, has -1.
    Labels(Vec<&'static str>, Vec<i32>),
}

use ColumnValues::{Labels, Names, Real, Whole};

impl ColumnValues {
    #[inline]
    fn push(&mut self, value: Value) {
        match (&mut *self, value) {
            (Whole(cells), Value::Whole(whole)) => cells.push(whole as i64),
            (Real(cells), Value::Whole(whole)) => cells.push(whole as f64),
            (Real(cells), Value::Real(real)) => cells.push(real),
            (Real(cells), _) => cells.push(f64::NAN),
            (Names(names, cells), _) => {
                let index = names.iter().position(|&name| value == Value::Name(name));
                cells.push(index.expect("a column lists all its names") as u8);
            }
            (Labels(names, cells), _) => {
                // Rows come in the order of their labels, so the search starts at the last one.
                let last = cells.last().map_or(0, |&last| last.max(0) as usize);
                let mut indices = (last..names.len()).chain(0..last);
                let index = indices.find(|&index| value == Value::Name(names[index]));
                cells.push(index.map_or(-1, |index| index as i32));
            }
            (Whole(cells), _) => {
                *self = Real(cells.iter().map(|&whole| whole as f64).collect());
                self.push(value);
            }
        }
    }
}

impl Table {
    /// Each column's name and cells, in the order of the file.
    pub fn into_columns(self) -> impl Iterator<Item = (String, ColumnValues)> {
        self.columns.into_iter()
    }

    pub(crate) fn new(columns: &[Column]) -> Self {
        let empty = |Column { name, kind }: &Column| match kind {
            ColumnKind::Name(names) => (name.clone(), Names(names.clone(), Vec::new())),
            ColumnKind::Label(labels) => {
                (name.clone(), Labels(labels.names().collect(), Vec::new()))
            }
            ColumnKind::Whole => (name.clone(), Whole(Vec::new())),
            ColumnKind::Real => (name.clone(), Real(Vec::new())),
        };
        Self { columns: columns.iter().map(empty).collect() }
    }

    /// An empty table that can hold this many rows, unless the system refuses the memory.
    pub(crate) fn try_with_capacity(columns: &[Column], rows: u64) -> Option<Self> {
        let (mut table, rows) = (Self::new(columns), rows.try_into().ok()?);
        let reserved = table.columns.iter_mut().try_for_each(|(_, column)| match column {
            Names(_, cells) => cells.try_reserve_exact(rows),
            Labels(_, cells) => cells.try_reserve_exact(rows),
            Whole(cells) => cells.try_reserve_exact(rows),
            Real(cells) => cells.try_reserve_exact(rows),
        });
        reserved.ok().map(|()| table)
    }

    /// The bytes that this many rows take.
    pub(crate) fn size(columns: &[Column], rows: u64) -> u64 {
        let cell = |column: &Column| match column.kind {
            ColumnKind::Name(_) => 1,
            ColumnKind::Label(_) => 4,
            ColumnKind::Whole | ColumnKind::Real => 8,
        };
        rows.saturating_mul(columns.iter().map(cell).sum())
    }

    pub(crate) fn has_columns(&self) -> bool {
        !self.columns.is_empty()
    }

    /// Starts a row, and returns what takes its cells from left to right.
    #[inline]
    pub(crate) fn new_row(&mut self) -> impl FnMut(Value) {
        let mut columns = self.columns.iter_mut();
        move |value| columns.next().into_iter().for_each(|(_, column)| column.push(value))
    }

    /// Adds the rows of a table that has the same columns, with no cell empty.
    pub(crate) fn append(&mut self, later: Self) {
        for ((_, own), (_, later)) in self.columns.iter_mut().zip(later.columns) {
            match (own, later) {
                (Names(_, own), Names(_, later)) => own.extend(later),
                (Labels(_, own), Labels(_, later)) => own.extend(later),
                (Whole(own), Whole(later)) => own.extend(later),
                (Real(own), Real(later)) => own.extend(later),
                _ => unreachable!("the columns are the same"),
            }
        }
    }

    /// Adds the first `rows` of a CSV file that has these columns, or all if it has fewer.
    pub(crate) fn read(
        mut self,
        csv: Reopening,
        columns: Vec<Column>,
        rows: u64,
        task: &Task,
    ) -> Result<Self, Error> {
        let kinds: Vec<ColumnKind> = columns.iter().map(|column| column.kind.clone()).collect();
        let row = move |cells: &mut Cells| -> Option<Vec<Value>> {
            kinds.iter().map(|kind| cell(cells, kind)).collect()
        };
        for row in task.counting(rows, Rows::open(csv, &columns, row)?.first(rows)) {
            row?.into_iter().for_each(self.new_row());
        }
        Ok(self)
    }

    /// The table that these bytes of CSV hold.
    pub(crate) fn of_csv(csv: Vec<u8>, columns: Vec<Column>, work: &Work) -> Result<Self, Error> {
        let rows = memchr::memchr_iter(b'\n', &csv).count().saturating_sub(1) as u64;
        let csv = Reopening::in_memory("the table", csv);
        work.run(|task| Self::new(&columns).read(csv, columns, rows, task))
    }
}

fn cell(cells: &mut Cells, kind: &ColumnKind) -> Option<Value> {
    match (cells.text()?, kind) {
        (text, ColumnKind::Name(names)) => {
            names.iter().find(|&&it| it == text).map(|&it| it.into())
        }
        ("", _) => Some(Value::Undefined),
        (text, ColumnKind::Label(labels)) => labels.named(text)?.name().map(Value::Name),
        (text, ColumnKind::Whole) => text.parse().ok().map(Value::Whole),
        (text, ColumnKind::Real) => text.parse().ok().map(Value::Real),
    }
}
