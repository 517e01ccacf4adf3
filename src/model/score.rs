//! What is counted in a game, and how it ends.

use std::fmt;

use super::map::Kind;
use super::parameter::Setup;
use super::setup::Point;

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
    /// All the zombies that died: single kills plus twice the double kills, unless the kill limit
    /// is over 2.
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
    /// The most zombies on the map at the start, or at the end of any turn so far.
    PeakZombies,
    /// The first turn that ended with that many, or 0 for the start.
    PeakTurn,
}

impl Counter {
    /// The counters that every sweep writes, in the order of the columns of `summary.csv`.
    pub const ALL: &[Self] = Self::WITH_PEAK.split_at(Self::PeakZombies as usize).0;

    /// Those, and after them the two that `peak` adds.
    pub const WITH_PEAK: &[Self] = &[
        Self::SingleKills,
        Self::DoubleKills,
        Self::ZombiesKilled,
        Self::VictimsBitten,
        Self::HuntersBitten,
        Self::ZombiesLeft,
        Self::VictimsLeft,
        Self::HuntersLeft,
        Self::TurnsPlayed,
        Self::PeakZombies,
        Self::PeakTurn,
    ];

    pub(crate) const COUNT: usize = Self::WITH_PEAK.len();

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
            Self::PeakZombies => "peak_zombies",
            Self::PeakTurn => "peak_turn",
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
    pub zombies_killed: u32,
    pub victims_bitten: u32,
    pub hunters_bitten: u32,
    /// How far the peak of the zombies lies above their number at the start.
    pub peak_gain: u32,
    pub peak_turn: u32,
}

impl Score {
    /// The score that gives these values of these counters, if they add up.
    pub fn from_counters(
        setup: &Setup,
        counters: &[Counter],
        values: &[u32; Counter::COUNT],
    ) -> Option<Self> {
        let value = |counter| values[counter as usize];
        let score = Self {
            turns_played: value(Counter::TurnsPlayed),
            single_kills: value(Counter::SingleKills),
            double_kills: value(Counter::DoubleKills),
            zombies_killed: value(Counter::ZombiesKilled),
            victims_bitten: value(Counter::VictimsBitten),
            hunters_bitten: value(Counter::HuntersBitten),
            peak_gain: value(Counter::PeakZombies).saturating_sub(setup.zombies),
            peak_turn: value(Counter::PeakTurn),
        };
        let in_small_attacks = u64::from(score.single_kills) + 2 * u64::from(score.double_kills);
        let is_possible = score.victims_bitten <= setup.victims
            && score.hunters_bitten <= setup.hunters
            && score.zombies_killed <= setup.zombies + score.bitten()
            && in_small_attacks <= u64::from(score.zombies_killed)
            && (in_small_attacks == u64::from(score.zombies_killed) || setup.kill_limit > 2)
            && score.peak_gain <= score.bitten()
            && score.peak_turn <= score.turns_played;
        let agrees = |&counter| score.get(setup, counter) == value(counter);
        (is_possible && counters.iter().all(agrees)).then_some(score)
    }

    #[inline]
    pub fn count_attack(&mut self, kills: usize) {
        self.single_kills += u32::from(kills == 1);
        self.double_kills += u32::from(kills == 2);
        self.zombies_killed += kills as u32;
    }

    #[inline]
    pub fn count_bite(&mut self, bitten: Kind) {
        self.victims_bitten += u32::from(bitten == Kind::Victim);
        self.hunters_bitten += u32::from(bitten == Kind::Hunter);
    }

    /// Counts many bites at once.
    #[inline]
    pub fn count_bites(&mut self, victims: usize, hunters: usize) {
        self.victims_bitten += victims as u32;
        self.hunters_bitten += hunters as u32;
    }

    /// Counts a turn, once its kills and bites are counted.
    #[inline]
    pub fn count_turn(&mut self) {
        self.turns_played = self.turns_played.saturating_add(1);
        let gain = self.bitten().saturating_sub(self.zombies_killed);
        if gain > self.peak_gain {
            (self.peak_gain, self.peak_turn) = (gain, self.turns_played);
        }
    }

    #[inline]
    fn bitten(&self) -> u32 {
        self.victims_bitten + self.hunters_bitten
    }

    #[inline]
    pub fn get(&self, setup: &Setup, counter: Counter) -> u32 {
        match counter {
            Counter::SingleKills => self.single_kills,
            Counter::DoubleKills => self.double_kills,
            Counter::ZombiesKilled => self.zombies_killed,
            Counter::VictimsBitten => self.victims_bitten,
            Counter::HuntersBitten => self.hunters_bitten,
            Counter::ZombiesLeft => setup.zombies + self.bitten() - self.zombies_killed,
            Counter::VictimsLeft => setup.victims - self.victims_bitten,
            Counter::HuntersLeft => setup.hunters - self.hunters_bitten,
            Counter::TurnsPlayed => self.turns_played,
            Counter::PeakZombies => setup.zombies + self.peak_gain,
            Counter::PeakTurn => self.peak_turn,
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
