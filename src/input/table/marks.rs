//! Whether `1.500` is a fraction or has thousands, going by the rest of its table.

use super::row::{Kind, Row};
use crate::input::decimal::Flaw;
use crate::input::number::Number;

const MARKS: [char; 2] = ['.', ','];

/// For a point and for a comma, the first line with a number that shows it to be the decimal mark.
#[derive(Default)]
pub struct DecimalMarks([Option<u64>; 2]);

impl DecimalMarks {
    pub fn learn_from(&mut self, row: &Row) {
        for cell in row.cells.iter().filter(|cell| cell.kind == Kind::Text) {
            let is_news =
                |(mark, line): (char, Option<u64>)| line.is_none() && cell.text.contains(mark);
            if MARKS.into_iter().zip(self.0).any(is_news)
                && let Some(Number { decimal_mark: Some(mark), if_grouped: None, .. }) =
                    Number::read(&cell.text)
            {
                self.0[usize::from(mark == ',')].get_or_insert(row.line);
            }
        }
    }

    /// The one meaning of a doubtful number, and the reason for it. Where the table shows nothing,
    /// it has a fraction only if fractions are expected.
    pub fn settle(
        &self,
        number: Number,
        kind: Kind,
        round: bool,
    ) -> Result<(Number, String), Flaw> {
        let grouped = number.if_grouped.unwrap_or(number.value);
        let has_comma = number.decimal_mark == Some(',');
        let [own, other] = [has_comma, !has_comma].map(|comma| self.0[usize::from(comma)]);
        let shown_on = |line| format!("line {line} shows which mark is the decimal one");
        let (is_decimal, reason) = match (own, other) {
            _ if kind == Kind::TextWithPoint => {
                (!has_comma, "the decimal mark is the point".into())
            }
            (Some(line), None) => (true, shown_on(line)),
            (None, Some(line)) => (false, shown_on(line)),
            (None, None) if round => (true, "`round` expects fractions".into()),
            (None, None) if !number.value.is_whole() => (false, "it must be a whole number".into()),
            _ => return Err(Flaw::Ambiguous(grouped.to_real())),
        };
        Ok((Number { value: if is_decimal { number.value } else { grouped }, ..number }, reason))
    }
}
