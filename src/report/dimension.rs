//! What varies in a sweep, and how it is put in words.

use super::wording::grouped;
use crate::model::{Domain, MILLION, Parameter, Point};
use crate::plan::{Levels, Record, cells_at, percentage};

/// A way to tell points apart. Its values are called levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension<'a> {
    /// A parameter, whose levels are its codes.
    Of(Parameter),
    /// A number of cells in millionths of the map, with the densities that the plan gave, if any.
    Density(Parameter, Option<&'a Levels>),
    /// Zombies + victims + hunters. It stands in for one of them where `population` ties the three.
    People,
}

impl<'a> Dimension<'a> {
    /// A parameter, in the form in which the plan gives it.
    pub fn new(record: &'a Record, parameter: Parameter) -> Self {
        match record.is_density(parameter) {
            true => Self::Density(parameter, record.levels(parameter)),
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

    /// Whether it changes how the game is played: the rule set, or one of the assumptions.
    pub fn is_assumption(self) -> bool {
        self.is(Parameter::Rules) || self.parameter().is_some_and(Parameter::is_assumption)
    }

    /// The names that its levels stand for. A number has none.
    pub fn names(self) -> &'static [&'static str] {
        self.parameter().map_or(&[], Parameter::choices)
    }

    pub fn default(self) -> Option<u32> {
        self.parameter()?.default()
    }

    /// Its level at a point.
    pub fn of(self, point: &Point) -> u32 {
        let code = self.parameter().map_or_else(|| point.setup.people(), |it| point.get(it));
        self.level(code, point.setup.map_size)
    }

    /// The level that a code has on a map.
    pub fn level(self, code: u32, map_size: u32) -> u32 {
        match self {
            Self::Density(_, Some(levels)) => levels.level(code, map_size.pow(2)),
            Self::Density(_, None) => {
                (f64::from(code) * f64::from(MILLION) / f64::from(map_size.pow(2))).round() as u32
            }
            Self::Of(_) | Self::People => code,
        }
    }

    /// The code that a level has on a map.
    pub fn code(self, level: u32, map_size: u32) -> u32 {
        if self.is_density() { cells_at(level, map_size.pow(2)) } else { level }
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

    /// What follows a position.
    pub fn unit(self) -> &'static str {
        if self.is_density() { "%" } else { "" }
    }

    /// The heading of a column.
    pub fn name(self) -> &'static str {
        self.parameter().map_or("population", Parameter::name)
    }

    /// The title of an axis.
    pub fn title(self) -> String {
        match self {
            Self::Of(parameter) => parameter.definition().label.to_owned(),
            Self::Density(parameter, _) => {
                format!("{} (% of cells)", parameter.definition().label)
            }
            Self::People => "People at the start".to_owned(),
        }
    }

    /// What its levels are, in the plural.
    pub fn plural(self) -> String {
        match self {
            Self::Of(parameter) => parameter.definition().plural.to_owned(),
            Self::Density(parameter, _) => format!("densities of {parameter}"),
            Self::People => "population sizes".to_owned(),
        }
    }

    /// A level as users write it.
    pub fn show(self, level: u32) -> String {
        match self {
            Self::Of(parameter) => parameter.show(level),
            Self::Density(..) => percentage(level.into()),
            Self::People => level.to_string(),
        }
    }

    /// A level in a legend: "20 hunters".
    pub fn label(self, level: u32) -> String {
        self.qualified_label("", level)
    }

    /// A level in a sentence: "with 20 hunters".
    pub fn phrase(self, level: u32) -> String {
        format!("{} {}", self.lead(), self.label(level))
    }

    /// A level and all that lie above or below it: "with about 20 hunters or more".
    pub fn phrase_onwards(self, qualifier: &str, level: u32, is_upwards: bool) -> String {
        let [above, below] = match self {
            Self::Of(Parameter::MapSize) => ["larger", "smaller"],
            _ if self.template().contains("(s)") => ["more", "fewer"],
            _ => ["more", "less"],
        };
        let lead = if self.is(Parameter::Turns) { "with" } else { self.lead() };
        let beyond = if is_upwards { above } else { below };
        format!("{lead} {} or {beyond}", self.qualified_label(qualifier, level))
    }

    fn qualified_label(self, qualifier: &str, level: u32) -> String {
        let template = self.template();
        let is_count = template.contains("(s)") || self == Self::People;
        let value = if is_count { grouped(level.into()) } else { self.show(level) };
        let ending = if level == 1 { "" } else { "s" };
        template.replace("{}", &format!("{qualifier}{value}")).replace("(s)", ending)
    }

    fn lead(self) -> &'static str {
        self.parameter().map_or("among", |parameter| parameter.definition().phrase[0])
    }

    fn template(self) -> String {
        match self {
            Self::Of(parameter) => parameter.definition().phrase[1].to_owned(),
            Self::Density(parameter, _) => format!("{parameter} on {{}} of cells"),
            Self::People => "{} people".to_owned(),
        }
    }
}

/// The labels of some dimensions' levels at a point.
pub fn labels<'a>(dimensions: impl IntoIterator<Item = Dimension<'a>>, point: &Point) -> String {
    let labels = dimensions.into_iter().map(|dimension| dimension.label(dimension.of(point)));
    labels.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_level_reads_as_english() {
        let hunters = Dimension::Of(Parameter::Hunters);
        assert_eq!([1, 2000].map(|level| hunters.label(level)), ["1 hunter", "2,000 hunters"]);
        assert_eq!(hunters.phrase_onwards("about ", 3, false), "with about 3 hunters or fewer");
        assert_eq!(
            Dimension::Of(Parameter::BiteChance).phrase_onwards("about ", 250_000, false),
            "with a bite chance of about 0.25 or less"
        );
        let density = Dimension::Density(Parameter::Hunters, None);
        assert_eq!(density.phrase(density.level(22, 20)), "with hunters on 5.5% of cells");
    }
}
