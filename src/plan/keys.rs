//! The table of the keys that are not parameters. The fields of [`Settings`], the lines of a
//! config, the flags, their help and Python's keywords all follow from it.

use std::fmt;
use std::sync::Arc;

use super::design::Design;
use super::metric::Metric;
use super::settings::{FirstSeed, Given, GivenLevels, Overfull, ScenarioSettings, SearchSettings};
use super::value_set::ValueSet;
use crate::model::Parameter;

/// What a key is about. `--help` has a heading for each, in this order.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Town,
    Runs,
    Results,
    Points,
    Assumptions,
    Readings,
}

/// Makes [`Form`] and [`Slot`] from the kinds of value that a key can have.
macro_rules! forms {
    ($($(#[$doc:meta])* $form:ident($type:ty),)*) => {
        /// The kind of value that a key takes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Form {
            /// The values of a parameter.
            Levels(Parameter),
            $($(#[$doc])* $form,)*
        }

        /// The place of a key's value in the [`Settings`].
        #[allow(dead_code, reason = "a table is stored by its field, after the others were read")]
        pub enum Slot<'a> {
            Levels(Parameter),
            $($form(&'a mut $type),)*
        }
    };
}

forms! {
    Switch(bool),
    Text(Option<String>),
    Whole(Option<Given<u64>>),
    Share(Option<Given<f64>>),
    Set(Option<Given<ValueSet>>),
    /// A set in which a bare number would be ambiguous.
    Seeds(Option<Given<ValueSet>>),
    FirstSeed(Option<Given<FirstSeed>>),
    Overfull(Overfull),
    Metric(Option<Given<Metric>>),
    /// The name of a table's column.
    Column(Option<Given<String>>),
    /// The path of a table.
    Table(Option<Given<Arc<Design>>>),
    /// A config's `[scenarios.NAME]` sections.
    Scenarios(Vec<ScenarioSettings>),
    /// A config's `[threshold]` section.
    Search(SearchSettings),
}

/// Makes [`Key`] and [`Settings`] from the rows. A key's name is that of its field.
macro_rules! keys {
    ($(#[doc = $help:literal] $key:ident($field:ident: $type:ty): $form:ident in $topic:ident,)*) => {
        /// A key of a config. All but its sections are also flags.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key {
            Parameter(Parameter),
            $(#[doc = $help] $key,)*
        }

        impl Key {
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                Parameter::all().map(Self::Parameter).chain([$(Self::$key),*])
            }

            pub fn name(self) -> &'static str {
                match self {
                    Self::Parameter(parameter) => parameter.name(),
                    $(Self::$key => stringify!($field),)*
                }
            }

            /// One line that says what it does.
            pub fn help(self) -> &'static str {
                match self {
                    Self::Parameter(parameter) => parameter.help(),
                    $(Self::$key => $help.trim_start(),)*
                }
            }

            pub fn form(self) -> Form {
                match self {
                    Self::Parameter(parameter) => Form::Levels(parameter),
                    $(Self::$key => Form::$form,)*
                }
            }

            #[cfg(feature = "cli")]
            pub fn topic(self) -> Topic {
                match self {
                    Self::Parameter(parameter) => topic_of(parameter),
                    $(Self::$key => Topic::$topic,)*
                }
            }
        }

        /// What was asked for: the keys of a config, with flags laid over them.
        /// [`Plan::new`](super::Plan::new) checks their ranges and how they go together.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            pub levels: GivenLevels,
            /// The names of the scenarios to play, as they were typed, unless all are to be.
            pub selected: Option<Given<Vec<String>>>,
            $(#[doc = $help] pub $field: $type,)*
        }

        impl Settings {
            pub fn slot(&mut self, key: Key) -> Slot<'_> {
                match key {
                    Key::Parameter(parameter) => Slot::Levels(parameter),
                    $(Key::$key => Slot::$form(&mut self.$field),)*
                }
            }
        }
    };
}

keys! {
    /// A title for the results
    Title(title: Option<String>): Text in Results,
    /// Play this many seeds at every point (1000 unless given), or with a margin at most so many
    Runs(runs: Option<Given<u64>>): Whole in Runs,
    /// Play these seeds instead, as in 501-1000; a single seed is 7-7
    Seeds(seeds: Option<Given<ValueSet>>): Seeds in Runs,
    /// Stop a point once every outcome's share is known to within this, as in 0.01
    Margin(margin: Option<Given<f64>>): Share in Runs,
    /// Count the seeds from this one and not from 1, for fresh games; `random` draws one
    FirstSeed(first_seed: Option<Given<FirstSeed>>): FirstSeed in Runs,
    /// Whether a point that cannot be played is an `error` (the default), or one to `skip`
    Overfull(overfull: Overfull): Overfull in Points,
    /// Keep only the points whose zombies + victims + hunters is in this set
    Population(population: Option<Given<ValueSet>>): Set in Points,
    /// Play a Latin hypercube of N combinations instead of them all
    Sample(sample: Option<Given<u64>>): Whole in Points,
    /// Choose which combinations the sample draws
    SampleSeed(sample_seed: Option<Given<u64>>): Whole in Points,
    /// Take the points from a table, one a row: CSV, TSV or a workbook
    Points(points: Option<Given<Arc<Design>>>): Table in Points,
    /// Take each row's scenario from this column of the table
    Label(label: Option<Given<String>>): Column in Points,
    /// The outcome or counter that the results lead with: humans_win unless given
    Metric(metric: Option<Given<Metric>>): Metric in Results,
    /// Write no runs.csv
    SummaryOnly(summary_only: bool): Switch in Results,
    /// Also count each game's peak of zombies, and its turn
    Peak(peak: bool): Switch in Results,
    /// Also write by-row.csv: the summaries in the table's own order
    ByRow(by_row: bool): Switch in Results,
    /// Round fractions, in a table or in a parameter's values, to the nearest that can be played
    Round(round: bool): Switch in Points,
    /// Named cases, each of which replaces some of the parameters
    Scenarios(scenarios: Vec<ScenarioSettings>): Scenarios in Points,
    /// What `threshold` is to search for
    Threshold(threshold: SearchSettings): Search in Results,
}

#[cfg(feature = "cli")]
fn topic_of(parameter: Parameter) -> Topic {
    match parameter {
        Parameter::Scenario => Topic::Points,
        _ if parameter.is_reading() => Topic::Readings,
        _ if parameter.is_assumption() => Topic::Assumptions,
        _ => Topic::Town,
    }
}

impl Key {
    pub fn parameter(self) -> Option<Parameter> {
        if let Self::Parameter(parameter) = self { Some(parameter) } else { None }
    }

    /// Whether it holds keys of its own, and so has no flag.
    pub fn is_section(self) -> bool {
        matches!(self.form(), Form::Scenarios | Form::Search)
    }

    /// Whether this key, given as a flag, takes the place of a config's.
    pub fn replaces(self, other: Self) -> bool {
        self == other
            || matches!(
                (self, other),
                (Self::Runs, Self::Seeds) | (Self::Seeds, Self::Runs | Self::FirstSeed)
            )
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
