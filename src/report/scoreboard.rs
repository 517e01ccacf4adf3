//! What is said of a single game, the same in print, in the terminal and on the replay page.

use super::command::Flags;
use super::wording::heading;
use crate::folder::maps;
use crate::message::Spelling;
use crate::model::{Counter, Kind, Outcome, Parameter, Point, Run};

/// The five figures that the exercise asks for.
pub const FIGURES: [Counter; 5] = [
    Counter::SingleKills,
    Counter::DoubleKills,
    Counter::ZombiesKilled,
    Counter::VictimsBitten,
    Counter::HuntersBitten,
];

/// The counters that `peak` adds.
pub const PEAKS: [Counter; 2] = [Counter::PeakZombies, Counter::PeakTurn];

/// The counter of each kind's population, in the order of [`Kind::ALL`].
pub const POPULATIONS: [(Kind, Counter); 3] = [
    (Kind::Zombie, Counter::ZombiesLeft),
    (Kind::Victim, Counter::VictimsLeft),
    (Kind::Hunter, Counter::HuntersLeft),
];

/// A counter's name as words: "Single kills".
pub fn label(counter: Counter) -> String {
    heading(counter.name())
}

/// How a game ended, and when.
pub fn verdict(run: &Run) -> String {
    let outcome = match run.outcome() {
        Outcome::HumansWin => "Humans win",
        Outcome::ZombiesWin => "Zombies win",
        Outcome::Undecided => "Undecided",
    };
    match run.get(Counter::TurnsPlayed) {
        0 => format!("{outcome} at the start"),
        1 => format!("{outcome} after 1 turn"),
        turns => format!("{outcome} after {turns} turns"),
    }
}

/// The command that plays a game again. An assumption is named only if it is off its default.
///
/// It looks for a drawn map where a results folder keeps it, which is at [`map_path`].
pub fn command(point: &Point, seed: u64) -> String {
    let mut words = vec!["zombie-sweep play".to_owned()];
    let mut options = vec![("seed", seed.to_string())];
    let map = map_path(point);
    for parameter in Parameter::all() {
        let value = point.value(parameter).to_string();
        let has_default = parameter.default() == Some(point.get(parameter));
        match parameter {
            // A scenario is only a name for the other values.
            Parameter::Scenario => {}
            Parameter::Map => options.extend(map.clone().map(|path| (parameter.name(), path))),
            Parameter::MapSize if map.is_some() => {}
            _ if parameter.letter().is_some() => words.push(value),
            _ if parameter.is_optional() && has_default => {}
            _ => options.push((parameter.name(), value)),
        }
    }
    words.push(Flags.options(&options));
    words.join(" ")
}

/// The copy of a point's drawn map, as seen from a results folder.
pub fn map_path(point: &Point) -> Option<String> {
    point.setup.map.name().map(maps::file_name)
}
