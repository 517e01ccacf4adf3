//! What is said of a single game, the same in print, in the terminal and on the replay page.

use super::wording::heading;
use crate::model::{Counter, Kind, Outcome, Point, Run, Setup};

/// The five figures that the exercise asks for.
pub const FIGURES: [Counter; 5] = [
    Counter::SingleKills,
    Counter::DoubleKills,
    Counter::ZombiesKilled,
    Counter::VictimsBitten,
    Counter::HuntersBitten,
];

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

/// The command that plays a game again.
pub fn command(point: &Point, seed: u64) -> String {
    let Point { setup: Setup { rules, map_size, zombies, victims, hunters, .. }, turns } = point;
    format!(
        "zombie-sweep play {zombies} {victims} {hunters} {turns} \
         --seed {seed} --rules {rules} --map-size {map_size}"
    )
}
