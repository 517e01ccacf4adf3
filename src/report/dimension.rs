//! A dimension and its levels, in words.

use super::wording::{grouped, listed};
pub use crate::analysis::dimension::Dimension;
use crate::model::{Parameter, Point};
use crate::plan::percentage;

/// A sentence names this many settings at most.
const MOST_PHRASES: usize = 3;

impl Dimension<'_> {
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
            Self::Of(Parameter::Map) if level == 0 => "open square".to_owned(),
            Self::Of(parameter) => parameter.show(level),
            // A count seldom comes to a round share of its map. Over 1%, three decimals are plenty.
            Self::Density(..) if level > 10_000 => percentage(u64::from(level + 5) / 10 * 10),
            Self::Density(..) => percentage(level.into()),
            Self::People => level.to_string(),
        }
    }

    /// A level in a legend: "20 hunters". That of a scenario or a map is its name alone.
    pub fn label(self, level: u32) -> String {
        if self.is_label() { self.show(level) } else { self.qualified_label("", level) }
    }

    /// A level in a sentence: "with 20 hunters".
    pub fn phrase(self, level: u32) -> String {
        match self {
            Self::Of(Parameter::Scenario) => format!("under “{}”", self.show(level)),
            Self::Of(Parameter::Map) if level == 0 => "on the open square".to_owned(),
            Self::Of(Parameter::Map) => format!("on the map “{}”", self.show(level)),
            _ => format!("{} {}", self.preposition(), self.label(level)),
        }
    }

    pub fn label_at(self, point: &Point) -> String {
        self.label(self.played(point))
    }

    pub fn phrase_at(self, point: &Point) -> String {
        self.phrase(self.played(point))
    }

    /// A position between its levels in a sentence: "with 19.4 hunters".
    pub fn phrase_of_position(self, position: &str) -> String {
        if self.is(Parameter::MapSize) {
            return format!("on a map with a side of {position}");
        }
        let label = self.template().replace("{}", &format!("{position}{}", self.unit()));
        format!("{} {}", self.preposition(), label.replace("(s)", "s"))
    }

    /// A level and all that lie above or below it: "with about 20 hunters or more".
    pub fn phrase_onwards(self, qualifier: &str, level: u32, is_upwards: bool) -> String {
        let [above, below] = match self {
            Self::Of(Parameter::MapSize) => ["larger", "smaller"],
            _ if self.template().contains("(s)") => ["more", "fewer"],
            _ => ["more", "less"],
        };
        let preposition = if self.is(Parameter::Turns) { "with" } else { self.preposition() };
        let beyond = if is_upwards { above } else { below };
        format!("{preposition} {} or {beyond}", self.qualified_label(qualifier, level))
    }

    fn qualified_label(self, qualifier: &str, level: u32) -> String {
        let value = self.show(level);
        if let Some(words) = self.parameter().and_then(|it| words_for_choice(it, &value)) {
            return words.to_owned();
        }
        let template = self.template();
        let is_count = template.contains("(s)") || self == Self::People;
        let value = if is_count { grouped(level.into()) } else { value };
        let ending = if level == 1 { "" } else { "s" };
        template.replace("(s)", ending).replace("{}", &format!("{qualifier}{value}"))
    }

    fn preposition(self) -> &'static str {
        self.parameter().map_or("among", |parameter| parameter.definition().phrase[0])
    }

    /// A label with `{}` for the value, and `(s)` where a plural needs its ending.
    fn template(self) -> String {
        match self {
            Self::Of(parameter) => parameter.definition().phrase[1].to_owned(),
            Self::Density(parameter, _) => format!("{parameter} on {{}} of cells"),
            Self::People => "{} people".to_owned(),
        }
    }
}

/// The labels of those choices that do not read well in their parameter's template.
fn words_for_choice(parameter: Parameter, choice: &str) -> Option<&'static str> {
    Some(match (parameter, choice) {
        (Parameter::Edges, "walls") => "walls at the edges",
        (Parameter::Edges, "wrap") => "edges that wrap",
        (Parameter::Panic, "turn-start") => "turn-start panic",
        (Parameter::Panic, "own-move") => "own-move panic",
        (Parameter::Aim, "random") => "random aim",
        (Parameter::Aim, "sides") => "aim at the sides",
        (Parameter::Aim, "corners") => "aim at the corners",
        (Parameter::NewZombies, "bite") => "new zombies that bite at once",
        _ => return None,
    })
}

/// The labels of some dimensions' levels at a point.
pub fn labels<'a>(dimensions: impl IntoIterator<Item = Dimension<'a>>, point: &Point) -> String {
    let labels = dimensions.into_iter().map(|dimension| dimension.label_at(point));
    labels.collect::<Vec<_>>().join(", ")
}

/// The same in a sentence: "under the original rules and on the 9×9 map".
pub fn phrases(dimensions: &[Dimension], point: &Point) -> String {
    match dimensions {
        [first, others @ ..] if dimensions.len() > MOST_PHRASES => {
            format!("{} and {} more settings", first.phrase_at(point), others.len())
        }
        _ => listed(dimensions.iter().map(|dimension| dimension.phrase_at(point)).collect()),
    }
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
        assert_eq!(density.phrase(55_000), "with hunters on 5.5% of cells");
        assert_eq!(Dimension::Of(Parameter::Edges).phrase(1), "with edges that wrap");
    }

    #[test]
    fn every_choice_has_its_own_name_in_its_label() {
        for parameter in Parameter::all() {
            for (level, choice) in (0..).zip(parameter.choices()) {
                let label = Dimension::Of(parameter).label(level);
                assert!(label.contains(choice) && !label.contains(':'), "{label}");
            }
        }
    }
}
