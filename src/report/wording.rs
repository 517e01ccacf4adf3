//! Numbers and tables as people read them.

use serde::Serialize;

pub use crate::message::words::{counted, grouped, listed, printable};

/// The longest line of running text in a terminal.
const LINE: usize = 100;

/// A share as a percentage. Near 0% or 100%, its distance from there has two significant digits.
pub fn percent(share: f64) -> String {
    if share == 0.0 || share == 1.0 {
        return format!("{}%", 100.0 * share);
    }
    // Rounded, so that 1 − 0.999 is not taken for a little under 0.001.
    let to_nearest_end = (1e12 * share.min(1.0 - share)).round() / 1e10;
    format!("{}%", rounded(100.0 * share, decimals_for(to_nearest_end)))
}

/// A number with one decimal, or with two significant digits if it is small.
pub fn decimal(number: f64) -> String {
    rounded(number, decimals_for(number.abs()))
}

/// The same, with its sign.
pub fn signed(number: f64) -> String {
    format!("{}{}", if number > 0.0 { "+" } else { "" }, decimal(number))
}

fn decimals_for(size: f64) -> i32 {
    if size == 0.0 || size >= 1.0 { 1 } else { 1 - libm::log10(size).floor() as i32 }
}

/// Halves go away from 0, as they do in `page/numbers.js`.
fn rounded(number: f64, decimals: i32) -> String {
    let scale = 10_f64.powi(decimals);
    format!("{:.*}", decimals as usize, (number * scale).round() / scale + 0.0)
}

/// A figure and the two ends of its interval, with enough decimals to tell them apart. The ends are
/// rounded outwards, and one that is missing is empty.
pub fn with_interval(value: f64, low: Option<f64>, high: Option<f64>) -> [String; 3] {
    const MOST_DECIMALS: i32 = 7;
    let width = high.unwrap_or(value) - low.unwrap_or(value);
    // The width then comes to at least three units of the last decimal.
    let for_width = if width > 0.0 { (-libm::log10(width / 3.0)).ceil() as i32 } else { 0 };
    let for_size = if value.abs() < width { 1 } else { decimals_for(value.abs()) };
    let decimals = for_width.max(for_size).min(MOST_DECIMALS);
    let scale = 10_f64.powi(decimals);
    let end = |end: Option<f64>, outwards: fn(f64) -> f64| {
        // An end that is round but for an error in its last bits stays where it is.
        let scaled = end.map(|end| (end * scale * 1e6).round() / 1e6);
        scaled.map(|end| rounded(outwards(end) / scale, decimals)).unwrap_or_default()
    };
    [rounded(value, decimals), end(low, f64::floor), end(high, f64::ceil)]
}

/// The same, each with its sign.
pub fn signed_with_interval(value: f64, low: Option<f64>, high: Option<f64>) -> [String; 3] {
    let is_positive = |text: &str| text.parse().is_ok_and(|number: f64| number > 0.0);
    with_interval(value, low, high)
        .map(|text| if is_positive(&text) { format!("+{text}") } else { text })
}

/// A column's name as words: "single kills".
pub fn words(name: &str) -> String {
    name.replace('_', " ")
}

pub fn heading(name: &str) -> String {
    capitalised(&words(name))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn sentence(clause: &str) -> String {
    format!("{}.", capitalised(clause))
}

/// Clauses as one sentence each.
pub fn paragraph(clauses: &[String]) -> String {
    clauses.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ")
}

/// Running text, broken into lines that fit a terminal.
pub fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// A length of time, in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    const HOUR: f64 = 3600.0;
    const DAY: f64 = 24.0 * HOUR;
    match seconds {
        ..1.0 => format!("{:.0} ms", (seconds * 1000.0).ceil()),
        ..100.0 => format!("{seconds:.1} s"),
        _ if seconds < 2.0 * HOUR => format!("{:.0} min", seconds / 60.0),
        _ if seconds < 2.0 * DAY => format!("{:.1} hours", seconds / HOUR),
        _ => format!("{} days", grouped((seconds / DAY).round() as u64)),
    }
}

/// A table whose cells are worded, and which each front end lays out in its own way.
#[derive(Clone, Debug, Serialize)]
pub struct TextTable {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many of the first columns hold words, and not figures.
    pub labels: usize,
}

impl TextTable {
    /// The header, and then the rows.
    pub fn lines(&self) -> Vec<Vec<String>> {
        [&self.header].into_iter().chain(&self.rows).cloned().collect()
    }

    /// Whether no row is longer than a line of running text.
    pub fn fits_a_terminal(&self) -> bool {
        table(&self.lines(), self.labels).lines().all(|line| line.chars().count() <= LINE)
    }

    /// Removes the last of the columns that hold words.
    pub fn remove_last_label(&mut self) {
        self.labels -= 1;
        self.header.remove(self.labels);
        for row in &mut self.rows {
            row.remove(self.labels);
        }
    }

    /// The table over its caption, for a terminal.
    pub fn text(&self) -> String {
        format!("{}\n{}", table(&self.lines(), self.labels), wrapped(&self.caption))
    }
}

/// Rows of cells in columns, the first `labels` of them flush left and the rest flush right.
pub fn table(rows: &[Vec<String>], labels: usize) -> String {
    table_with_gap(rows, labels, 2)
}

/// The same, with so many spaces between the columns.
pub fn table_with_gap(rows: &[Vec<String>], labels: usize, gap: usize) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < labels { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        cells.collect::<Vec<_>>().join(&" ".repeat(gap)).trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_outcome_keeps_its_significant_digits() {
        let shown = [0.0, 0.00022, 0.005, 0.01, 0.9625, 0.999, 0.99978, 1.0].map(percent);
        assert_eq!(shown, ["0%", "0.022%", "0.50%", "1.0%", "96.3%", "99.90%", "99.978%", "100%"]);
        assert_eq!([0.0, 0.004, 12.25, -0.5].map(signed), ["0.0", "+0.0040", "+12.3", "-0.50"]);
    }

    #[test]
    fn an_interval_is_rounded_outwards_with_the_digits_that_it_needs() {
        assert_eq!(with_interval(19.44, Some(18.96), Some(19.91)), ["19.4", "18.9", "20.0"]);
        assert_eq!(with_interval(0.8948, Some(0.8926), Some(0.8971)), ["0.895", "0.892", "0.898"]);
        assert_eq!(with_interval(0.3, Some(0.1 + 0.1), None), ["0.30", "0.20", ""]);
        assert_eq!(signed_with_interval(-0.01, Some(-1.0), Some(0.95)), ["0.0", "-1.0", "+1.0"]);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 1000, 12_003_040].map(grouped), ["0", "999", "1,000", "12,003,040"]);
    }
}
