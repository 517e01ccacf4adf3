//! The ways in which the points of a sweep can be told apart.

use crate::model::{Domain, MILLION, Parameter, Point};
use crate::plan::{Record, cells_at};

/// A way to tell points apart. Its values are called levels.
#[derive(Clone, Copy, Debug)]
pub enum Dimension<'a> {
    /// A parameter, whose levels are its codes.
    Of(Parameter),
    /// A number of cells in millionths of the map, with the plan that gave it as such, if any.
    Density(Parameter, Option<&'a Record>),
    /// Zombies + victims + hunters. It stands in for one of them where `population` ties the three.
    People,
}

impl PartialEq for Dimension<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.parameter() == other.parameter() && self.is_density() == other.is_density()
    }
}

impl<'a> Dimension<'a> {
    /// A parameter, in the form in which the plan gives it. Where scenarios mix counts and
    /// densities, the first scenario decides.
    pub fn new(record: &'a Record, parameter: Parameter) -> Self {
        let first_scenario = record.labels.scenarios.iter().next();
        let in_first = first_scenario.and_then(|scenario| record.levels_in(scenario, parameter));
        match record.is_density(parameter) || in_first.is_some_and(|levels| levels.is_density) {
            true => Self::Density(parameter, Some(record)),
            false => Self::Of(parameter),
        }
    }

    pub fn parameter(self) -> Option<Parameter> {
        match self {
            Self::Of(parameter) | Self::Density(parameter, _) => Some(parameter),
            Self::People => None,
        }
    }

    pub fn is(self, parameter: Parameter) -> bool {
        self.parameter() == Some(parameter)
    }

    pub fn is_density(self) -> bool {
        matches!(self, Self::Density(..))
    }

    pub fn is_population(self) -> bool {
        Parameter::POPULATIONS.into_iter().any(|population| self.is(population))
    }

    /// Whether its levels lie on a scale.
    pub fn is_number(self) -> bool {
        self.parameter().is_none_or(Parameter::is_number)
    }

    /// Whether its levels are the user's own names: those of scenarios or of maps.
    pub fn is_label(self) -> bool {
        self.parameter().is_some_and(Parameter::is_label)
    }

    /// Whether it changes how the game is played: the rule set, the drawn map, an assumption or a
    /// reading.
    pub fn is_assumption(self) -> bool {
        self.is(Parameter::Rules)
            || self.is(Parameter::Map)
            || self.parameter().is_some_and(Parameter::is_assumption)
    }

    /// The names that its levels stand for. A number, a scenario and a map have none.
    pub fn names(self) -> &'static [&'static str] {
        self.parameter().map_or(&[], Parameter::choices)
    }

    pub fn default(self) -> Option<u32> {
        self.parameter()?.default()
    }

    /// Its level at a point. A density is the one that the plan gave, so that the points of two
    /// maps can be matched even where their counts were rounded differently.
    pub fn of(self, point: &Point) -> u32 {
        let played = self.played(point);
        let Self::Density(parameter, Some(record)) = self else { return played };
        let given = record.levels_in(point.setup.scenario, parameter);
        let Some(given) = given.filter(|levels| levels.is_density) else { return played };
        let (count, cells) = (point.get(parameter), point.setup.open_cells());
        let next_above = given.set.first_where(|level| level >= played.into()) as u32;
        // Of several densities that give one count, the one that is exact is preferred.
        if cells_at(next_above, cells) == count { next_above } else { given.level(count, cells) }
    }

    /// The level to show for a point. A density is the one that was played, after rounding.
    pub fn played(self, point: &Point) -> u32 {
        match self {
            Self::Of(parameter) => point.get(parameter),
            Self::Density(parameter, _) => density(point.get(parameter), point.setup.open_cells()),
            Self::People => point.setup.people(),
        }
    }

    /// Where a level lies along an axis. A density is in percent.
    pub fn position(self, level: u32) -> f64 {
        let scale = match self {
            Self::Density(..) => MILLION / 100,
            Self::Of(parameter) if parameter.domain() == Domain::Chance => MILLION,
            Self::Of(_) | Self::People => 1,
        };
        f64::from(level) / f64::from(scale)
    }

    /// Where a point lies along an axis.
    pub fn position_of(self, point: &Point) -> f64 {
        self.position(self.played(point))
    }
}

/// A count in millionths of so many cells.
pub fn density(count: u32, cells: u32) -> u32 {
    (f64::from(count) * f64::from(MILLION) / f64::from(cells)).round() as u32
}

/// The levels of some dimensions at a point.
pub fn levels_at(dimensions: &[Dimension], point: &Point) -> Vec<u32> {
    dimensions.iter().map(|dimension| dimension.of(point)).collect()
}
