//! The command that makes the same results again.

use crate::input::Key;
use crate::model::Parameter;
use crate::plan::{Overfull, Record, ValueSet};
use crate::store::names::POINTS;

pub fn run(record: &Record) -> String {
    let summary_only = record.summary_only.then(|| Key::SummaryOnly.flag());
    let flags = points(record).chain(runs(record)).chain(summary_only).chain(title(record));
    format!("zombie-sweep run {}", flags.collect::<Vec<_>>().join(" "))
}

fn flag(key: Key, value: Option<impl ToString>) -> Option<String> {
    value.map(|value| format!("{} {}", key.flag(), value.to_string()))
}

fn points(record: &Record) -> impl Iterator<Item = String> {
    let parameters = Parameter::ALL.map(|parameter| {
        let values = record.values(parameter).filter(|_| !record.from_table);
        flag(Key::Parameter(parameter), values.map(|values| written(parameter, &values)))
    });
    let others = [
        flag(Key::Points, record.from_table.then_some(POINTS)),
        flag(Key::Population, record.population.as_ref()),
        flag(Key::Overfull, (record.overfull == Overfull::Skip).then_some("skip")),
        flag(Key::Sample, record.sample),
        flag(Key::SampleSeed, record.sample_seed),
    ];
    parameters.into_iter().chain(others).flatten()
}

fn written(parameter: Parameter, values: &ValueSet) -> String {
    if parameter != Parameter::Rules {
        return values.to_string();
    }
    values.iter().map(|value| parameter.show(value as u32)).collect::<Vec<_>>().join(",")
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
