//! What a parameter's cell means.

use super::row::{Cell, Kind};
use crate::input::decimal::Flaw;
use crate::input::names::{self, quoted};
use crate::input::number::{self, Number};
use crate::message::Advice;
use crate::model::{Domain, MILLION, Parameter};
use crate::plan::{PlanError, percentage};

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

pub enum Reading {
    Level(Level),
    /// A count such as `1.500`, which depends on the decimal mark.
    Doubtful(Number),
}

/// With `round`, a fraction moves to the nearest value that the parameter can take.
pub fn read(parameter: Parameter, cell: &Cell, round: bool) -> Result<Reading, PlanError> {
    let domain = parameter.domain();
    if cell.kind == Kind::Uncalculated {
        return Err(PlanError::new(format!(
            "`{parameter}` is a formula that was never calculated"
        ))
        .help("open the workbook in a spreadsheet program, recalculate it, and save it"));
    }
    if let Domain::Name(_) = domain {
        let code = names::code(parameter, &cell.text)?;
        return Ok(Reading::Level(Level { code, is_density: false, is_rounded: false }));
    }
    match Number::read(&cell.text) {
        None => Err(refusal(parameter, &cell.text, Flaw::NoNumber)),
        Some(number @ Number { if_grouped: Some(_), .. })
            if cell.kind != Kind::Number && domain != Domain::Chance =>
        {
            Ok(Reading::Doubtful(number))
        }
        Some(number) => level(parameter, &cell.text, number, round).map(Reading::Level),
    }
}

pub fn is_value(parameter: Parameter, cell: &Cell) -> bool {
    read(parameter, cell, false).is_ok()
}

/// Whether a cell is an attempt at a value, even a bad one.
pub fn is_meant_for(parameter: Parameter, cell: &Cell) -> bool {
    match parameter.choices() {
        _ if cell.kind == Kind::Uncalculated => true,
        [] => cell.text.contains(char::is_numeric) && !cell.text.starts_with(char::is_alphabetic),
        choices => names::nearest(&cell.text, choices.iter().map(|&name| (name, ()))).is_some(),
    }
}

pub fn level(
    parameter: Parameter,
    text: &str,
    number: Number,
    round: bool,
) -> Result<Level, PlanError> {
    let refuse = |flaw| refusal(parameter, text, flaw);
    let is_share = number.is_share_in(parameter.domain());
    let (range, decimals, fraction) = match is_share {
        true => (0..=MILLION, MILLION.ilog10(), Flaw::TooFine),
        false if number.is_percentage => return Err(refuse(Flaw::NoNumber)),
        false => (parameter.range(), 0, Flaw::Fraction),
    };
    let is_density = is_share && parameter.domain() == Domain::Cells;
    let exact = number.value.without_noise().shifted(decimals.into());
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

pub fn refusal(parameter: Parameter, text: &str, flaw: Flaw) -> PlanError {
    let error = PlanError::new(format!("`{parameter}` is {}, which is {flaw}", quoted(text)));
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
