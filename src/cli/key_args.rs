//! The flags that stand for a config's keys. Every command that has some makes them here.

use std::marker::PhantomData;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::Config;
use crate::model::{Domain, Parameter};
use crate::ordering::Orderable;
use crate::plan::{Form, Key, Topic};

/// Which keys a command takes, and how it shows them.
pub trait Keys {
    /// Whether a parameter may have several values.
    const SWEEPS: bool = true;

    fn takes(key: Key) -> bool;

    /// A flag that is accepted only because earlier releases did is left out of the help.
    fn shows(_: Key) -> bool {
        true
    }
}

/// The flags that were given. Their values stay text, and may start with a minus sign, so that
/// they are read and refused exactly as a config's are. A scenario or a map may come several times.
pub struct KeyArgs<K>(pub Vec<(Key, String)>, PhantomData<K>);

impl<K> KeyArgs<K> {
    pub fn over(&self, mut config: Config) -> Config {
        for repeats in self.0.chunk_by(|a, b| a.0 == b.0) {
            config = match repeats {
                [(key, text)] => config.with(*key, text.clone()),
                _ => {
                    let texts: Vec<_> = repeats.iter().map(|(_, text)| text.clone()).collect();
                    config.with_list(repeats[0].0, &texts)
                }
            };
        }
        config
    }
}

/// The keys that have a flag in a command.
fn flags_of(takes: fn(Key) -> bool) -> impl Iterator<Item = Key> {
    Key::all().filter(move |&key| !key.is_section() && takes(key))
}

impl<K: Keys> clap::Args for KeyArgs<K> {
    fn augment_args(command: Command) -> Command {
        let mut keys: Vec<_> = flags_of(K::takes).collect();
        let is_required = |key: &Key| key.parameter().is_some_and(|it| it.default().is_none());
        keys.order_by_key(|key| (key.topic(), !is_required(key)));
        command.args(keys.into_iter().map(|key| flag(key, K::SWEEPS).hide(!K::shows(key))))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<K: Keys> clap::FromArgMatches for KeyArgs<K> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(given_flags(matches, K::takes), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

fn given_flags(matches: &ArgMatches, takes: fn(Key) -> bool) -> Vec<(Key, String)> {
    let mut given = Vec::new();
    for key in flags_of(takes) {
        if key.form() != Form::Switch {
            let texts = matches.get_many::<String>(key.name()).unwrap_or_default();
            given.extend(texts.map(|text| (key, text.clone())));
        } else if matches.get_flag(key.name()) {
            given.push((key, true.to_string()));
        }
    }
    given
}

fn flag(key: Key, sweeps: bool) -> Arg {
    let heading = match key.topic() {
        Topic::Town => "The town",
        Topic::Runs => "Runs",
        Topic::Results => "Results",
        Topic::Points => "Which points to play",
        Topic::Assumptions => "Assumptions",
        Topic::Readings => "Readings of the rules",
    };
    let flag = Arg::new(key.name()).long(key.name().replace('_', "-"));
    let flag = flag.help(key.help()).help_heading(heading);
    let value_name = match key.form() {
        Form::Levels(parameter) => return parameter_flag(flag, parameter, sweeps),
        Form::Switch => return flag.action(ArgAction::SetTrue),
        // A forgotten text or path must not swallow the next flag.
        Form::Text => return flag.value_name("TEXT"),
        Form::Table => return flag.value_name("FILE"),
        Form::Column => return flag.value_name("COLUMN"),
        Form::Metric | Form::Scenarios | Form::Search => return flag.value_name("NAME"),
        Form::Whole => "N",
        Form::Share => "SHARE",
        Form::Set | Form::Seeds => "SET",
        Form::FirstSeed => "N|random",
        Form::Overfull => "error|skip",
    };
    flag.value_name(value_name).allow_hyphen_values(true)
}

fn parameter_flag(flag: Arg, parameter: Parameter, sweeps: bool) -> Arg {
    let mut help = parameter.help().to_owned();
    match parameter {
        Parameter::Scenario => {
            let flag = flag.help("Play only this scenario. It can be given again");
            return flag.value_name("NAME").action(ArgAction::Append);
        }
        Parameter::Map => {
            let flag = flag.help(help + ": a text file, a CSV file or a workbook");
            let value_name = if sweeps { "FILES" } else { "FILE" };
            return flag.value_name(value_name).action(ArgAction::Append);
        }
        Parameter::Zombies if sweeps => {
            help += ". A SET is a number, a list or a range, as in 20 or 1,5,10 or 0-52:2. \
                     People and obstacles may be a percentage of the cells, as in 5%";
        }
        _ if !parameter.is_number() => help += &format!(": {}", parameter.choices().join(", ")),
        _ => {}
    }
    if let Some(default) = parameter.default() {
        help += &format!(" [default: {}]", parameter.show(default));
    }
    let value_name = match (parameter.domain(), sweeps) {
        (Domain::Name(_), true) => "NAMES",
        (Domain::Name(_), false) => "NAME",
        (_, true) => "SET",
        (Domain::Chance, false) => "CHANCE",
        (_, false) => "N",
    };
    let aliases = parameter.definition().aliases.iter().filter(|alias| alias.len() > 1);
    let flag = flag.short(parameter.letter()).aliases(aliases);
    flag.value_name(value_name).allow_hyphen_values(true).help(help)
}

/// Reads a parameter by any name that it has as a key.
pub fn parameter(text: &str) -> Result<Parameter, String> {
    match Key::named(text) {
        Some(Key::Parameter(parameter)) => Ok(parameter),
        _ => {
            let names: Vec<_> = Parameter::all().map(Parameter::name).collect();
            Err(format!("choose among {}", names.join(", ")))
        }
    }
}

/// Reads one of a library type's values by its name. Deriving that would make clap part of the API.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| values.iter().copied().find(|&it| name(it) == text);
    let names = PossibleValuesParser::new(values.iter().map(|&it| name(it)));
    names.map(move |text| named(text).expect("one of the names"))
}
