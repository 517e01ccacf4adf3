//! What varies in a sweep, how it is put in words, and how its values are thinned.

use super::wording::grouped;
use crate::model::{Parameter, Point, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    Of(Parameter),
    /// Zombies + victims + hunters. It stands in for one of them where `population` ties the three.
    People,
}

pub const POPULATIONS: [Parameter; 3] =
    [Parameter::Zombies, Parameter::Victims, Parameter::Hunters];

impl Dimension {
    pub fn of(self, point: &Point) -> u32 {
        match self {
            Self::Of(parameter) => point.get(parameter),
            Self::People => point.setup.people(),
        }
    }

    /// The title of an axis or a column.
    pub fn title(self) -> &'static str {
        match self {
            Self::Of(parameter) => parameter.definition().label,
            Self::People => "People at the start",
        }
    }

    /// What its values are, in the plural.
    pub fn plural(self) -> String {
        match self {
            Self::Of(parameter) => parameter.definition().plural.to_owned(),
            Self::People => "population sizes".to_owned(),
        }
    }

    /// A value in a legend: "20 hunters".
    pub fn label(self, value: u32) -> String {
        match self {
            Self::Of(parameter) => {
                let shown = match parameter.value(value) {
                    Value::Whole(whole) => grouped(whole),
                    other => other.to_string(),
                };
                let unit = parameter.definition().phrase[1];
                unit.replace("{}", &shown).replace("(s)", if value == 1 { "" } else { "s" })
            }
            Self::People => format!("{} people", grouped(value.into())),
        }
    }

    /// A value in a sentence: "with 20 hunters".
    pub fn phrase(self, value: u32) -> String {
        let lead = match self {
            Self::Of(parameter) => parameter.definition().phrase[0],
            Self::People => "among",
        };
        format!("{lead} {}", self.label(value))
    }
}

/// The labels of some dimensions' values at a point.
pub fn labels(dimensions: impl IntoIterator<Item = Dimension>, point: &Point) -> String {
    let labels = dimensions.into_iter().map(|dimension| dimension.label(dimension.of(point)));
    labels.collect::<Vec<_>>().join(", ")
}

/// At most `most` of the places below `count`, a whole stride apart, and always the last.
pub fn spaced(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let last = count.saturating_sub(1);
    let before_last = if most > 1 { last } else { 0 };
    let stride = last.div_ceil(most.saturating_sub(1).max(1)).max(1);
    (0..before_last).step_by(stride).chain((count > 0).then_some(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_both_ends_and_never_too_many() {
        assert_eq!(Vec::from_iter(spaced(11, 4)), [0, 4, 8, 10]);
        assert_eq!(Vec::from_iter(spaced(7, 1)), [6]);
        assert_eq!(spaced(0, 5).count(), 0);
        for (count, most) in (1..60).flat_map(|count| (2..60).map(move |most| (count, most))) {
            let kept = Vec::from_iter(spaced(count, most));
            assert!(kept.is_sorted_by(|a, b| a < b) && kept.len() <= most);
            assert_eq!((kept[0], kept[kept.len() - 1]), (0, count - 1));
            assert_eq!(kept.len() == count, count <= most);
        }
    }
}
