//! Whether `1.500` is a fraction or has thousands, going by the rest of its table.

use super::row::{Kind, Row};
use crate::input::decimal::Flaw;
use crate::input::number::Number;

/// For a point and for a comma, the first line with a number that shows it to be the decimal mark.
#[derive(Default)]
pub struct DecimalMarks {
    point: Option<u64>,
    comma: Option<u64>,
}

impl DecimalMarks {
    pub fn learn_from(&mut self, row: &Row) {
        for cell in row.cells.iter().filter(|cell| cell.kind == Kind::Text) {
            for (mark, first_line) in [('.', &mut self.point), (',', &mut self.comma)] {
                let shows_mark =
                    |it: Number| it.decimal_mark == Some(mark) && it.if_grouped.is_none();
                if first_line.is_none()
                    && cell.text.contains(mark)
                    && Number::read(&cell.text).is_some_and(shows_mark)
                {
                    *first_line = Some(row.line);
                }
            }
        }
    }

    /// The one meaning of an ambiguous number, and the reason for it. Where the table shows nothing,
    /// it has a fraction only if fractions are expected.
    pub fn settle(
        &self,
        number: Number,
        kind: Kind,
        round: bool,
    ) -> Result<(Number, String), Flaw> {
        let grouped = number.if_grouped.unwrap_or(number.value);
        let has_comma = number.decimal_mark == Some(',');
        let (own, other) =
            if has_comma { (self.comma, self.point) } else { (self.point, self.comma) };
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
