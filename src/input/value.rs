//! A value as a config, a flag or a program wrote it, and the simple things that it can mean.

use std::fmt::Display;
use std::sync::Arc;

use super::names::{self, quoted};
use super::number::{WHOLE, share, whole_number};
use super::sets::{self, Scale};
use crate::model::{Domain, Parameter};
use crate::plan::{Given, Levels, Origin, PlanError, ValueSet};

#[derive(Clone, Debug)]
pub struct Value {
    pub written: Written,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Written {
    /// A flag's text, or a config's string, number or boolean as it was spelled.
    Text(String),
    List(Vec<Value>),
    /// Names with their values, in the order in which they were written.
    Fields(Vec<(String, Value)>),
    /// What a file would hold, and the name that messages call it by.
    Bytes(String, Arc<[u8]>),
}

impl Value {
    pub fn error(&self, message: impl Display) -> PlanError {
        PlanError::new(message).at(&self.origin)
    }

    /// Ties a result, good or bad, to the place of this value.
    pub fn given<T>(&self, result: Result<T, PlanError>) -> Result<Given<T>, PlanError> {
        let value = result.map_err(|error| error.or_at(&self.origin))?;
        Ok(Given { value, origin: self.origin.clone() })
    }

    pub fn text(&self, expected: &str) -> Result<&str, PlanError> {
        match &self.written {
            Written::Text(text) => Ok(text),
            Written::List(_) => Err(self.error(format!("expected {expected}, not a list"))),
            Written::Fields(_) | Written::Bytes(..) => {
                Err(self.error(format!("expected {expected}, not a table")))
            }
        }
    }

    /// A list's items, or else the value itself.
    pub fn items(&self) -> &[Self] {
        match &self.written {
            Written::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn whole(&self) -> Result<Given<u64>, PlanError> {
        self.given(whole_number(self.text("one whole number")?).map_err(PlanError::from))
    }

    pub fn share(&self) -> Result<Given<f64>, PlanError> {
        let text = self.text("one number")?;
        self.given(share(text).ok_or_else(|| {
            PlanError::new(format!("{} is not a number", quoted(text)))
                .help("write a share, as in 0.01")
        }))
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, PlanError> {
        let names: Vec<_> = choices.iter().map(|(name, _)| quoted(name)).collect();
        let expected = names.join(" or ");
        let text = self.text(&expected)?.trim();
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let wrong = || self.error(format!("expected {expected}, not {}", quoted(text)));
        chosen.map(|&(_, choice)| choice).ok_or_else(wrong)
    }

    /// The values of a parameter that is neither a scenario nor a map.
    pub fn levels(&self, parameter: Parameter, round: bool) -> Result<Given<Levels>, PlanError> {
        match parameter.domain() {
            Domain::Name(_) => self.given(self.names(parameter).map(Levels::from)),
            domain => self.given(self.numbers(Scale { domain, round })),
        }
    }

    pub fn value_set(&self) -> Result<Given<ValueSet>, PlanError> {
        self.given(self.numbers(WHOLE.into()).map(|levels| levels.set))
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

    fn numbers(&self, scale: Scale) -> Result<Levels, PlanError> {
        let mut items = Vec::new();
        for item in self.items() {
            if let Written::Fields(fields) = &item.written {
                items.push(item.range(fields, scale)?);
            } else {
                let text = item.text("a number or a range")?;
                items.extend(item.given(sets::items(text, scale))?.value);
            }
        }
        sets::union(&items, scale.domain)
    }

    fn range(&self, fields: &[(String, Self)], scale: Scale) -> Result<sets::Item, PlanError> {
        const NAMES: [&str; 3] = ["from", "to", "step"];
        let mut terms = [None; 3];
        for (name, value) in fields {
            let refuse =
                |why| value.error(format!("{} {why}", quoted(name))).help(sets::RANGE_TABLE);
            let index = NAMES.iter().position(|own| own.eq_ignore_ascii_case(name));
            let index = index.ok_or_else(|| refuse("is no part of a range"))?;
            let term = value.given(sets::term(value.text("one number")?, scale))?.value;
            if terms[index].replace(term).is_some() {
                return Err(refuse("is given twice"));
            }
        }
        let [Some(from), Some(to), step] = terms else {
            return Err(self.error("a range needs both `from` and `to`").help(sets::RANGE_TABLE));
        };
        Ok(self.given(sets::range(from, to, step, scale.domain))?.value)
    }
}
