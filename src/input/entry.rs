//! A key with its value, from a flag or a config alike, and what the two mean.

use std::path::Path;
use std::sync::Arc;

use super::names::{self, folded, quoted};
use super::number::whole_number;
use super::syntax::BACKSLASH;
use super::value::{Value, Written};
use super::{maps, sections, table};
use crate::message::{Advice, Message};
use crate::model::{Counter, Parameter};
use crate::plan::{
    Design, FirstSeed, Given, Key, Levels, Metric, Origin, Overfull, PlanError, Settings, Slot,
    ValueSet, abridged,
};

const OVERFULL: [(&str, Overfull); 2] = [("error", Overfull::Error), ("skip", Overfull::Skip)];
const BOOLEANS: [(&str, bool); 2] = [("true", true), ("false", false)];

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: Key,
    pub value: Value,
}

/// What is needed to read a value, beside the value itself.
pub struct Context<'a> {
    /// The folder that paths start from.
    pub folder: &'a Path,
    pub round: bool,
    /// They tell of each choice that is made in reading a file.
    pub notes: &'a mut Vec<Message>,
}

impl Entry {
    pub fn flag(key: Key, text: &str) -> Self {
        let origin = Origin::Option((key.name(), abridged(text)));
        Self { key, value: Value { written: Written::Text(text.to_owned()), origin } }
    }

    /// Puts the value in its place. A path is relative to `folder`.
    pub fn apply(
        &self,
        settings: &mut Settings,
        folder: &Path,
        notes: &mut Vec<Message>,
    ) -> Result<(), PlanError> {
        let value = &self.value;
        let context = &mut Context { folder, round: settings.round, notes };
        match settings.slot(self.key) {
            Slot::Levels(Parameter::Scenario) => settings.selected = Some(texts(value)?),
            Slot::Levels(parameter) => {
                settings.levels.insert(parameter, context.levels(parameter, value)?);
            }
            Slot::Switch(is_on) => *is_on = value.choice(&BOOLEANS)?,
            Slot::Text(text) => *text = Some(value.text("a title in quotes")?.to_owned()),
            Slot::Whole(number) => *number = Some(value.whole()?),
            Slot::Share(share) => *share = Some(value.share()?),
            Slot::Set(set) => *set = Some(value.value_set()?),
            Slot::Seeds(set) => *set = Some(seeds(value)?),
            Slot::FirstSeed(seed) => *seed = Some(first_seed(value)?),
            Slot::Overfull(choice) => *choice = value.choice(&OVERFULL)?,
            Slot::Metric(chosen) => *chosen = Some(value.given(metric(value.text("a name")?))?),
            Slot::Column(name) => {
                *name = Some(value.given(Ok(value.text("the name of a column")?.to_owned()))?);
            }
            // How a table is read depends on other settings, so their slot cannot stay borrowed.
            Slot::Table(_) => settings.points = Some(context.table(value, settings)?),
            Slot::Scenarios(scenarios) => *scenarios = sections::scenarios(value, context)?,
            Slot::Search(search) => *search = sections::search(value)?,
        }
        Ok(())
    }
}

impl Context<'_> {
    pub fn levels(
        &mut self,
        parameter: Parameter,
        value: &Value,
    ) -> Result<Given<Levels>, PlanError> {
        match parameter {
            Parameter::Map => value.given(maps::read(value, self.folder, self.notes)),
            _ => value.levels(parameter, self.round),
        }
    }

    fn table(
        &mut self,
        value: &Value,
        settings: &Settings,
    ) -> Result<Given<Arc<Design>>, PlanError> {
        let design = match &value.written {
            Written::Bytes(name, bytes) => table::parse(name, bytes, settings, self.notes),
            _ => match value.text("the path of one table")?.trim() {
                "" => Err(PlanError::new("the path is empty")
                    .help("name a CSV or TSV file, or a workbook")),
                path if path.contains(char::is_control) => {
                    Err(PlanError::new(BACKSLASH).help("put the path between single quotes"))
                }
                path => table::read(path, self.folder, settings, self.notes),
            },
        };
        value.given(design.map(Arc::new))
    }
}

fn texts(value: &Value) -> Result<Given<Vec<String>>, PlanError> {
    let texts = value.items().iter().map(|item| item.text("a name").map(String::from));
    value.given(texts.collect())
}

fn seeds(value: &Value) -> Result<Given<ValueSet>, PlanError> {
    let seeds = value.value_set()?;
    let Written::Text(text) = &value.written else { return Ok(seeds) };
    let (1, Ok(n)) = (seeds.value.len(), whole_number(text)) else { return Ok(seeds) };
    let error = value.error("a bare number could be a count of seeds or one seed");
    Err(match value.origin {
        Origin::Option(_) => error
            .help(Advice::set("play that many", "runs", n))
            .help(Advice::set("play that one", "seeds", format!("{n}-{n}"))),
        _ => {
            error.help(format!("write `runs = {n}` for that many, or `seeds = [{n}]` for that one"))
        }
    })
}

fn first_seed(value: &Value) -> Result<Given<FirstSeed>, PlanError> {
    let text = value.text("one whole number, or `random`")?;
    value.given(match whole_number(text) {
        Ok(seed) => Ok(FirstSeed::Seed(seed)),
        Err(_) if text.trim().eq_ignore_ascii_case("random") => Ok(FirstSeed::Random),
        Err(flaw) => Err(PlanError::new(flaw).help("write a whole number, or `random`")),
    })
}

/// The metric of this name, which may also be that of its column in `summary.csv`.
pub fn metric(text: &str) -> Result<Metric, PlanError> {
    let name = text.trim().trim_end_matches("_mean").trim_end_matches("_share");
    let all = Metric::every(Counter::WITH_PEAK);
    if let Some(metric) = all.clone().find(|metric| folded(metric.name()).eq(folded(name))) {
        return Ok(metric);
    }
    let names: Vec<_> = all.map(Metric::name).collect();
    let error = PlanError::new(format!("{} is neither an outcome nor a counter", quoted(text)));
    Err(match names::nearest(name, names.iter().map(|&name| (name, name))) {
        Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
        None => error.help(format!("choose among {}", names.join(", "))),
    })
}
