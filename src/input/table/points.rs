//! The rows below a header, gathered into a design.

use std::collections::{BTreeMap, BTreeSet};

use super::alignment::Alignment;
use super::header::{self, Header};
use super::marks::DecimalMarks;
use super::row::{Cell, HEADER_ROWS, Kind, Row, error_at, some_of};
use super::values::{self, Level, Reading};
use crate::input::names::quoted;
use crate::input::number::Number;
use crate::model::{Codes, Parameter};
use crate::plan::{Design, DesignRow, MAX_LISTED_POINTS, Origin, PlanError};

/// Labels of a row that adds up the others, and would pass for a point.
const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "grand total", "sum", "somme", "totaux"];

/// What is known of a table besides its rows.
pub struct Source<'a> {
    pub name: &'a str,
    /// What separates the cells of a text file.
    pub delimiter: Option<u8>,
    /// Whether the cell at a line and column is merged with others.
    pub is_merged: &'a dyn Fn(u64, usize) -> bool,
    pub round: bool,
}

/// Finds the header, and reads every row below it. Each choice that this takes gets a note.
pub fn read(
    source: &Source,
    mut rows: impl Iterator<Item = Result<Row, PlanError>>,
    notes: &mut Vec<String>,
) -> Result<Design, PlanError> {
    let name = source.name;
    let mut above: Vec<Row> = rows.by_ref().take(HEADER_ROWS).collect::<Result<_, _>>()?;
    let (mut header, index) = header::take(name, &mut above)?;
    let first = above.split_off(index);
    let uncommented: Vec<_> = first.iter().filter(|row| !is_comment(&header, row)).collect();
    let mut reader = Reader {
        alignment: Alignment::new(&mut header, &uncommented, source.delimiter),
        used: header.row.cells.iter().map(|cell| cell.column).collect(),
        ..Reader::default()
    };

    // Where every row starts with `#`, those are labels, so comments are kept until a row does not.
    let (mut comments, mut labelled) = (Vec::new(), Vec::new());
    for row in first.into_iter().map(Ok).chain(rows) {
        let row = row?;
        if header.is_repeated_by(name, &row)? {
        } else if !is_comment(&header, &row) {
            labelled.clear();
            reader.add(source, &header, &row)?;
        } else {
            comments.push(row.line);
            let is_wanted = reader.points.is_empty() && labelled.len() <= MAX_LISTED_POINTS;
            labelled.extend(is_wanted.then_some(row));
        }
    }
    if reader.points.is_empty() {
        comments.clear();
        labelled.iter().try_for_each(|row| reader.add(source, &header, row))?;
    }
    if reader.points.is_empty() {
        return Err(error_at(name, header.row.line, "there is no point below this header"));
    }

    notes.extend(titles(&above, &header));
    notes.extend((!comments.is_empty()).then(|| {
        let lines = some_of(comments.iter().map(u64::to_string));
        format!("left out what starts with `#`, as a comment: line {lines}")
    }));
    reader.finish(source, header, notes)
}

fn titles(above: &[Row], header: &Header) -> Option<String> {
    let lines = match above {
        [] => return None,
        [only] => format!("line {}", only.line),
        [first, .., last] => format!("lines {} to {}", first.line, last.line),
    };
    Some(format!("left out {lines}, above the header on line {}", header.row.line))
}

fn is_comment(header: &Header, row: &Row) -> bool {
    let Cell { column, text, .. } = &row.cells[0];
    let Some(rest) = text.strip_prefix('#') else { return false };
    // A spreadsheet's errors start alike: `#N/A`, `#REF!`, or `####` for a number that does not fit.
    let is_error = match rest.trim_start_matches('#') {
        "" => row.cells.len() > 1,
        "NV" => true,
        word => {
            let is_shouted = !word.contains(|c: char| c.is_lowercase() || c.is_whitespace());
            is_shouted && word.contains(['/', '!', '?'])
        }
    };
    *column <= header.row.cells[0].column && !is_error
}

/// A cell that can only be read once the whole table is known.
struct Doubt {
    point: usize,
    parameter: Parameter,
    text: String,
    kind: Kind,
    number: Number,
}

#[derive(Default)]
struct Reader {
    points: Vec<DesignRow>,
    alignment: Alignment,
    /// The columns with anything in them, named or not.
    used: BTreeSet<usize>,
    marks: DecimalMarks,
    doubts: Vec<Doubt>,
    /// The assumptions with a cell that is meant for them. Other columns just share their name.
    meant: BTreeSet<Parameter>,
    /// For each assumption, what is wrong with the first cell that is not.
    not_meant: BTreeMap<Parameter, PlanError>,
    /// How many cells were rounded, and what became of the first.
    rounded: Option<(u64, String)>,
}

impl Reader {
    fn add(&mut self, source: &Source, header: &Header, row: &Row) -> Result<(), PlanError> {
        let here = |error: PlanError| error.at(&Origin::Line(source.name.to_owned(), row.line));
        if self.points.len() == MAX_LISTED_POINTS {
            let limit = format!("a table may have {MAX_LISTED_POINTS} points at most");
            return Err(here(PlanError::new(limit).help("split it, or sweep ranges instead")));
        }
        self.alignment.check(header, row).map_err(here)?;
        refuse_totals(header, row).map_err(here)?;
        self.used.extend(row.cells.iter().map(|cell| cell.column));
        self.marks.learn_from(row);

        let point = self.points.len();
        self.points.push(DesignRow { line: row.line, ..DesignRow::default() });
        for (&parameter, &column) in &header.columns {
            let cell = row.get(column);
            let reading = match cell {
                Some(cell) => values::read(parameter, cell, source.round).map(|it| (cell, it)),
                None => Err(empty(parameter, (source.is_merged)(row.line, column))),
            };
            match reading {
                Ok((cell, Reading::Level(level))) => self.set(point, parameter, &cell.text, level),
                Ok((Cell { text, kind, .. }, Reading::Doubtful(number))) => {
                    self.doubts.push(Doubt {
                        point,
                        parameter,
                        text: text.clone(),
                        kind: *kind,
                        number,
                    });
                }
                Err(error) if !parameter.is_assumption() => return Err(here(error)),
                Err(error) if cell.is_some_and(|cell| values::is_meant_for(parameter, cell)) => {
                    return Err(here(error.help("if the column means something else, rename it")));
                }
                Err(error) => {
                    self.not_meant.entry(parameter).or_insert_with(|| here(error));
                    continue;
                }
            }
            self.meant.insert(parameter);
        }
        Ok(())
    }

    fn set(&mut self, point: usize, parameter: Parameter, text: &str, level: Level) {
        let point = &mut self.points[point];
        point.set(parameter, level.code, level.is_density);
        if level.is_rounded {
            let first =
                || format!("{} on line {} to {}", quoted(text), point.line, level.show(parameter));
            self.rounded.get_or_insert_with(|| (0, first())).0 += 1;
        }
    }

    fn finish(
        mut self,
        source: &Source,
        mut header: Header,
        notes: &mut Vec<String>,
    ) -> Result<Design, PlanError> {
        for (parameter, error) in std::mem::take(&mut self.not_meant) {
            if self.meant.contains(&parameter) || self.meant.is_empty() {
                return Err(error);
            }
            header.columns.remove(&parameter).map(|column| self.used.remove(&column));
            let domain = parameter.domain();
            notes.push(format!(
                "left out the column `{parameter}`, since no cell of it is {domain}"
            ));
        }
        notes.extend(self.alignment.note(&header));
        notes.extend(header.doubtful_names(&self.used));
        notes.extend(header.left_out(&self.used));
        self.settle_doubts(source, notes)?;
        notes.extend(self.rounded.map(|(count, first)| match count {
            1 => format!("rounded {first}"),
            _ => format!("rounded {count} cells, such as {first}"),
        }));
        let columns = header.columns.into_keys().collect();
        let design = Design { name: source.name.to_owned(), columns, rows: self.points };
        notes.extend(sum_of_the_rest(&design).map(|line| {
            format!("line {line} is the sum of the rows above; remove it, if it is no point")
        }));
        Ok(design)
    }

    /// Notes the first cell with a point, and the first with a comma.
    fn settle_doubts(&mut self, source: &Source, notes: &mut Vec<String>) -> Result<(), PlanError> {
        let mut noted = BTreeSet::new();
        for Doubt { point, parameter, text, kind, number } in std::mem::take(&mut self.doubts) {
            let line = self.points[point].line;
            let here = |error: PlanError| error.at(&Origin::Line(source.name.to_owned(), line));
            let settled = self.marks.settle(number, kind, source.round);
            let (number, reason) =
                settled.map_err(|flaw| here(values::refusal(parameter, &text, flaw)))?;
            let level = values::level(parameter, &text, number, source.round).map_err(here)?;
            self.set(point, parameter, &text, level);
            if noted.insert(number.decimal_mark) {
                let (text, value) = (quoted(&text), number.value.to_real());
                notes.push(format!("read {text} on line {line} as {value}, since {reason}"));
            }
        }
        Ok(())
    }
}

fn empty(parameter: Parameter, is_merged: bool) -> PlanError {
    match is_merged {
        true => PlanError::new(format!("`{parameter}` is in a merged cell"))
            .help("unmerge the cells, and fill in each"),
        false => {
            PlanError::new(format!("`{parameter}` is empty")).help("fill it in, or remove the row")
        }
    }
}

fn refuse_totals(header: &Header, row: &Row) -> Result<(), PlanError> {
    for cell in &row.cells {
        let label = cell.text.trim_end_matches([':', ' ']);
        if TOTALS.iter().any(|word| word.eq_ignore_ascii_case(label)) {
            return Err(PlanError::new(format!("{} marks a row of totals", quoted(&cell.text)))
                .help("remove the row or, if it is a point, that word"));
        }
        if cell.kind == Kind::Total && header.is_read(cell.column) {
            return Err(PlanError::new(
                "this is a row of totals: a formula in it sums up its column",
            )
            .help("remove the row or, if it is a point, type in its values"));
        }
    }
    Ok(())
}

/// The last line, if it looks like totals that were saved without a label or formulas.
fn sum_of_the_rest(design: &Design) -> Option<u64> {
    let (last, rest @ [first, _, ..]) = design.rows.split_last()? else { return None };
    let numbers = design.columns.iter().filter(|parameter| parameter.choices().is_empty());
    let is_sum = |&it: &Parameter| {
        let value = |codes: Codes| u64::from(codes[it]);
        rest.iter().map(|row| value(row.values)).sum::<u64>() == value(last.values)
    };
    // A series such as 10, 20, 30 adds up by chance.
    let is_series = rest.len() == 2
        && numbers.clone().all(|&it| u64::from(last.values[it]) == 3 * u64::from(first.values[it]));
    (numbers.clone().count() > 1 && numbers.clone().all(is_sum) && !is_series).then_some(last.line)
}
