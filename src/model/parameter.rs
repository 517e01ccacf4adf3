//! The table of parameters. Config keys, flags, columns, sort order, manifests, samples, labels
//! and the fields of [`Setup`] all follow from it.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use super::choices::{Aim, Edges, Generator, MoveOrder, NewZombies, Outbreak, Panic, Rules};
use super::labels::Label;
use super::map::Kind;
use super::value::{Chance, Coded, Domain, MAP_SIZES, MILLION, Value};

/// The largest turn limit.
pub const MAX_TURNS: u32 = 1_000_000_000;

/// A row of the table.
pub struct Definition {
    /// Seeds samples and random streams, so it never changes. A new parameter takes the next.
    pub number: u64,
    /// The first folder format that has it.
    pub format: u64,
    pub name: &'static str,
    /// Other names. A single letter is also a short flag.
    pub aliases: &'static [&'static str],
    pub domain: Domain,
    /// The code of the default. Without one, the parameter is required.
    pub default: Option<u32>,
    /// The title of an axis.
    pub label: &'static str,
    /// What several of its values are called.
    pub plural: &'static str,
    /// A value in a sentence: the words that lead up to it, and the value with its unit.
    pub phrase: [&'static str; 2],
}

/// Makes [`Parameter`] from the rows, and [`Setup`] from those that name a field.
macro_rules! parameters {
    ($(#[doc = $help:literal] $variant:ident $(($field:ident: $type:ty))? { $($row:tt)* })*) => {
        /// What can be swept, in the order of the CSV columns and of sorting.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Parameter {
            $(#[doc = $help] $variant,)*
        }

        impl Parameter {
            /// Every parameter, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const TABLE: &[Definition] = &[$(Definition { $($row)* }),*];

            /// One line that says what it is.
            pub fn help(self) -> &'static str {
                [$($help),*][self as usize].trim_start()
            }
        }

        /// The rules, map, assumptions, readings and populations that a game starts from. With a
        /// seed, they fix the whole game. It also names its scenario, which changes no game.
        ///
        /// A setup is always playable: its people fit on its map.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct Setup {
            $($(pub(crate) $field: $type,)?)*
        }

        impl Setup {
            /// The codes of its parameters, with 0 for the turn limit.
            #[inline]
            pub(crate) fn codes(&self) -> Codes {
                let mut codes = Codes([0; _]);
                $($(codes[Parameter::$variant] = self.$field.code();)?)*
                codes
            }

            /// The setup with these codes, whether or not it is playable.
            #[inline]
            pub(crate) fn unchecked(codes: &Codes) -> Self {
                Self { $($($field: Coded::from_code(codes[Parameter::$variant]),)?)* }
            }
        }
    };
}

parameters! {
    /// The scenario: one of the named cases of a config or a table
    Scenario(scenario: Label) {
        number: 19, format: 3, name: "scenario", aliases: &[],
        domain: Domain::Label, default: Some(0),
        label: "Scenario", plural: "scenarios", phrase: ["in", "{}"],
    }
    /// The rule set
    Rules(rules: Rules) {
        number: 0, format: 1, name: "rules", aliases: &[],
        domain: Domain::Name(Rules::NAMES), default: Some(0),
        label: "Rules", plural: "rule sets", phrase: ["under the", "{} rules"],
    }
    /// A picture of the town, with its walls, people and starting zones
    Map(map: Label) {
        number: 18, format: 3, name: "map", aliases: &[],
        domain: Domain::Label, default: Some(0),
        label: "Map", plural: "maps", phrase: ["on the", "map {}"],
    }
    /// Cells along a side of the map
    MapSize(map_size: u32) {
        number: 1, format: 1, name: "map_size", aliases: &[],
        domain: Domain::Count(*MAP_SIZES.start(), *MAP_SIZES.end()), default: Some(20),
        label: "Cells along a side of the map", plural: "map sizes", phrase: ["on the", "{}×{} map"],
    }
    /// Where the random numbers come from
    Generator(generator: Generator) {
        number: 6, format: 2, name: "generator", aliases: &[],
        domain: Domain::Name(Generator::NAMES), default: Some(0),
        label: "Generator", plural: "generators", phrase: ["with the", "{} generator"],
    }
    /// Whether the map has walls, or wraps round as a torus
    Edges(edges: Edges) {
        number: 7, format: 2, name: "edges", aliases: &[],
        domain: Domain::Name(Edges::NAMES), default: Some(0),
        label: "Edges", plural: "kinds of edge", phrase: ["with", "edges: {}"],
    }
    /// Cells that nobody can enter, placed at random in each game
    Obstacles(obstacles: u32) {
        number: 8, format: 2, name: "obstacles", aliases: &[],
        domain: Domain::Cells, default: Some(0),
        label: "Obstacles", plural: "numbers of obstacles", phrase: ["with", "{} obstacle(s)"],
    }
    /// Where the zombies start
    Outbreak(outbreak: Outbreak) {
        number: 9, format: 2, name: "outbreak", aliases: &[],
        domain: Domain::Name(Outbreak::NAMES), default: Some(0),
        label: "Outbreak", plural: "kinds of outbreak", phrase: ["with a", "{} outbreak"],
    }
    /// The most zombies that a hunter aims at in one attack
    KillLimit(kill_limit: u32) {
        number: 10, format: 2, name: "kill_limit", aliases: &[],
        domain: Domain::Count(1, 8), default: Some(2),
        label: "Kill limit", plural: "kill limits", phrase: ["with a", "kill limit of {}"],
    }
    /// The chance that a zombie dies when a hunter aims at it
    KillChance(kill_chance: Chance) {
        number: 11, format: 2, name: "kill_chance", aliases: &[],
        domain: Domain::Chance, default: Some(MILLION),
        label: "Kill chance", plural: "kill chances", phrase: ["with a", "kill chance of {}"],
    }
    /// The chance that a zombie's bite turns a human
    BiteChance(bite_chance: Chance) {
        number: 12, format: 2, name: "bite_chance", aliases: &[],
        domain: Domain::Chance, default: Some(MILLION),
        label: "Bite chance", plural: "bite chances", phrase: ["with a", "bite chance of {}"],
    }
    /// Who moves first: anybody, in reading order, or kind by kind
    MoveOrder(move_order: MoveOrder) {
        number: 13, format: 3, name: "move_order", aliases: &[],
        domain: Domain::Name(MoveOrder::NAMES), default: Some(0),
        label: "Move order", plural: "move orders", phrase: ["with the", "{} move order"],
    }
    /// When a victim looks for zombies to flee from
    Panic(panic: Panic) {
        number: 14, format: 3, name: "panic", aliases: &[],
        domain: Domain::Name(Panic::NAMES), default: Some(0),
        label: "Panic", plural: "moments of panic", phrase: ["with", "panic at {}"],
    }
    /// Whom a hunter aims at first, when more zombies are near than it can kill
    Aim(aim: Aim) {
        number: 15, format: 3, name: "aim", aliases: &[],
        domain: Domain::Name(Aim::NAMES), default: Some(0),
        label: "Aim", plural: "ways to aim", phrase: ["with", "aim at {}"],
    }
    /// The most humans that one zombie bites in a turn
    BiteLimit(bite_limit: u32) {
        number: 16, format: 3, name: "bite_limit", aliases: &[],
        domain: Domain::Count(1, 4), default: Some(4),
        label: "Bite limit", plural: "bite limits", phrase: ["with a", "bite limit of {}"],
    }
    /// Whether somebody who is bitten can bite in the same turn
    NewZombies(new_zombies: NewZombies) {
        number: 17, format: 3, name: "new_zombies", aliases: &[],
        domain: Domain::Name(NewZombies::NAMES), default: Some(0),
        label: "New zombies", plural: "kinds of new zombie", phrase: ["with", "new zombies that {}"],
    }
    /// Zombies at the start
    Zombies(zombies: u32) {
        number: 2, format: 1, name: "zombies", aliases: &["x"],
        domain: Domain::Cells, default: None,
        label: "Zombies at the start", plural: "numbers of zombies", phrase: ["with", "{} zombie(s)"],
    }
    /// Victims at the start
    Victims(victims: u32) {
        number: 3, format: 1, name: "victims", aliases: &["y", "victimes"],
        domain: Domain::Cells, default: None,
        label: "Victims at the start", plural: "numbers of victims", phrase: ["with", "{} victim(s)"],
    }
    /// Hunters at the start
    Hunters(hunters: u32) {
        number: 4, format: 1, name: "hunters", aliases: &["z", "chasseurs"],
        domain: Domain::Cells, default: None,
        label: "Hunters at the start", plural: "numbers of hunters", phrase: ["with", "{} hunter(s)"],
    }
    /// The turn limit
    Turns {
        number: 5, format: 1, name: "turns", aliases: &["t", "tours"],
        domain: Domain::Count(0, MAX_TURNS), default: None,
        label: "Turn limit", plural: "turn limits", phrase: ["within", "{} turn(s)"],
    }
}

impl Parameter {
    pub(crate) const COUNT: usize = Self::ALL.len();
    pub(crate) const POPULATIONS: [Self; 3] = [Self::Zombies, Self::Victims, Self::Hunters];
    /// The questions that the exercise's wording leaves open. `original` has its own answers.
    pub(crate) const READINGS: [Self; 5] =
        [Self::MoveOrder, Self::Panic, Self::Aim, Self::BiteLimit, Self::NewZombies];

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    #[inline]
    pub(crate) const fn definition(self) -> &'static Definition {
        &Self::TABLE[self as usize]
    }

    /// Its name as a config key and as a column.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The parameter of exactly this name.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|parameter| parameter.name() == name)
    }

    /// The names that it chooses among, in order. A number has none, and nor has a scenario or a
    /// map, whose names are a plan's own.
    pub fn choices(self) -> &'static [&'static str] {
        if let Domain::Name(names) = self.domain() { names } else { &[] }
    }

    /// The letter that the exercise gives it.
    pub(crate) fn letter(self) -> Option<char> {
        self.definition().aliases.iter().find_map(|alias| alias.parse().ok())
    }

    #[inline]
    pub(crate) fn domain(self) -> Domain {
        self.definition().domain
    }

    /// The codes that it may take on some map.
    pub(crate) fn range(self) -> RangeInclusive<u32> {
        self.domain().range()
    }

    pub(crate) fn default(self) -> Option<u32> {
        self.definition().default
    }

    /// Whether it came after the first six. Such a parameter leaves no trace until it is used.
    #[inline]
    pub(crate) fn is_optional(self) -> bool {
        self.definition().number > Self::Turns.definition().number
    }

    /// Whether it is one of the assumptions or the readings, which change how the game is played.
    #[inline]
    pub(crate) fn is_assumption(self) -> bool {
        self.is_optional() && !self.is_label()
    }

    pub(crate) fn is_reading(self) -> bool {
        Self::READINGS.contains(&self)
    }

    /// Whether its values are the user's own names.
    #[inline]
    pub(crate) fn is_label(self) -> bool {
        matches!(self.domain(), Domain::Label)
    }

    /// Whether its values lie on a scale.
    pub(crate) fn is_number(self) -> bool {
        matches!(self.domain(), Domain::Count(..) | Domain::Cells | Domain::Chance)
    }

    /// The kind of people that it counts, if it is a population.
    pub(crate) fn kind(self) -> Option<Kind> {
        let index = Self::POPULATIONS.iter().position(|&population| population == self)?;
        Some(Kind::ALL[index])
    }

    #[inline]
    pub(crate) fn value(self, code: u32) -> Value {
        self.domain().value(code)
    }

    /// A value as users write it.
    pub(crate) fn show(self, code: u32) -> String {
        self.value(code).to_string()
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A code for each parameter. They sort as points do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Codes([u32; Parameter::COUNT]);

/// Each parameter's default, or else 0.
impl Default for Codes {
    #[inline]
    fn default() -> Self {
        Self(std::array::from_fn(|index| Parameter::TABLE[index].default.unwrap_or(0)))
    }
}

impl Codes {
    pub fn with(mut self, parameter: Parameter, code: u32) -> Self {
        self[parameter] = code;
        self
    }
}

impl Index<Parameter> for Codes {
    type Output = u32;

    #[inline]
    fn index(&self, parameter: Parameter) -> &u32 {
        &self.0[parameter as usize]
    }
}

impl IndexMut<Parameter> for Codes {
    #[inline]
    fn index_mut(&mut self, parameter: Parameter) -> &mut u32 {
        &mut self.0[parameter as usize]
    }
}

/// Some of the parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParameterSet(u32);

impl ParameterSet {
    #[inline]
    pub fn contains(self, parameter: Parameter) -> bool {
        self.0 >> parameter as u32 & 1 == 1
    }

    pub fn insert(&mut self, parameter: Parameter) {
        self.0 |= 1 << parameter as u32;
    }

    /// In the order of the columns.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Parameter> + Clone {
        Parameter::all().filter(move |&parameter| self.contains(parameter))
    }
}

impl FromIterator<Parameter> for ParameterSet {
    fn from_iter<I: IntoIterator<Item = Parameter>>(parameters: I) -> Self {
        let mut set = Self::default();
        parameters.into_iter().for_each(|parameter| set.insert(parameter));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_are_frozen_and_the_turn_limit_sorts_last() {
        let mut by_number = Parameter::ALL.to_vec();
        by_number.sort_by_key(|parameter| parameter.definition().number);
        assert!(by_number.iter().zip(0..).all(|(parameter, n)| parameter.definition().number == n));
        let names: Vec<_> = by_number.into_iter().map(Parameter::name).collect();
        assert!(names.join(" ").starts_with(
            "rules map_size zombies victims hunters turns \
             generator edges obstacles outbreak kill_limit kill_chance bite_chance \
             move_order panic aim bite_limit new_zombies map scenario"
        ));
        assert_eq!(Parameter::ALL.last(), Some(&Parameter::Turns));
    }
}
