//! The column that `label` names, whose cells are the rows' scenarios.

use std::collections::HashMap;

use super::row::{Cell, Kind};
use crate::model::{Labels, Parameter};
use crate::plan::{MAX_SCENARIOS, PlanError, check_name};

#[derive(Default)]
pub struct ScenarioColumn {
    /// In the order in which they first appear.
    names: Vec<String>,
    places: HashMap<String, u32>,
}

impl ScenarioColumn {
    /// The place of a cell's name among the table's scenarios, counted from 1.
    pub fn place_of(&mut self, cell: &Cell) -> Result<u32, PlanError> {
        let name = cell.as_name();
        if let Some(&place) = self.places.get(name) {
            return Ok(place);
        }
        if cell.kind == Kind::Date {
            return Err(PlanError::new(
                "the label is a date, whose spelling the sheet does not keep",
            )
            .help("format the column as text, and type the names again"));
        }
        check_name(Parameter::Scenario, name)?;
        if self.names.len() == MAX_SCENARIOS {
            let limit = format!("a table may have {MAX_SCENARIOS} different labels at most");
            return Err(PlanError::new(limit).help("to tell the rows apart, use `by_row` instead"));
        }
        self.names.push(name.to_owned());
        let place = self.names.len() as u32;
        self.places.insert(name.to_owned(), place);
        Ok(place)
    }

    pub fn labels(&self) -> Labels {
        Labels::of_scenarios(&self.names)
    }
}
