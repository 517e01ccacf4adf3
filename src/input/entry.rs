//! A key with its value, from a flag or a config alike, and what the two mean.

use std::path::Path;
use std::sync::Arc;

use super::key::Key;
use super::names::{self, quoted};
use super::number::{WHOLE, share, whole_number};
use super::syntax::BACKSLASH;
use super::{sets, table};
use crate::message::{Advice, Message};
use crate::model::{Domain, Parameter};
use crate::plan::{
    Design, Given, Levels, Origin, Overfull, PlanError, Settings, ValueSet, abridged,
};

#[derive(Debug)]
pub struct Entry {
    pub key: Key,
    pub value: Value,
}

#[derive(Debug)]
pub struct Value {
    pub form: Form,
    pub origin: Origin,
}

#[derive(Debug)]
pub enum Form {
    /// A flag's text, or a config's string, number or boolean as it was spelled.
    Text(String),
    List(Vec<Value>),
    Fields(Vec<(String, Value)>),
}

impl Entry {
    pub fn flag(key: Key, text: &str) -> Self {
        let origin = Origin::Option((key.name(), abridged(text)));
        Self { key, value: Value { form: Form::Text(text.to_owned()), origin } }
    }

    /// Puts the value in its place. A table's path is relative to `folder`.
    pub fn apply(
        &self,
        settings: &mut Settings,
        folder: &Path,
        notes: &mut Vec<Message>,
    ) -> Result<(), PlanError> {
        let value = &self.value;
        match self.key {
            Key::Parameter(parameter) => {
                settings.levels.insert(parameter, value.levels(parameter)?);
            }
            Key::Title => settings.title = Some(value.text("a title in quotes")?.to_owned()),
            Key::Runs => settings.runs = Some(value.whole()?),
            Key::Seeds => settings.seeds = Some(value.seeds()?),
            Key::Margin => settings.margin = Some(value.share()?),
            Key::Overfull => settings.overfull = value.choice(&OVERFULL)?,
            Key::Population => settings.population = Some(value.value_set()?),
            Key::Sample => settings.sample = Some(value.whole()?),
            Key::SampleSeed => settings.sample_seed = Some(value.whole()?),
            Key::Points => settings.points = Some(value.table(folder, settings, notes)?),
            Key::SummaryOnly => settings.summary_only = value.choice(&BOOLEANS)?,
            Key::Peak => settings.peak = value.choice(&BOOLEANS)?,
            Key::ByRow => settings.by_row = value.choice(&BOOLEANS)?,
            Key::Round => settings.round = value.choice(&BOOLEANS)?,
        }
        Ok(())
    }
}

const OVERFULL: [(&str, Overfull); 2] = [("error", Overfull::Error), ("skip", Overfull::Skip)];
const BOOLEANS: [(&str, bool); 2] = [("true", true), ("false", false)];

impl Value {
    fn error(&self, message: impl std::fmt::Display) -> PlanError {
        PlanError::new(message).at(&self.origin)
    }

    /// Ties a result, good or bad, to the place of this value.
    fn given<T>(&self, result: Result<T, PlanError>) -> Result<Given<T>, PlanError> {
        let value = result.map_err(|error| error.or_at(&self.origin))?;
        Ok(Given { value, origin: self.origin.clone() })
    }

    fn text(&self, expected: &str) -> Result<&str, PlanError> {
        match &self.form {
            Form::Text(text) => Ok(text),
            Form::List(_) => Err(self.error(format!("expected {expected}, not a list"))),
            Form::Fields(_) => Err(self.error(format!("expected {expected}, not a table"))),
        }
    }

    fn whole(&self) -> Result<Given<u64>, PlanError> {
        self.given(whole_number(self.text("one whole number")?).map_err(PlanError::from))
    }

    fn share(&self) -> Result<Given<f64>, PlanError> {
        let text = self.text("one number")?;
        self.given(share(text).ok_or_else(|| {
            PlanError::new(format!("{} is not a number", quoted(text)))
                .help("write a share, as in 0.01")
        }))
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T); 2]) -> Result<T, PlanError> {
        let expected = choices.map(|(name, _)| quoted(name)).join(" or ");
        let text = self.text(&expected)?.trim();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let wrong = || self.error(format!("expected {expected}, not {}", quoted(text)));
        chosen.map(|&(_, choice)| choice).ok_or_else(wrong)
    }

    fn table(
        &self,
        folder: &Path,
        settings: &Settings,
        notes: &mut Vec<Message>,
    ) -> Result<Given<Arc<Design>>, PlanError> {
        match self.text("the path of one table")?.trim() {
            "" => {
                Err(self.error("the path is empty").help("name a CSV or TSV file, or a workbook"))
            }
            path if path.contains(char::is_control) => {
                Err(self.error(BACKSLASH).help("put the path between single quotes"))
            }
            path => self.given(table::read(path, folder, settings, notes).map(Arc::new)),
        }
    }

    /// A list's items, or else the value itself.
    fn items(&self) -> &[Self] {
        match &self.form {
            Form::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    fn levels(&self, parameter: Parameter) -> Result<Given<Levels>, PlanError> {
        match parameter.domain() {
            Domain::Name(_) => self.given(self.names(parameter).map(Levels::from)),
            domain => self.given(self.numbers(domain)),
        }
    }

    fn value_set(&self) -> Result<Given<ValueSet>, PlanError> {
        self.given(self.numbers(WHOLE).map(|levels| levels.set))
    }

    fn names(&self, parameter: Parameter) -> Result<ValueSet, PlanError> {
        let mut codes = Vec::new();
        for item in self.items() {
            for name in sets::split(item.text("a name")?) {
                codes.push(item.given(names::code(parameter, name))?.value.into());
            }
        }
        ValueSet::of(codes)
            .map_err(|_| PlanError::new("nothing is named").help(names::choose(parameter)))
    }

    fn numbers(&self, domain: Domain) -> Result<Levels, PlanError> {
        let mut items = Vec::new();
        for item in self.items() {
            if let Form::Fields(fields) = &item.form {
                items.push(item.range(fields, domain)?);
            } else {
                items.extend(
                    item.given(sets::items(item.text("a number or a range")?, domain))?.value,
                );
            }
        }
        sets::union(&items, domain)
    }

    fn range(&self, fields: &[(String, Self)], domain: Domain) -> Result<sets::Item, PlanError> {
        const NAMES: [&str; 3] = ["from", "to", "step"];
        let mut terms = [None; 3];
        for (name, value) in fields {
            let refuse =
                |why| value.error(format!("{} {why}", quoted(name))).help(sets::RANGE_TABLE);
            let index = NAMES.iter().position(|own| own.eq_ignore_ascii_case(name));
            let index = index.ok_or_else(|| refuse("is no part of a range"))?;
            let term = value.given(sets::term(value.text("one number")?, domain))?.value;
            if terms[index].replace(term).is_some() {
                return Err(refuse("is given twice"));
            }
        }
        let [Some(from), Some(to), step] = terms else {
            return Err(self.error("a range needs both `from` and `to`").help(sets::RANGE_TABLE));
        };
        Ok(self.given(sets::range(from, to, step, domain))?.value)
    }

    fn seeds(&self) -> Result<Given<ValueSet>, PlanError> {
        let seeds = self.value_set()?;
        let Form::Text(text) = &self.form else { return Ok(seeds) };
        let (1, Ok(n)) = (seeds.value.len(), whole_number(text)) else { return Ok(seeds) };
        let error = self.error("a bare number could be a count of seeds or one seed");
        Err(match self.origin {
            Origin::Option(_) => error
                .help(Advice::set("play that many", "runs", n))
                .help(Advice::set("play that one", "seeds", format!("{n}-{n}"))),
            _ => error
                .help(format!("write `runs = {n}` for that many, or `seeds = [{n}]` for that one")),
        })
    }
}
