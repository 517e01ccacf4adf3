//! Numbers and tables as people read them.

/// A whole number with its thousands grouped.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// "1 point", "2,000 points".
pub fn counted(number: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A share as a percentage that shows 0% and 100% only when they are exact.
pub fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".to_owned(),
        1.0 => "100%".to_owned(),
        ..0.0005 => "<0.1%".to_owned(),
        0.9995.. => ">99.9%".to_owned(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A column's name as words: "Single kills".
pub fn heading(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn sentence(clause: &str) -> String {
    format!("{}.", capitalised(clause))
}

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

/// Rows of cells in columns, the first `labels` of them flush left and the rest flush right.
pub fn table(rows: &[Vec<String>], labels: usize) -> String {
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
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A user's text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    let spell =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_outcome_never_reads_as_impossible() {
        let shown = [0.0, 0.0003, 0.0005, 0.5625, 0.9999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<0.1%", "0.1%", "56.2%", ">99.9%", "100%"]);
    }
}
