//! What is said of a single game, the same in print, in the terminal and on the replay page.

use super::wording::heading;
use crate::input::Key;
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
pub fn command(point: &Point, seed: u64) -> String {
    let (mut command, mut flags) = ("zombie-sweep play".to_owned(), format!(" --seed {seed}"));
    for parameter in Parameter::all() {
        let value = point.value(parameter);
        if parameter.letter().is_some() {
            command += &format!(" {value}");
        } else if !parameter.is_optional() || parameter.default() != Some(point.get(parameter)) {
            flags += &format!(" {} {value}", Key::Parameter(parameter).flag());
        }
    }
    command + &flags
}
