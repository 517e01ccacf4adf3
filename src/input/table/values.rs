//! What a cell of a number or of a choice means.

use super::request::Field;
use super::row::{Cell, Kind};
use crate::input::decimal::Flaw;
use crate::input::names::{self, quoted};
use crate::input::number::{self, Number};
use crate::message::Advice;
use crate::model::{Domain, MILLION, Parameter};
use crate::plan::{PlanError, percentage};

/// A parameter's value as a design holds it.
#[derive(Clone, Copy)]
pub struct Level {
    pub code: u32,
    pub is_density: bool,
    pub is_rounded: bool,
}

impl Level {
    pub fn show(self, parameter: Parameter) -> String {
        if self.is_density { percentage(self.code.into()) } else { parameter.show(self.code) }
    }
}

/// The code of the name in a cell.
pub fn choice(parameter: Parameter, cell: &Cell) -> Result<u32, PlanError> {
    names::code(parameter, &cell.text)
}

pub fn number(field: Field, cell: &Cell) -> Result<Number, PlanError> {
    Number::read(&cell.text).ok_or_else(|| refusal(field, &cell.text, Flaw::NoNumber))
}

/// Whether it is a count such as `1.500`, whose meaning depends on the table's decimal mark.
pub fn is_ambiguous(field: Field, cell: &Cell, number: Number) -> bool {
    let is_chance = field.parameter().is_some_and(|it| it.domain() == Domain::Chance);
    number.if_grouped.is_some() && cell.kind != Kind::Number && !is_chance
}

pub fn is_value(parameter: Parameter, cell: &Cell) -> bool {
    if !parameter.is_number() {
        return choice(parameter, cell).is_ok();
    }
    Number::read(&cell.text).is_some_and(|number| {
        is_ambiguous(Field::Parameter(parameter), cell, number)
            || level(parameter, &cell.text, number, false).is_ok()
    })
}

/// Whether a cell is an attempt at a value, even a bad one.
pub fn is_meant_for(parameter: Parameter, cell: &Cell) -> bool {
    match parameter.choices() {
        _ if cell.kind == Kind::Uncalculated => true,
        [] => cell.text.contains(char::is_numeric) && !cell.text.starts_with(char::is_alphabetic),
        choices => names::nearest(&cell.text, choices.iter().map(|&name| (name, ()))).is_some(),
    }
}

/// With `round`, a fraction moves to the nearest value that the parameter can take.
pub fn level(
    parameter: Parameter,
    text: &str,
    number: Number,
    round: bool,
) -> Result<Level, PlanError> {
    let refuse = |flaw| refusal(Field::Parameter(parameter), text, flaw);
    let is_share = number.is_share_in(parameter.domain());
    let (range, decimals, fraction) = match is_share {
        true => (0..=MILLION, MILLION.ilog10(), Flaw::TooFine),
        false if number.is_percentage => return Err(refuse(Flaw::NoNumber)),
        false => (parameter.range(), 0, Flaw::Fraction),
    };
    let is_density = is_share && parameter.domain() == Domain::Cells;
    let exact =
        number.value.without_drift(decimals.into()).without_noise().shifted(decimals.into());
    if exact.is_whole() {
        let code = u32::try_from(exact.to_whole().map_err(refuse)?).ok();
        let code =
            code.filter(|code| range.contains(code)).ok_or_else(|| refuse(Flaw::OutOfRange))?;
        return Ok(Level { code, is_density, is_rounded: false });
    }
    // A fraction that is a whole step or more past an end is a mistake.
    let (least, most) = range.into_inner();
    match exact.to_real() {
        real if real <= f64::from(least) - 1.0 || real >= f64::from(most) + 1.0 => {
            Err(refuse(Flaw::OutOfRange))
        }
        _ if round => {
            let code = (exact.rounded(0).to_whole().unwrap_or(0) as u32).clamp(least, most);
            Ok(Level { code, is_density, is_rounded: true })
        }
        _ => Err(refuse(fraction).help(Advice::set("round the design's fractions", "round", true))),
    }
}

pub fn refusal(field: Field, text: &str, flaw: Flaw) -> PlanError {
    let error = PlanError::new(format!("`{field}` is {}, which is {flaw}", quoted(text)));
    let Some(parameter) = field.parameter() else {
        return error.help("write what was counted in that one game, a whole number from 0 up");
    };
    match (flaw, parameter.domain()) {
        (Flaw::Ambiguous(_), domain) | (_, domain @ Domain::Chance) => {
            error.help(number::advice(flaw, domain))
        }
        (_, domain @ Domain::Cells) => {
            error.help(format!("write {domain}, or a share of the map from 0% to 100%"))
        }
        (_, domain) => error.help(format!("write {domain}")),
    }
}
