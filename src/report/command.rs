//! Commands as a shell takes them: the one that makes the same results again, and advice.

use std::path::Path;

use serde::Serialize;

use crate::folder::maps;
use crate::folder::names::{POINTS, TABLE_ROWS};
use crate::message::{Setting, Spelling};
use crate::model::{Coded, Label, Parameter, PlanLabels};
use crate::plan::{Form, Key, Overfull, Record, ThresholdQuestion};

/// With more maps than this, a command takes them from the folder and does not list them.
const MOST_LISTED_MAPS: usize = 8;

/// A command line, and what it is for.
#[derive(Serialize)]
pub struct Command {
    pub purpose: String,
    pub line: String,
}

/// The command that plays a sweep again. If it needs any file, it is to be given in the folder.
pub fn run(record: &Record) -> Command {
    if !can_be_spelled_as_flags(record) {
        return from_own_folder("sweep", "run");
    }
    // `by_row` needs the table's own rows, beside which the other parameters are given again.
    let table = if record.by_row { TABLE_ROWS } else { POINTS };
    spelled_out("sweep", "run", record, table, point_options(record, table))
}

/// The command that makes a search again. If it needs any file, it is to be given in the folder.
pub fn search(question: &ThresholdQuestion) -> Command {
    let ThresholdQuestion { aim, keys, candidates, .. } = question;
    if !can_be_spelled_as_flags(keys) {
        return from_own_folder("search", "threshold");
    }
    // A search over all that fits may have candidates that do not fit in some combination, and only
    // `skip` accepts those.
    let mut options = point_options(&Record { overfull: Overfull::Skip, ..keys.clone() }, POINTS);
    options.retain(|&(key, _)| key != Key::Runs.name() && key != aim.vary.name());
    // A single candidate was not asked for: it is all that fits on a full map.
    if candidates.len() > 1 {
        options.push((aim.vary.name(), question.candidate_list()));
    }
    options.extend([
        ("vary", aim.vary.to_string()),
        ("goal", aim.goal.name().to_owned()),
        ("target", aim.target_list()),
        ("max_runs", aim.max_runs.to_string()),
    ]);
    options.extend(aim.within.map(|width| ("within", width.to_string())));
    spelled_out("search", "threshold", keys, POINTS, options)
}

/// The command that plays a sweep into this folder, from wherever the user is.
pub fn run_into(record: &Record, folder: &Path) -> String {
    match needs_its_folder(record) {
        true => Flags.task("run", folder, &[]),
        false => format!("{} {}", run(record).line, output(folder)),
    }
}

/// The command that makes a search in this folder, from wherever the user is.
pub fn search_into(question: &ThresholdQuestion, folder: &Path) -> String {
    match needs_its_folder(&question.keys) {
        true => Flags.task("threshold", folder, &[]),
        false => format!("{} {}", search(question).line, output(folder)),
    }
}

fn needs_its_folder(record: &Record) -> bool {
    record.from_table || record.labels != PlanLabels::default()
}

/// No flag defines a scenario, and a table that is read back would order its maps anew.
fn can_be_spelled_as_flags(record: &Record) -> bool {
    let PlanLabels { scenarios, maps } = record.labels;
    scenarios.is_empty()
        && (maps.is_empty() || !record.from_table)
        && maps.len() <= MOST_LISTED_MAPS
}

fn from_own_folder(work: &str, task: &str) -> Command {
    Command {
        purpose: format!("The whole {work}, from inside its own folder"),
        line: Flags.task(task, Path::new("."), &[("output", "again".to_owned())]),
    }
}

fn spelled_out(
    work: &str,
    task: &str,
    record: &Record,
    table: &str,
    options: Vec<Setting>,
) -> Command {
    let purpose = if record.from_table {
        format!("The whole {work}, from the folder that holds its {table}")
    } else if !record.labels.maps.is_empty() {
        format!("The whole {work}, from the folder that holds its maps")
    } else {
        format!("The whole {work}")
    };
    Command { purpose, line: format!("zombie-sweep {task} {}", Flags.options(&options)) }
}

/// A plan's keys as options, with the files in its folder for its maps and its table.
fn point_options(record: &Record, table: &str) -> Vec<Setting> {
    let mut options = Vec::new();
    for code in record.levels(Parameter::Map).iter().flat_map(|levels| levels.set.iter()) {
        // An empty path stands for the open square.
        let path = Label::from_code(code as u32).name().map(maps::file_name).unwrap_or_default();
        options.push((Parameter::Map.name(), path));
    }
    options.extend(record.options());
    if record.from_table {
        if table == POINTS {
            // That file has a column for every parameter.
            options.retain(|(key, _)| Parameter::named(key).is_none());
        }
        options.push((Key::Points.name(), table.to_owned()));
    }
    options
}

fn output(folder: &Path) -> String {
    format!("-o {}", shell_path(folder))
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
    // A title or a scenario may be called `true`.
    let takes_value = Key::named(key).is_some_and(|key| key.form() != Form::Switch);
    if key == "output" {
        output(Path::new(value))
    } else if value == "true" && !takes_value {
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
