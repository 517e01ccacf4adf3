//! Rows that add up the others, and would pass for points.

use super::header::Header;
use super::request::{Field, Request};
use super::row::{Cell, Kind, Row};
use crate::input::names::quoted;
use crate::model::Parameter;
use crate::plan::{Design, DesignRow, PlanError};

const WORDS: [&str; 7] = ["total", "totals", "subtotal", "grand total", "sum", "somme", "totaux"];

/// Refuses a row that a word or a formula marks as totals. As the name of a scenario or of a map,
/// such a word marks nothing.
pub fn check_is_no_total(
    request: &Request,
    header: &Header,
    row: &Row,
    is_map: &dyn Fn(&Cell) -> bool,
) -> Result<(), PlanError> {
    for cell in &row.cells {
        if cell.kind == Kind::Total && header.is_read(cell.column) {
            let cause = "this is a row of totals: a formula in it sums up its column";
            return Err(PlanError::new(cause)
                .help("remove the row or, if it is a point, type in its values"));
        }
        let word = cell.text.trim_end_matches([':', ' ']);
        if !WORDS.iter().any(|own| own.eq_ignore_ascii_case(word)) {
            continue;
        }
        let holds = |field| header.columns.get(&field) == Some(&cell.column);
        let is_under_scenario =
            header.column_called_scenario().is_some_and(|name| name.column == cell.column);
        if holds(Field::SCENARIO)
            || holds(Field::MAP) && is_map(cell)
            || request.has_results && is_under_scenario
        {
            continue;
        }
        let error = PlanError::new(format!("{} marks a row of totals", quoted(&cell.text)))
            .help("remove the row or, if it is a point, that word");
        return Err(match header.advice_on_label(request) {
            Some(advice) if is_under_scenario => error.help(advice),
            _ => error,
        });
    }
    Ok(())
}

/// A note on the last row, if it looks like totals that were saved without a word or formulas.
pub fn note_on_sum(design: &Design) -> Option<String> {
    let (last, above) = design.rows.split_last()?;
    let numbers: Vec<Parameter> =
        design.columns.iter().copied().filter(|parameter| parameter.is_number()).collect();
    if above.len() < 2 || numbers.len() < 2 {
        return None;
    }
    let value = |row: &DesignRow, parameter: Parameter| u64::from(row.values[parameter]);
    let sum_above = |parameter| above.iter().map(|row| value(row, parameter)).sum::<u64>();
    let is_sum = numbers.iter().all(|&it| value(last, it) == sum_above(it));
    // A series such as 10, 20, 30 adds up by chance.
    let is_series =
        above.len() == 2 && numbers.iter().all(|&it| value(last, it) == 3 * value(&above[0], it));
    (is_sum && !is_series).then(|| {
        format!("line {} is the sum of the rows above; remove it, if it is no point", last.line)
    })
}
