//! Rows as CSV bytes. They are written directly, since only a user's name can need quoting.

use super::columns::{Column, Columns};
use crate::model::{Counter, Point, Run, Setup, Value};
use crate::plan::Series;
use crate::sweep::{Encoder, SeriesTally, Summary};

const SIGNIFICANT_DIGITS: i32 = 10;

pub fn header(columns: &[Column]) -> Vec<u8> {
    let names: Vec<&str> = columns.iter().map(|column| &*column.name).collect();
    (names.join(",") + "\n").into_bytes()
}

/// Appends a cell and a comma. [`end_row`] turns the last comma into a line end.
#[inline]
pub fn cell(out: &mut Vec<u8>, value: Value) {
    match value {
        Value::Name(name) => push_name(out, name),
        Value::Whole(whole) => push_whole(out, whole),
        Value::Real(real) => push_real(out, real),
        Value::Undefined => {}
    }
    out.push(b',');
}

#[inline]
pub fn end_row(out: &mut [u8]) {
    if let Some(last) = out.last_mut() {
        *last = b'\n';
    }
}

pub fn row(out: &mut Vec<u8>, cells: impl IntoIterator<Item = Value>) {
    cells.into_iter().for_each(|value| cell(out, value));
    end_row(out);
}

/// Appends a row of `points.csv`.
pub fn point(out: &mut Vec<u8>, columns: Columns, point: &Point) {
    columns.point_cells(&point.codes(), |value| cell(out, value));
    end_row(out);
}

/// Appends rows of `runs.csv` that all have this setup, whose cells are spelled only once.
pub fn runs(out: &mut Vec<u8>, columns: Columns, setup: &Setup, runs: impl Iterator<Item = Run>) {
    let mut start = Vec::with_capacity(64);
    point(&mut start, columns, &Point { setup: *setup, turns: 0 });
    start.truncate(start.len() - "0\n".len());
    runs.for_each(|run| {
        out.extend_from_slice(&start);
        cell(out, run.point.turns.into());
        columns.game_cells(
            &run,
            #[inline(always)]
            |value| cell(out, value),
        );
        end_row(out);
    });
}

/// Appends a row of `summary.csv`.
pub fn summary(out: &mut Vec<u8>, columns: Columns, summary: &Summary) {
    columns.summary_cells(summary, |value| cell(out, value));
    end_row(out);
}

#[inline]
fn push_name(out: &mut Vec<u8>, name: &str) {
    // A name is quoted wherever a reader could split it, trim it, or take the rest of its line
    // for a comment.
    let is_special = |byte| matches!(byte, b',' | b'"' | b';' | b'#');
    if name.bytes().any(is_special) || name.starts_with(' ') || name.ends_with(' ') {
        out.extend_from_slice(format!("\"{}\"", name.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend_from_slice(name.as_bytes());
    }
}

#[inline]
fn push_whole(out: &mut Vec<u8>, whole: u64) {
    // Nearly every count is short, and a copy of unknown length would cost more than its digits.
    let digit = |place: u64| b'0' + (whole / place % 10) as u8;
    match whole {
        0..10 => out.push(digit(1)),
        10..100 => out.extend_from_slice(&[digit(10), digit(1)]),
        100..1000 => out.extend_from_slice(&[digit(100), digit(10), digit(1)]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes()),
    }
}

/// Writes a finite number to 10 significant digits, with a decimal point and no exponent.
fn push_real(out: &mut Vec<u8>, real: f64) {
    if real < 0.0 {
        out.push(b'-');
    }
    let real = real.abs();
    if real < 1e10 && real == (real as u64) as f64 {
        push_whole(out, real as u64);
        return out.extend_from_slice(b".0");
    }
    let (digits, exponent) = round_quickly(real).unwrap_or_else(|| round_exactly(real));
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(digits).trim_end_matches('0').as_bytes();
    let zeros = |count: usize| std::iter::repeat_n(b'0', count);
    match usize::try_from(exponent + 1) {
        Ok(whole @ 1..) if whole < digits.len() => {
            out.extend_from_slice(&digits[..whole]);
            out.push(b'.');
            out.extend_from_slice(&digits[whole..]);
        }
        Ok(whole @ 1..) => {
            out.extend(digits.iter().copied().chain(zeros(whole - digits.len())).chain(*b".0"))
        }
        _ => {
            out.extend(b"0.".iter().copied().chain(zeros((-exponent - 1) as usize)));
            out.extend_from_slice(digits);
        }
    }
}

/// The significant digits and the power of ten of the first, unless the number is unusual or so
/// close to a tie that the error of one multiplication could decide it.
fn round_quickly(real: f64) -> Option<(u64, i32)> {
    let (mut scale, mut exponent) = (1.0, SIGNIFICANT_DIGITS - 1);
    // Powers of ten are exact up to 10^22.
    while real * scale < 1e9 && scale < 1e22 {
        (scale, exponent) = (scale * 10.0, exponent - 1);
    }
    let scaled = real * scale;
    let digits = (scaled + 0.5) as u64;
    let is_safe = (scaled - digits as f64).abs() < 0.4999;
    (is_safe && scaled >= 1e9 && digits < 10_000_000_000).then_some((digits, exponent))
}

fn round_exactly(real: f64) -> (u64, i32) {
    let text = format!("{real:.*e}", SIGNIFICANT_DIGITS as usize - 1).replace('.', "");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.parse().unwrap_or_default(), exponent.parse().unwrap_or_default())
}

/// What is written for each finished series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeriesForm {
    Nothing,
    SummaryRows,
    /// One line of JSON, which unlike a summary can be merged with another shard's.
    Tallies,
}

#[derive(Clone, Copy, Debug)]
pub struct CsvEncoder {
    pub columns: Columns,
    pub runs: bool,
    pub series: SeriesForm,
}

impl Encoder for CsvEncoder {
    type Runs = Vec<u8>;
    type Summaries = Vec<u8>;

    fn counters(&self) -> &'static [Counter] {
        self.columns.counters
    }

    fn games(&self, out: &mut Vec<u8>, setup: &Setup, rows: impl Iterator<Item = Run>) {
        if self.runs {
            runs(out, self.columns, setup, rows);
        }
    }

    fn series(&self, out: &mut Vec<u8>, series: Series, tally: &SeriesTally) {
        match self.series {
            SeriesForm::Nothing => {}
            SeriesForm::SummaryRows => {
                tally.summaries(series).for_each(|row| summary(out, self.columns, &row))
            }
            SeriesForm::Tallies => {
                serde_json::to_writer(&mut *out, &(series.setup, tally))
                    .expect("tallies are plain data");
                out.push(b'\n');
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn written(real: f64) -> String {
        let mut out = Vec::new();
        push_real(&mut out, real);
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn reals_have_a_decimal_point_ten_digits_and_no_exponent() {
        let expected = [
            (0.0, "0.0"),
            (-0.0, "0.0"),
            (300.0, "300.0"),
            (0.525, "0.525"),
            (-2.0 / 3.0, "-0.6666666667"),
            (1e-15 / 3.0, "0.0000000000000003333333333"),
            (0.999_999_999_96, "1.0"),
            (99.999_999_996, "100.0"),
            (1_234_567_890.4, "1234567890.0"),
            (12_345_678_956.0, "12345678960.0"),
        ];
        for (real, text) in expected {
            assert_eq!(written(real), text);
        }
    }

    proptest! {
        #![proptest_config(seeded(50_000))]

        #[test]
        fn reals_are_rounded_as_the_standard_library_rounds_them(
            digits in 0..100_000_000_000u64,
            is_tie: bool,
            shift in 0..26i32,
        ) {
            let digits = if is_tie { digits / 10 * 10 + 5 } else { digits };
            let real = digits as f64 / 10f64.powi(shift);
            prop_assert_eq!(written(real).parse::<f64>(), format!("{real:.9e}").parse());
        }
    }
}
