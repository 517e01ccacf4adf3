//! What is counted in a game, and how it ends.

use std::fmt;

use super::{Kind, Point, Setup};

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// No zombie is left.
    HumansWin,
    /// There are zombies, and neither a victim nor a hunter.
    ZombiesWin,
    /// Both sides are still on the map.
    Undecided,
}

impl Outcome {
    /// Every outcome, in the order of the CSV columns.
    pub const ALL: [Self; 3] = [Self::HumansWin, Self::ZombiesWin, Self::Undecided];

    /// The name used in CSV files.
    pub fn name(self) -> &'static str {
        match self {
            Self::HumansWin => "humans_win",
            Self::ZombiesWin => "zombies_win",
            Self::Undecided => "undecided",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A figure that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Counter {
    /// Attacks in which a hunter killed exactly one zombie.
    SingleKills,
    /// Attacks in which a hunter killed two.
    DoubleKills,
    /// Single kills, plus twice the double kills.
    ZombiesKilled,
    /// Victims turned into zombies.
    VictimsBitten,
    /// Hunters turned into zombies.
    HuntersBitten,
    /// Zombies on the map.
    ZombiesLeft,
    /// Victims on the map.
    VictimsLeft,
    /// Hunters on the map.
    HuntersLeft,
    /// Turns played: 0 for a game that is decided from the start.
    TurnsPlayed,
}

impl Counter {
    /// Every counter, in the order of the columns of `summary.csv`.
    pub const ALL: &[Self] = &[
        Self::SingleKills,
        Self::DoubleKills,
        Self::ZombiesKilled,
        Self::VictimsBitten,
        Self::HuntersBitten,
        Self::ZombiesLeft,
        Self::VictimsLeft,
        Self::HuntersLeft,
        Self::TurnsPlayed,
    ];

    pub(crate) const COUNT: usize = Self::ALL.len();

    /// The name used in CSV files.
    pub fn name(self) -> &'static str {
        match self {
            Self::SingleKills => "single_kills",
            Self::DoubleKills => "double_kills",
            Self::ZombiesKilled => "zombies_killed",
            Self::VictimsBitten => "victims_bitten",
            Self::HuntersBitten => "hunters_bitten",
            Self::ZombiesLeft => "zombies_left",
            Self::VictimsLeft => "victims_left",
            Self::HuntersLeft => "hunters_left",
            Self::TurnsPlayed => "turns_played",
        }
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What an engine counts as it plays. Every [`Counter`] follows from this and the setup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub turns_played: u32,
    pub single_kills: u32,
    pub double_kills: u32,
    pub victims_bitten: u32,
    pub hunters_bitten: u32,
}

impl Score {
    /// The score that gives these counters, indexed by [`Counter`], if they add up.
    pub fn from_counters(setup: &Setup, counters: [u32; Counter::COUNT]) -> Option<Self> {
        let score = Self {
            turns_played: counters[Counter::TurnsPlayed as usize],
            single_kills: counters[Counter::SingleKills as usize],
            double_kills: counters[Counter::DoubleKills as usize],
            victims_bitten: counters[Counter::VictimsBitten as usize],
            hunters_bitten: counters[Counter::HuntersBitten as usize],
        };
        let killed = u64::from(score.single_kills) + 2 * u64::from(score.double_kills);
        let is_possible = score.victims_bitten <= setup.victims
            && score.hunters_bitten <= setup.hunters
            && killed <= u64::from(setup.zombies + score.victims_bitten + score.hunters_bitten);
        let agrees = |&counter| score.get(setup, counter) == counters[counter as usize];
        (is_possible && Counter::ALL.iter().all(agrees)).then_some(score)
    }

    #[inline]
    pub fn count_attack(&mut self, kills: usize) {
        self.single_kills += u32::from(kills == 1);
        self.double_kills += u32::from(kills == 2);
    }

    pub fn count_bite(&mut self, bitten: Kind) {
        self.victims_bitten += u32::from(bitten == Kind::Victim);
        self.hunters_bitten += u32::from(bitten == Kind::Hunter);
    }

    #[inline]
    pub fn get(&self, setup: &Setup, counter: Counter) -> u32 {
        let killed = self.single_kills + 2 * self.double_kills;
        let bitten = self.victims_bitten + self.hunters_bitten;
        match counter {
            Counter::SingleKills => self.single_kills,
            Counter::DoubleKills => self.double_kills,
            Counter::ZombiesKilled => killed,
            Counter::VictimsBitten => self.victims_bitten,
            Counter::HuntersBitten => self.hunters_bitten,
            Counter::ZombiesLeft => setup.zombies + bitten - killed,
            Counter::VictimsLeft => setup.victims - self.victims_bitten,
            Counter::HuntersLeft => setup.hunters - self.hunters_bitten,
            Counter::TurnsPlayed => self.turns_played,
        }
    }

    #[inline]
    pub fn outcome(&self, setup: &Setup) -> Outcome {
        let left = |counter| self.get(setup, counter);
        if left(Counter::ZombiesLeft) == 0 {
            Outcome::HumansWin
        } else if left(Counter::VictimsLeft) + left(Counter::HuntersLeft) == 0 {
            Outcome::ZombiesWin
        } else {
            Outcome::Undecided
        }
    }
}

/// One game as it stands at one turn limit: a row of `runs.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub(crate) point: Point,
    pub(crate) seed: u64,
    pub(crate) score: Score,
}

impl Run {
    /// The setup and the turn limit.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who has won, if anybody.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.score.outcome(&self.point.setup)
    }

    /// The value of a counter.
    #[inline]
    pub fn get(&self, counter: Counter) -> u32 {
        self.score.get(&self.point.setup, counter)
    }
}
