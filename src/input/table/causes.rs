//! Why the top of a table has no header that can be used.

use super::delimited::DELIMITERS;
use super::request::Request;
use super::row::{Cell, Row, error_at, some_of};
use crate::input::names::quoted;
use crate::input::number::Number;
use crate::plan::PlanError;

/// BehaviorSpace's spreadsheet output has a column or more for each run, with the runs' numbers
/// along one row. In its table output, the names of the other columns follow `[run number]`.
pub fn check_is_no_behaviorspace_spreadsheet(name: &str, top: &[Row]) -> Result<(), PlanError> {
    let numbers_the_runs = |row: &&Row| match &row.cells[..] {
        [first, second, ..] => first.text == "[run number]" && Number::read(&second.text).is_some(),
        _ => false,
    };
    let mut titles = top.iter().filter_map(|row| row.cells.first());
    let has_title = titles.any(|cell| cell.text.starts_with("BehaviorSpace results"));
    let Some(row) = top.iter().find(numbers_the_runs).filter(|_| has_title) else { return Ok(()) };
    let cause = "this is BehaviorSpace's spreadsheet output, which has its runs in columns";
    Err(error_at(name, row.line, cause)
        .help("have BehaviorSpace save its table output instead, which can be read"))
}

/// The error for a table in which no row names a column that is wanted.
pub fn no_header(request: &Request, top: &[Row]) -> PlanError {
    let name = request.name;
    let Some((line, first)) = top.iter().find_map(|row| Some((row.line, row.cells.first()?)))
    else {
        return PlanError::new(format!("{name} is empty"));
    };
    if let Some(row) = top.iter().find(|row| is_header_in_one_cell(request, row)) {
        let found = quoted(&row.cells[0].text);
        return error_at(name, row.line, format!("each line is one cell, such as {found}")).help(
            "split it into columns: use Text to Columns in a spreadsheet, or remove the quotes \
             around each line",
        );
    }
    let (wanted, example) = match request.has_results {
        true => ("a parameter or a counter", "zombies,victims,hunters,turns,zombies_left"),
        false => ("a parameter", "zombies,victims,hunters,turns"),
    };
    let found = quoted(&first.text);
    error_at(name, line, format!("found {found}, and no header that names {wanted}"))
        .help(format!("start with a row of names, such as `{example}`"))
}

/// The error for a header that lacks the column which `label` names.
pub fn no_label(name: &str, label: &str, header: &Row) -> PlanError {
    let columns = some_of(header.cells.iter().map(|cell| quoted(&cell.text)));
    error_at(name, header.line, format!("`label` is {}, but no column is", quoted(label)))
        .help(format!("choose among {columns}"))
}

/// Whether a whole header stands in one cell, as when CSV is pasted into a sheet.
fn is_header_in_one_cell(request: &Request, row: &Row) -> bool {
    let [only] = &row.cells[..] else { return false };
    let is_name = |part: &str| {
        let text = part.trim_matches([' ', '"']).to_owned();
        request.fields(&Cell { text, ..only.clone() }).next().is_some()
    };
    // A title such as `zombies: a study` has a colon, so that one needs a second name.
    DELIMITERS.into_iter().any(|delimiter| {
        let names = only.text.split(char::from(delimiter)).filter(|part| is_name(part)).count();
        names > usize::from(delimiter == b':')
    })
}
