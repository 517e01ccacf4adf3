//! Whether a game could have happened at a point at all.

use std::fmt;
use std::ops::RangeInclusive;

use crate::input::table::GameResult;
use crate::model::{Counter, Kind, Outcome, Parameter, Point};

/// Why a game cannot have happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The victims or hunters who were bitten and who are left do not add up to those at the start.
    HumansNotConserved {
        population: Parameter,
        start: u64,
        counted: u64,
    },
    /// The zombies that died and that are left do not add up to all that there ever were.
    ZombiesNotConserved {
        ever: u64,
        counted: u64,
    },
    /// The single and double kills come to more than all deaths.
    TooFewDeaths {
        deaths: u64,
        in_attacks: u64,
    },
    PastTurnLimit {
        turns_played: u64,
        limit: u32,
    },
    /// The populations at the end are not those of this outcome.
    WrongOutcome(Outcome),
    /// Some hunter killed more zombies at once than this limit allows.
    PastKillLimit(u32),
}

impl Flaw {
    /// Whether other rules could have given the game.
    pub fn depends_on_rules(self) -> bool {
        matches!(self, Self::PastKillLimit(_))
    }

    /// What the author of the table should look at.
    pub fn advice(self) -> &'static str {
        match self {
            Self::ZombiesNotConserved { .. } | Self::TooFewDeaths { .. } => {
                "check how the program counts: a double kill adds 1 to `double_kills` and kills 2"
            }
            _ => "check how the program counts, or leave out the column that is wrong",
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::HumansNotConserved { population, start, counted } => write!(
                f,
                "the game starts with {start} {population}, but {counted} are bitten or left"
            ),
            Self::ZombiesNotConserved { ever, counted } => write!(
                f,
                "the zombies at the start and the bitten come to {ever}, but {counted} zombies are \
                 killed or left"
            ),
            Self::TooFewDeaths { deaths, in_attacks } => write!(
                f,
                "the single and double kills come to {in_attacks} zombies, but `zombies_killed` \
                 is {deaths}"
            ),
            Self::PastTurnLimit { turns_played, limit } => {
                write!(f, "`turns_played` is {turns_played}, but the turn limit is {limit}")
            }
            Self::WrongOutcome(outcome) => {
                write!(f, "`outcome` is {outcome}, which does not go with the people who are left")
            }
            Self::PastKillLimit(1) => write!(f, "a hunter kills more than one zombie at once"),
            Self::PastKillLimit(_) => {
                write!(f, "more zombies die than the single and double kills explain")
            }
        }
    }
}

/// What [`check`] reads of a point. Candidates that share it share the result.
pub fn relevant_codes(point: &Point) -> [u32; 5] {
    use Parameter::{Hunters, KillLimit, Turns, Victims, Zombies};
    [Zombies, Victims, Hunters, Turns, KillLimit].map(|parameter| point.get(parameter))
}

/// Passes unless the counters that a game reports contradict each other, or its point.
pub fn check(point: &Point, game: &GameResult) -> Result<(), Flaw> {
    let get = |counter| game.get(counter).map(u64::from);
    let start = |kind| u64::from(point.setup().population(kind));
    let [victims, hunters] = [
        (Parameter::Victims, Counter::VictimsBitten, Counter::VictimsLeft),
        (Parameter::Hunters, Counter::HuntersBitten, Counter::HuntersLeft),
    ]
    .map(|(population, bitten, left)| {
        possible_bites(population, point.get(population).into(), get(bitten), get(left))
    });
    let (victims, hunters) = (victims?, hunters?);
    let bitten = victims.start() + hunters.start()..=victims.end() + hunters.end();
    let ever = start(Kind::Zombie) + bitten.start()..=start(Kind::Zombie) + bitten.end();

    let (singles, doubles) = (get(Counter::SingleKills), get(Counter::DoubleKills));
    let in_attacks = singles.unwrap_or(0) + 2 * doubles.unwrap_or(0);
    let (deaths, left) = (get(Counter::ZombiesKilled), get(Counter::ZombiesLeft));
    if let Some(deaths) = deaths.filter(|&deaths| deaths < in_attacks) {
        return Err(Flaw::TooFewDeaths { deaths, in_attacks });
    }
    let counted = deaths.unwrap_or(in_attacks) + left.unwrap_or(0);
    if counted > *ever.end() {
        return Err(Flaw::ZombiesNotConserved { ever: *ever.end(), counted });
    }
    if deaths.is_some() && left.is_some() && counted < *ever.start() {
        return Err(Flaw::ZombiesNotConserved { ever: *ever.start(), counted });
    }

    let limit = point.turns();
    if let Some(turns_played) = get(Counter::TurnsPlayed).filter(|&turns| turns > limit.into()) {
        return Err(Flaw::PastTurnLimit { turns_played, limit });
    }
    let humans = start(Kind::Victim) + start(Kind::Hunter);
    let humans_left = humans - bitten.end()..=humans - bitten.start();
    if let Some(outcome) = game.outcome.filter(|&it| !can_end_in(it, left, &humans_left)) {
        return Err(Flaw::WrongOutcome(outcome));
    }

    let fewest_deaths = deaths.or(left.map(|left| ever.start().saturating_sub(left))).unwrap_or(0);
    let is_past_limit = match (point.get(Parameter::KillLimit), singles, doubles) {
        (1, _, Some(1..)) => true,
        (1, Some(_), _) | (2, Some(_), Some(_)) => fewest_deaths > in_attacks,
        _ => false,
    };
    if is_past_limit { Err(Flaw::PastKillLimit(point.get(Parameter::KillLimit))) } else { Ok(()) }
}

/// How many of the victims or of the hunters may have been bitten, going by what is reported.
fn possible_bites(
    population: Parameter,
    start: u64,
    bitten: Option<u64>,
    left: Option<u64>,
) -> Result<RangeInclusive<u64>, Flaw> {
    let counted = bitten.unwrap_or(0) + left.unwrap_or(0);
    if counted > start || counted < start && bitten.is_some() && left.is_some() {
        return Err(Flaw::HumansNotConserved { population, start, counted });
    }
    Ok(match bitten.or(left.map(|left| start - left)) {
        Some(bitten) => bitten..=bitten,
        None => 0..=start,
    })
}

fn can_end_in(outcome: Outcome, zombies: Option<u64>, humans: &RangeInclusive<u64>) -> bool {
    match outcome {
        Outcome::HumansWin => zombies.is_none_or(|zombies| zombies == 0),
        Outcome::ZombiesWin => zombies != Some(0) && *humans.start() == 0,
        Outcome::Undecided => zombies != Some(0) && *humans.end() > 0,
    }
}
