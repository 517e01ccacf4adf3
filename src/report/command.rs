//! The command that makes the same results again.

use std::path::Path;

use serde::Serialize;

use crate::folder::names::POINTS;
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
    let flags = points(record).chain(runs(record)).chain(summary_only).chain(title(record));
    whole("sweep", "run", flags, record)
}

pub fn threshold(question: &ThresholdQuestion) -> Command {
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
    let flags = points(keys).chain(candidates).chain(search).chain(title(keys));
    whole("search", "threshold", flags, keys)
}

fn whole(work: &str, name: &str, flags: impl Iterator<Item = String>, keys: &Record) -> Command {
    Command {
        purpose: match keys.from_table {
            true => format!("The whole {work}, from the folder that holds its {POINTS}"),
            false => format!("The whole {work}"),
        },
        line: format!("zombie-sweep {name} {}", flags.collect::<Vec<_>>().join(" ")),
    }
}

fn flag(key: Key, value: Option<impl ToString>) -> Option<String> {
    value.map(|value| format!("{} {}", key.flag(), value.to_string()))
}

fn points(record: &Record) -> impl Iterator<Item = String> {
    let given = record.given().filter(|_| !record.from_table);
    let parameters = given.map(|(it, levels)| flag(Key::Parameter(it), Some(levels.show(it))));
    let others = [
        flag(Key::Points, record.from_table.then_some(POINTS)),
        flag(Key::Population, record.population.as_ref()),
        flag(Key::Overfull, (record.overfull == Overfull::Skip).then_some("skip")),
        flag(Key::Sample, record.sample),
        flag(Key::SampleSeed, record.sample_seed),
        record.peak.then(|| Flags.options(&[("peak", true.to_string())])),
    ];
    parameters.chain(others).flatten()
}

fn runs(record: &Record) -> impl Iterator<Item = String> {
    let seeds = &record.seeds;
    let count = match (seeds.min(), seeds.len()) {
        (1, count) if seeds.max() == count => flag(Key::Runs, Some(count)),
        (seed, 1) => flag(Key::Seeds, Some(format!("{seed}-{seed}"))),
        _ => flag(Key::Seeds, Some(seeds)),
    };
    count.into_iter().chain(flag(Key::Margin, record.margin))
}

/// Quoted for a POSIX shell, and joined by `=` since it may start with a hyphen.
fn title(record: &Record) -> Option<String> {
    let title = record.title.as_ref()?;
    Some(format!("{}='{}'", Key::Title.flag(), title.replace('\'', r"'\''")))
}

/// Options and tasks as a POSIX shell takes them.
pub struct Flags;

impl Spelling for Flags {
    fn options(&self, options: &[Setting]) -> String {
        let flag = |(key, value): &Setting| match (*key, value.as_str()) {
            ("output", folder) => format!("-o {}", shell_word(folder)),
            (key, "true") => format!("--{}", key.replace('_', "-")),
            (key, value) => format!("--{} {}", key.replace('_', "-"), shell_word(value)),
        };
        options.iter().map(flag).collect::<Vec<_>>().join(" ")
    }

    fn task(&self, task: &str, folder: &Path, options: &[Setting]) -> String {
        let folder = folder.display().to_string();
        let folder = if folder.starts_with('-') { format!("./{folder}") } else { folder };
        let command =
            format!("zombie-sweep {task} {} {}", shell_word(&folder), self.options(options));
        command.trim_end().to_owned()
    }
}

/// Quoted, unless a shell would leave it as it is.
fn shell_word(text: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "%+,-./:=@_".contains(c) || std::path::is_separator(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
