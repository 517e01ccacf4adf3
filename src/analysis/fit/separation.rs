//! What further games would tell two candidates apart.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::distance::SquaredDistance;
use super::player::Player;
use super::race::Entrant;
use super::sample::{METRICS, Sample, metric_at};
use crate::engine::Stopped;
use crate::model::{Counter, Parameter, Point};
use crate::plan::Metric;

/// The zombies, victims and hunters on 400 cells, and the turns, at which the readings differ most.
/// They were chosen by simulation, and the manual recommends them.
pub const DIAGNOSTIC_POINTS: [([u32; 3], u32); 2] = [([20, 200, 20], 5), ([20, 100, 10], 10)];

/// The games that each of the two candidates plays at each point that is tried.
const TRIAL_GAMES: usize = 3000;
/// A difference that takes more games than this is lost in the noise of those trials.
pub const MOST_GAMES_FORESEEN: u64 = 3000;
/// The test finds a difference about four times in five once the table's games, times the squared
/// distance, come to this. It is a non-centrality of 20, for about 18 degrees of freedom, and a
/// quarter more for the chance in the candidate's own games.
const GAMES_TIMES_SQUARED_DISTANCE: f64 = 25.0;

/// About so many games at this point, with every counter, would tell two candidates apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Separation {
    pub point: Point,
    pub games: u64,
}

/// A point at which two candidates are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// An index into [`DIAGNOSTIC_POINTS`].
    Diagnostic(usize),
    /// An index among the table's own points.
    Own(usize),
}

pub struct Trials<'a> {
    entrants: &'a [Entrant],
    player: Player<'a>,
    samples: HashMap<(usize, Place), Sample>,
}

impl<'a> Trials<'a> {
    pub fn new(entrants: &'a [Entrant], player: Player<'a>) -> Self {
        Self { entrants, player, samples: HashMap::new() }
    }

    /// The point at which two entrants that differ in a parameter are furthest apart, unless too
    /// many games would be needed even there.
    pub fn separate(
        &mut self,
        parameter: Parameter,
        pair: [usize; 2],
    ) -> Result<Option<Separation>, Stopped> {
        let mut best: Option<Separation> = None;
        for place in self.places(parameter, pair) {
            let [Some(point), Some(other)] = pair.map(|entrant| self.point(entrant, place)) else {
                continue;
            };
            self.play(pair[0], place, point)?;
            self.play(pair[1], place, other)?;
            let [one, other] = pair.map(|entrant| &self.samples[&(entrant, place)]);
            let SquaredDistance { measured, noise } = SquaredDistance::between(one, other);
            let squared_distance = measured - noise[0] - noise[1];
            let games = GAMES_TIMES_SQUARED_DISTANCE / squared_distance;
            if squared_distance > 0.0 && games <= MOST_GAMES_FORESEEN as f64 {
                let games = rounded_up(games);
                if best.is_none_or(|best| games < best.games) {
                    best = Some(Separation { point, games });
                }
            }
        }
        Ok(best)
    }

    /// The diagnostic points were chosen for the rule sets and the readings. For anything else, and
    /// where they cannot be played, the first few of the table's own are tried too.
    fn places(&self, parameter: Parameter, pair: [usize; 2]) -> Vec<Place> {
        const OWN_POINTS: usize = 3;
        let [one, other] = pair.map(|entrant| &self.entrants[entrant].points);
        let mut town = Parameter::POPULATIONS.into_iter().chain([Parameter::Turns]);
        let has_same_town = town.all(|it| one[0].get(it) == other[0].get(it));
        let is_playable = |&place: &Place| pair.iter().all(|&it| self.point(it, place).is_some());
        let diagnostic = (0..DIAGNOSTIC_POINTS.len()).map(Place::Diagnostic);
        let mut places: Vec<Place> =
            diagnostic.filter(|it| has_same_town && is_playable(it)).collect();
        if places.is_empty() || !(parameter.is_reading() || parameter == Parameter::Rules) {
            places.splice(..0, (0..one.len().min(OWN_POINTS)).map(Place::Own));
        }
        places
    }

    /// A diagnostic point is scaled to the table's map, since the user's program may have no other.
    fn point(&self, entrant: usize, place: Place) -> Option<Point> {
        let points = &self.entrants[entrant].points;
        let (people, turns) = match place {
            Place::Own(index) => return Some(points[index]),
            Place::Diagnostic(index) => DIAGNOSTIC_POINTS[index],
        };
        let cells = points[0].setup().open_cells();
        let mut codes = points[0].codes().with(Parameter::Turns, turns);
        for (population, count) in Parameter::POPULATIONS.into_iter().zip(people) {
            codes[population] = (count * cells / 400).max(1);
        }
        Point::from_codes(&codes).ok()
    }

    fn play(&mut self, entrant: usize, place: Place, point: Point) -> Result<(), Stopped> {
        if let Entry::Vacant(entry) = self.samples.entry((entrant, place)) {
            let is_usual = |index| Metric::every(Counter::ALL).any(|it| it == metric_at(index));
            let has_metric: [bool; METRICS] = std::array::from_fn(is_usual);
            let games = self.player.play(&[point], 0, 0..TRIAL_GAMES, &has_metric)?;
            entry.insert(Sample::new(games));
        }
        Ok(())
    }
}

/// Rounds up to one significant digit, and to 100 at least, since the figure is rough.
fn rounded_up(games: f64) -> u64 {
    let games = (games.ceil() as u64).max(100);
    games.next_multiple_of(10_u64.pow(games.ilog10()))
}
