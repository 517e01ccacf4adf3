//! `table-rows.csv`: a user's table as it was read, in its own order and with its densities.

use super::columns::{Column, Columns};
use super::decode::{Cells, Reopening, Rows};
use super::encode;
use crate::error::Error;
use crate::model::{Domain, Parameter};
use crate::ordering::Orderable;
use crate::plan::{Design, DesignRow, Record, percentage};

pub fn csv(design: &Design) -> Vec<u8> {
    let mut columns = design.columns.clone();
    columns.order();
    let mut out = encode::header(&Vec::from_iter(columns.iter().copied().map(Column::of)));
    for row in &design.rows {
        for &parameter in &columns {
            let level = row.values[parameter];
            match row.densities.contains(parameter) {
                true => out.extend((percentage(level.into()) + ",").bytes()),
                false => encode::cell(&mut out, parameter.value(level)),
            }
        }
        if out.ends_with(b"\n,") {
            // A row with nothing but the open square would be a blank line, which readers skip.
            out.splice(out.len() - 1.., *b"\"\",");
        }
        encode::end_row(&mut out);
    }
    out
}

pub fn read(csv: impl Into<Reopening>, record: &Record) -> Result<Design, Error> {
    let columns = record.table_columns();
    let (header, own) = (Vec::from_iter(columns.iter().copied().map(Column::of)), columns.clone());
    let of_plan = Columns::of(record);
    let rows = Rows::open(csv, &header, move |cells| parse(cells, &own, of_plan))?;
    let name = rows.path().display().to_string();
    let rows = (2..).zip(rows).map(|(line, row)| Ok(DesignRow { line, ..row? }));
    Ok(Design { name, columns, rows: rows.collect::<Result<_, Error>>()? })
}

fn parse(cells: &mut Cells, columns: &[Parameter], of_plan: Columns) -> Option<DesignRow> {
    let mut row = DesignRow::default();
    for &parameter in columns {
        let percent = match parameter.domain() {
            Domain::Cells => cells.clone().text()?.strip_suffix('%').map(str::parse::<f64>),
            _ => None,
        };
        let level = match &percent {
            Some(percent) => {
                cells.text()?;
                Domain::Chance.code_of_number(percent.as_ref().ok()? / 100.0)?
            }
            None => cells.code(parameter, of_plan)?,
        };
        row.set(parameter, level, percent.is_some());
    }
    Some(row)
}
