//! The flags that stand for a config's keys. Every command that has some makes them here.

use std::marker::PhantomData;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::Config;
use crate::input::Key;
use crate::model::{Domain, Parameter};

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
/// they are read and refused exactly as a config's are.
pub struct KeyArgs<K>(pub Vec<(Key, String)>, PhantomData<K>);

impl<K> KeyArgs<K> {
    pub fn over(&self, config: Config) -> Config {
        self.0.iter().fold(config, |config, (key, text)| config.with(*key, text.clone()))
    }
}

impl<K: Keys> clap::Args for KeyArgs<K> {
    fn augment_args(command: Command) -> Command {
        let mut keys: Vec<_> = Key::all().filter(|&key| K::takes(key)).collect();
        // The required ones come first, and the assumptions last.
        keys.sort_by_key(|key| match key {
            Key::Parameter(it) => (it.is_optional(), it.default().is_some()),
            _ => (false, true),
        });
        command.args(keys.into_iter().map(|key| flag(key, K::SWEEPS).hide(!K::shows(key))))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<K: Keys> clap::FromArgMatches for KeyArgs<K> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: Key| match key.is_switch() {
            true => matches.get_flag(key.name()).then(|| "true".to_owned()),
            false => matches.get_one::<String>(key.name()).cloned(),
        };
        let keys = Key::all().filter(|&key| K::takes(key));
        Ok(Self(keys.filter_map(|key| Some((key, given(key)?))).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

fn flag(key: Key, sweeps: bool) -> Arg {
    let flag = Arg::new(key.name()).long(key.name().replace('_', "-")).help(key.help());
    let (value_name, heading) = match key {
        Key::Parameter(parameter) => return parameter_flag(flag, parameter, sweeps),
        Key::Title => return flag.value_name("TEXT"),
        Key::SummaryOnly | Key::Peak | Key::ByRow => return flag.action(ArgAction::SetTrue),
        Key::Round => return flag.action(ArgAction::SetTrue).help_heading("Points"),
        Key::Points => return flag.value_name("FILE").help_heading("Points"),
        Key::Population => ("SET", "Points"),
        Key::Overfull => ("error|skip", "Points"),
        Key::Sample | Key::SampleSeed => ("N", "Points"),
        Key::Runs => ("N", "Runs"),
        Key::Seeds => ("SET", "Runs"),
        Key::Margin => ("SHARE", "Runs"),
    };
    flag.value_name(value_name).help_heading(heading).allow_hyphen_values(true)
}

fn parameter_flag(flag: Arg, parameter: Parameter, sweeps: bool) -> Arg {
    let mut help = parameter.help().to_owned();
    match parameter.domain() {
        Domain::Name(names) => help += &format!(": {}", names.join(", ")),
        _ if parameter == Parameter::Zombies && sweeps => {
            help += ". A SET is a number, a list or a range, as in 20 or 1,5,10 or 0-52:2. \
                     People and obstacles may be a percentage of the cells, as in 5%";
        }
        _ => {}
    }
    help.extend(parameter.default().map(|code| format!(" [default: {}]", parameter.show(code))));
    let value_name = match (parameter.domain(), sweeps) {
        (Domain::Name(_), true) => "NAMES",
        (Domain::Name(_), false) => "NAME",
        (_, true) => "SET",
        (Domain::Chance, false) => "CHANCE",
        (_, false) => "N",
    };
    let aliases = parameter.definition().aliases.iter().filter(|alias| alias.len() > 1);
    flag.short(parameter.letter())
        .aliases(aliases)
        .value_name(value_name)
        .allow_hyphen_values(true)
        .help(help)
        .help_heading(if parameter.is_optional() { "Assumptions" } else { "Points" })
}

/// Reads a parameter by any name that it has as a key.
pub fn parameter(text: &str) -> Result<Parameter, String> {
    match Key::named(text) {
        Some(Key::Parameter(parameter)) => Ok(parameter),
        _ => Err(format!(
            "choose among {}",
            Vec::from_iter(Parameter::all().map(Parameter::name)).join(", ")
        )),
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
