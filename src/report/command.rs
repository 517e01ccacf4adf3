//! The command that makes the same results again.

use std::path::Path;

use serde::Serialize;

use crate::folder::names::{POINTS, TABLE_ROWS};
use crate::input::Key;
use crate::message::{Setting, Spelling};
use crate::plan::{Overfull, Record, ThresholdQuestion};

/// A command line, and what it is for.
#[derive(Serialize)]
pub struct Command {
    pub purpose: String,
    pub line: String,
}

pub fn run(record: &Record) -> Command {
    let summary_only = record.summary_only.then(|| Key::SummaryOnly.flag());
    // `by_row` needs the table's own rows, beside which the other parameters are given again.
    let table = record.from_table.then_some(if record.by_row { TABLE_ROWS } else { POINTS });
    let flags = points(record, table.map(Path::new))
        .chain(runs(record))
        .chain(summary_only)
        .chain(title(record));
    whole("sweep", "run", flags, table)
}

/// The command that plays a sweep into this folder, from wherever the user is. It has all the flags
/// of the sweep, unless they would need a file.
pub fn run_into(record: &Record, folder: &Path) -> String {
    if record.from_table || record.labels != Default::default() {
        return Flags.task("run", folder, &[]);
    }
    format!("{} {}", run(record).line, output(folder))
}

/// The flag that names a results folder.
pub fn output(folder: &Path) -> String {
    format!("-o {}", shell_path(folder))
}

/// Without the folder of the search, the command is to be given in that folder.
pub fn threshold(question: &ThresholdQuestion, folder: Option<&Path>) -> Command {
    let ThresholdQuestion { aim, keys, .. } = question;
    let search = [
        format!("--vary {}", aim.vary),
        format!("--goal {}", aim.goal.name()),
        format!("--target {}", aim.target_list()),
        format!("--max-runs {}", aim.max_runs),
    ];
    // A table leaves out the varied parameter. Only `skip` takes candidates that some row has no
    // room for, as a search over all that fits may have.
    let candidates =
        flag(Key::Parameter(aim.vary), keys.from_table.then(|| question.candidate_list()));
    let keys = &Record { overfull: Overfull::Skip, ..keys.clone() };
    let table = keys.from_table.then(|| folder.unwrap_or(Path::new("")).join(POINTS));
    let flags = points(keys, table.as_deref()).chain(candidates).chain(search).chain(title(keys));
    whole("search", "threshold", flags, keys.from_table.then_some(POINTS))
}

fn whole(
    work: &str,
    name: &str,
    flags: impl Iterator<Item = String>,
    table: Option<&str>,
) -> Command {
    Command {
        purpose: match table {
            Some(table) => format!("The whole {work}, from the folder that holds its {table}"),
            None => format!("The whole {work}"),
        },
        line: format!("zombie-sweep {name} {}", flags.collect::<Vec<_>>().join(" ")),
    }
}

fn flag(key: Key, value: Option<impl ToString>) -> Option<String> {
    value.map(|value| format!("{} {}", key.flag(), value.to_string()))
}

fn points<'a>(record: &'a Record, table: Option<&Path>) -> impl Iterator<Item = String> + use<'a> {
    let given = record.given().filter(|_| !record.from_table || record.by_row);
    let parameters = given.map(|(it, levels)| flag(Key::Parameter(it), Some(levels.show(it))));
    let others = [
        flag(Key::Points, table.map(|path| shell_path(path))),
        record.by_row.then(|| Key::ByRow.flag()),
        flag(Key::Population, record.population.as_ref()),
        flag(Key::Overfull, (record.overfull == Overfull::Skip).then_some("skip")),
        flag(Key::Sample, record.sample),
        flag(Key::SampleSeed, record.sample_seed),
        record.peak.then(|| Flags.options(&[("peak", true.to_string())])),
    ];
    parameters.chain(others).flatten()
}

fn runs(record: &Record) -> impl Iterator<Item = String> {
    let seeds = record.chosen_seeds().map(|seeds| match seeds.len() {
        1 => format!("{0}-{0}", seeds.min()),
        _ => seeds.to_string(),
    });
    [flag(Key::Runs, record.runs()), flag(Key::Seeds, seeds), flag(Key::Margin, record.margin)]
        .into_iter()
        .flatten()
}

/// Quoted for a POSIX shell, and joined by `=` since it may start with a hyphen.
fn title(record: &Record) -> Option<String> {
    let title = record.title.as_ref()?;
    Some(format!("{}={}", Key::Title.flag(), shell_word(title)))
}

/// Options and tasks as a POSIX shell takes them.
pub struct Flags;

impl Spelling for Flags {
    fn options(&self, options: &[Setting]) -> String {
        let flags: Vec<String> = options.iter().map(|(key, value)| as_flag(key, value)).collect();
        flags.join(" ")
    }

    fn task(&self, task: &str, folder: &Path, options: &[Setting]) -> String {
        let command =
            format!("zombie-sweep {task} {} {}", shell_path(folder), self.options(options));
        command.trim_end().to_owned()
    }
}

fn as_flag(key: &str, value: &str) -> String {
    let name = key.replace('_', "-");
    // These keys take any text, so for them `true` does not stand for a switch.
    let takes_text = ["title", "scenario", "map", "points", "label", "baseline"].contains(&key);
    if key == "output" {
        output(Path::new(value))
    } else if value == "true" && !takes_text {
        format!("--{name}")
    } else if value.starts_with('-') {
        format!("--{name}={}", shell_word(value))
    } else {
        format!("--{name} {}", shell_word(value))
    }
}

/// A path as one word of a command, in which it cannot be taken for a flag.
pub fn shell_path(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    if bytes.starts_with(b"-") { quoted(&[b"./", bytes].concat()) } else { quoted(bytes) }
}

/// Any text as one word of a command. It is quoted, unless a shell would leave it as it is.
pub fn shell_word(text: &str) -> String {
    quoted(text.as_bytes())
}

fn quoted(bytes: &[u8]) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "%+,-./:=@_".contains(c) || std::path::is_separator(c);
    match str::from_utf8(bytes) {
        Ok(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        Ok(text) if !text.contains(char::is_control) => {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
        // In these quotes a shell reads escapes, so no control character need be printed.
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}
