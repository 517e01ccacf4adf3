//! The cells of a worksheet, as rows of text.

use calamine::Data;
use rust_xlsxwriter::utility::column_number_to_name;

use super::row::{Cell, Gap, Kind, Row};
use crate::input::number::Number;

/// A cell as the workbook holds it.
pub struct Stored {
    /// Its row and column, from 0.
    pub position: (u32, u32),
    pub value: Data,
    pub formula: Option<String>,
    pub is_percentage: bool,
}

/// Gathers cells, which come in reading order, into rows. With `is_stale`, the workbook asks to be
/// recalculated when it is opened.
pub fn rows<E>(
    cells: impl Iterator<Item = Result<Stored, E>>,
    is_stale: bool,
) -> impl Iterator<Item = Result<Row, E>> {
    let with_line = move |it: Stored| Some((u64::from(it.position.0) + 1, cell(it, is_stale)?));
    let mut cells = cells.filter_map(move |it| it.map(with_line).transpose()).fuse().peekable();
    let mut last_line = 0;
    std::iter::from_fn(move || {
        let (line, first) = match cells.next()? {
            Ok(cell) => cell,
            Err(error) => return Some(Err(error)),
        };
        let gap = (line > last_line + 1).then_some(Gap::Blank(last_line + 1));
        last_line = line;
        let mut row = Row { line, cells: vec![first], gap, ..Row::default() };
        let is_in_row =
            |next: &Result<(u64, Cell), E>| matches!(next, Ok((own, _)) if *own == line);
        while let Some(Ok((_, cell))) = cells.next_if(is_in_row) {
            row.cells.push(cell);
        }
        Some(Ok(row))
    })
}

fn cell(stored: Stored, is_stale: bool) -> Option<Cell> {
    let Stored { position: (_, column), value, formula, is_percentage } = stored;
    // A script saves a formula with no result, or with 0 and a request to recalculate.
    let is_placeholder = value == Data::Empty || is_stale && value == Data::Float(0.0);
    // An xls workbook keeps a round number as an integer, even where it shows as 100%.
    let value = if let Data::Int(whole) = value { Data::Float(whole as f64) } else { value };
    let (text, kind) = match value {
        _ if formula.is_some() && is_placeholder => ("(a formula)".into(), Kind::Uncalculated),
        // A count of 20 that shows as 2000% has that format by accident.
        Data::Float(share) if is_percentage && (share <= 1.0 || share.fract() != 0.0) => {
            let percent = Number::read(&share.to_string()).map(|it| it.value.shifted(2));
            let percent = percent.map_or(share, |percent| percent.without_noise().to_real());
            (format!("{percent}%"), Kind::Number)
        }
        Data::Float(_) => (value.to_string(), Kind::Number),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            ("(a date or a time)".into(), Kind::Date)
        }
        _ => (value.to_string().trim().to_owned(), Kind::Text),
    };
    let is_total = formula.is_some_and(|formula| sums_up_column(&formula, column));
    let kind = if is_total { Kind::Total } else { kind };
    (!text.is_empty()).then_some(Cell { column: column as usize, text, exact_text: None, kind })
}

/// Whether a formula is one that a spreadsheet offers for a row of totals, such as `SUM(B2:B9)` in
/// column B. A running total such as `SUM(B$2:B9)` is not.
fn sums_up_column(formula: &str, column: u32) -> bool {
    // OpenDocument writes `of:=SUM([.B2:.B9])`.
    let formula = formula.trim_start_matches("of:=").replace(['[', ']', '.'], "");
    let call = formula.strip_suffix(')').and_then(|call| call.split_once('('));
    let Some((function, argument)) = call else { return false };
    let own = column_number_to_name(column as u16);
    let is_own = |cell: &str| cell.strip_prefix(&own).is_some_and(|row| row.parse::<u32>().is_ok());
    match function {
        "SUBTOTAL" => true,
        "SUM" | "AVERAGE" | "MEDIAN" | "MIN" | "MAX" | "COUNT" => {
            argument.split_once(':').is_some_and(|(first, last)| is_own(first) && is_own(last))
        }
        _ => false,
    }
}
