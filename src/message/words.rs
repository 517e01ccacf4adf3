//! Counts, lists and users' text, as messages spell them.

/// A whole number with its thousands grouped.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A count and its noun, as in "1 point" and "2,000 points".
pub fn counted(number: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A list in a sentence, as in "a", "a and b" and "a, b and c".
pub fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A user's text with its control characters spelled out, so that it cannot steer the terminal.
pub fn printable(text: &str) -> String {
    spell_out_controls(text, &[])
}

/// As [`printable`], for a text that is laid out with line ends and tabs.
pub fn printable_lines(text: &str) -> String {
    spell_out_controls(text, &['\n', '\t'])
}

fn spell_out_controls(text: &str, kept: &[char]) -> String {
    let mut spelled = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !kept.contains(&character) {
            spelled.extend(character.escape_default());
        } else {
            spelled.push(character);
        }
    }
    spelled
}
