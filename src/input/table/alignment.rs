//! Whether the cells of a text file stand under the names that they belong to.

use super::header::Header;
use super::row::Row;
use crate::plan::PlanError;

#[derive(Default)]
pub struct Alignment {
    /// Whether a row that is narrower or wider than the header is sure to have slipped.
    is_strict: bool,
    /// Whether each row starts with a name that has no cell in the header.
    has_row_names: bool,
    /// Whether the rows are numbered as R numbers them, but the numbers could also be values.
    may_have_row_names: bool,
    /// The first of the narrowest rows so far.
    narrowest: Option<RowWidth>,
    /// The first of the widest rows so far.
    widest: Option<RowWidth>,
}

#[derive(Clone, Copy)]
struct RowWidth {
    line: u64,
    cells: usize,
}

impl Alignment {
    /// R starts each row with its name, and leaves the header one cell short. If the `first` rows
    /// are like that, this moves the header over.
    pub fn new(header: &mut Header, first: &[&Row], delimiter: Option<u8>) -> Self {
        let plain = Self { is_strict: delimiter == Some(b' '), ..Self::default() };
        let Some(width) = header.row.width else { return plain };
        if !first.iter().all(|row| row.width == Some(width + 1)) {
            return plain;
        }
        let counts_from = |start: u64| {
            let is = |row: &Row, n: u64| row.get(0).is_some_and(|it| it.text.parse() == Ok(n));
            first.iter().zip(start..).all(|(row, number)| is(row, number))
        };
        let is_numbered = counts_from(0) || counts_from(1);
        let is_quoted = header.row.has_quoted_name && first.iter().all(|row| row.has_quoted_name);
        let fills_last_cell = first.iter().any(|row| row.get(width).is_some());
        // Between commas, the cell too many may be the end of a number such as 1,000.
        if is_quoted && (fills_last_cell || !header.is_read(width - 1))
            || is_numbered && fills_last_cell && delimiter != Some(b',')
        {
            header.row.width = Some(width + 1);
            header.row.cells.iter_mut().for_each(|cell| cell.column += 1);
            header.columns.values_mut().for_each(|column| *column += 1);
            return Self { is_strict: true, has_row_names: true, ..plain };
        }
        Self { may_have_row_names: is_numbered && !header.is_read(width - 1), ..plain }
    }

    /// Refuses a row whose cells may have slipped sideways, as after an unquoted `1,000`.
    pub fn check(&mut self, header: &Header, row: &Row) -> Result<(), PlanError> {
        let (Some(expected), Some(width)) = (header.row.width, row.width) else { return Ok(()) };
        let this = RowWidth { line: row.line, cells: width };
        let narrowest = self.narrowest.filter(|it| it.cells <= width).unwrap_or(this);
        let widest = self.widest.filter(|it| it.cells >= width).unwrap_or(this);
        (self.narrowest, self.widest) = (Some(narrowest), Some(widest));

        let refuse = |message: String| {
            Err(PlanError::new(message)
                .help("give every column a name, and write 1000, not 1,000, or put it in quotes"))
        };
        let overflows = row.cells.last().is_some_and(|cell| cell.column >= expected);
        if overflows || self.is_strict && width != expected {
            let whose = if self.has_row_names { "the first row" } else { "the header" };
            return refuse(format!("this row has {width} cells, but {whose} has {expected}"));
        }
        // Spare separators are harmless if every row has them, or if a slip would have pushed a
        // parameter past the header.
        if widest.cells > expected.max(narrowest.cells) && !header.is_read(expected - 1) {
            return refuse(format!(
                "line {} has {} cells, but line {} has {}",
                widest.line, widest.cells, narrowest.line, narrowest.cells
            ));
        }
        Ok(())
    }

    /// What the user should know, once every row has been checked.
    pub fn note(&self, header: &Header) -> Option<String> {
        let RowWidth { line, cells: width } = self.narrowest?;
        Some(if self.has_row_names {
            "the header is one cell short, so the first cell of each row is taken for its name"
                .into()
        } else if self.may_have_row_names {
            "each row has one cell more than the header, and the last is left out; if the first is \
             the row's name, add a cell at the start of the header"
                .into()
        } else if header.row.cells.last()?.column >= width {
            format!("line {line} has fewer cells than the header; the last count as empty")
        } else {
            return None;
        })
    }
}
