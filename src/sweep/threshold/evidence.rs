//! What the games of a search show so far, and where more of them would help most.
//!
//! A *probe* is a candidate at which games were played. It is *open* while its interval still holds
//! the target.

use std::collections::BTreeMap;

use super::answer::{Answer, Bracket};
use crate::stats::{Histogram, Interval, confidence_sequence};

/// The probes that matter most get this many times the games of the other open ones.
const FAVOUR: u64 = 4;

/// What a search wants its games to settle.
#[derive(Clone, Copy)]
pub enum Focus {
    /// The very candidate, which is decided by the two probes beside the crossing.
    Crossing,
    /// A narrow bracket, which can do without the probe that is nearest to the target.
    Bracket,
}

struct Probe {
    values: Histogram,
    games: u64,
    mean: f64,
    interval: Interval,
}

impl Probe {
    fn new() -> Self {
        let interval = Interval { low: 0.0, high: 1.0 };
        Self { values: Histogram::default(), games: 0, mean: 0.0, interval }
    }

    fn reaches(&self, target: f64) -> bool {
        self.interval.low >= target
    }

    fn falls_short(&self, target: f64) -> bool {
        self.interval.high < target
    }

    fn is_open(&self, target: f64) -> bool {
        !self.reaches(target) && !self.falls_short(target)
    }
}

/// One way in which the curve may still cross the target: rising, or falling. Its numbers are the
/// indices of candidates, and each pair is in the order in which the goal grows.
#[derive(Clone, Copy)]
struct PossibleCrossing {
    /// The nearest probes that are known to fall short and to reach, or else the two ends.
    known: [u64; 2],
    /// Whether both of those are known, so that the curve surely crosses.
    is_closed: bool,
    /// The threshold is from one of these to the other.
    bracket: [u64; 2],
    /// The two probes between which the means cross.
    beside: [u64; 2],
    /// The first candidate at which a line through those two reaches the target.
    best: u64,
    /// How well the means agree with that.
    agreement: f64,
}

pub struct Evidence {
    probes: BTreeMap<u64, Probe>,
    last_index: u64,
    target: f64,
    /// The chance that one probe's interval ever misses.
    risk_of_a_probe: f64,
}

impl Evidence {
    pub fn new(candidates: u64, target: f64, risk_of_a_probe: f64) -> Self {
        Self { probes: BTreeMap::new(), last_index: candidates - 1, target, risk_of_a_probe }
    }

    pub fn games_at(&self, index: u64) -> u64 {
        self.probes.get(&index).map_or(0, |probe| probe.games)
    }

    /// Takes in some more games. `play` adds their values, and returns the value that means 1.
    pub fn add<E>(
        &mut self,
        index: u64,
        games: u64,
        play: impl FnOnce(&mut Histogram) -> Result<u32, E>,
    ) -> Result<(), E> {
        let probe = self.probes.entry(index).or_insert_with(Probe::new);
        let scale = play(&mut probe.values)?;
        probe.games += games;
        probe.mean = probe.values.sum() as f64 / (f64::from(scale) * probe.games as f64);
        probe.interval = confidence_sequence(&probe.values, scale, self.risk_of_a_probe);
        Ok(())
    }

    /// Where to play next, unless the answer is known.
    pub fn next_index(&self, focus: Focus) -> Option<u64> {
        let Some(likeliest) = self.likeliest_crossing() else {
            // No monotone curve crosses, but an open probe may yet show a hump that does.
            return self.least_played(0, self.last_index, |_| true).filter(|_| self.is_monotone());
        };
        let (from, to) = span(self.possible_crossings().flat_map(|crossing| crossing.known))?;
        if let Some(middle) = self.middle_of_wide_gap(from, to) {
            return Some(middle);
        }
        match focus {
            Focus::Crossing => {
                self.least_played(from, to, |index| likeliest.beside.contains(&index))
            }
            Focus::Bracket => {
                let distance = |index: &u64| (self.probes[index].mean - self.target).abs();
                let beside = likeliest.beside.into_iter();
                let nearest = beside.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                self.least_played(from, to, |index| Some(index) != nearest)
            }
        }
    }

    /// The bracket, once probes on both sides of the target show that there is a threshold.
    pub fn closed_bracket(&self) -> Option<Bracket<u64>> {
        self.likeliest_crossing().filter(|crossing| crossing.is_closed)?;
        self.bracket()
    }

    pub fn answer(&self) -> Answer<u64> {
        if let Some(bracket) = self.closed_bracket().filter(|bracket| bracket.low == bracket.high) {
            Answer::Resolved(bracket.low)
        } else if let Some(bracket) = self.bracket() {
            Answer::Bracketed(bracket)
        } else if !self.is_monotone() {
            Answer::NotMonotone
        } else if self.probes.values().any(|probe| probe.reaches(self.target)) {
            Answer::Always
        } else {
            Answer::Never
        }
    }

    /// The range that holds every threshold which is still possible.
    fn bracket(&self) -> Option<Bracket<u64>> {
        let (low, high) = span(self.possible_crossings().flat_map(|crossing| crossing.bracket))?;
        Some(Bracket { best: self.likeliest_crossing()?.best, low, high })
    }

    /// The middle of a gap between probes that takes half of a range or more. Filling such gaps
    /// keeps two probes well apart in the range, so one that sits on the target cannot stall it.
    fn middle_of_wide_gap(&self, from: u64, to: u64) -> Option<u64> {
        let probed = || self.probes.range(from..=to).map(|(&index, _)| index);
        let is_wide =
            |&(left, right): &(u64, u64)| right - left > 1 && 2 * (right - left) >= to - from;
        let (left, right) = probed().zip(probed().skip(1)).find(is_wide)?;
        Some(left.midpoint(right))
    }

    /// The open probe in a range that is furthest behind its share of the games.
    fn least_played(&self, from: u64, to: u64, is_favoured: impl Fn(u64) -> bool) -> Option<u64> {
        let open = self.probes.range(from..=to).filter(|(_, probe)| probe.is_open(self.target));
        let weighted_games = |&(&index, probe): &(&u64, &Probe)| {
            if is_favoured(index) { probe.games } else { FAVOUR * probe.games }
        };
        open.min_by_key(weighted_games).map(|(&index, _)| index)
    }

    /// The probes, in the order in which the goal grows if it rises, or if it falls.
    fn uphill(&self, rising: bool) -> Vec<(u64, &Probe)> {
        let mut probes: Vec<_> = self.probes.iter().map(|(&index, probe)| (index, probe)).collect();
        if !rising {
            probes.reverse();
        }
        probes
    }

    /// Whether no probe is known to be lower than one before it.
    fn allows(&self, rising: bool) -> bool {
        let mut floor: f64 = 0.0;
        for (_, probe) in self.uphill(rising) {
            floor = floor.max(probe.interval.low);
            if probe.interval.high < floor {
                return false;
            }
        }
        true
    }

    fn is_monotone(&self) -> bool {
        self.allows(true) || self.allows(false)
    }

    fn possible_crossings(&self) -> impl Iterator<Item = PossibleCrossing> {
        [self.crossing(false), self.crossing(true)].into_iter().flatten()
    }

    fn likeliest_crossing(&self) -> Option<PossibleCrossing> {
        self.possible_crossings().max_by(|a, b| a.agreement.total_cmp(&b.agreement))
    }

    /// Where a rising or a falling curve crosses the target, if the probes allow that it does.
    fn crossing(&self, rising: bool) -> Option<PossibleCrossing> {
        let (probes, target) = (self.uphill(rising), self.target);
        let last_short = probes.iter().rposition(|(_, probe)| probe.falls_short(target));
        let first_reaching = probes.iter().position(|(_, probe)| probe.reaches(target));
        if !self.allows(rising) || last_short == Some(probes.len() - 1) || first_reaching == Some(0)
        {
            return None;
        }
        let (from, to) = (last_short.unwrap_or(0), first_reaching.unwrap_or(probes.len() - 1));
        let known = [probes[from].0, probes[to].0];
        let step_uphill =
            |index: u64, steps: u64| if rising { index + steps } else { index - steps };
        let first_possible = if last_short.is_some() { step_uphill(known[0], 1) } else { known[0] };

        // The monotone least-squares fit to the means crosses the target just before the probe from
        // which the games' surplus over the target is greatest.
        let surplus = |(_, probe): &(u64, &Probe)| probe.games as f64 * (probe.mean - target);
        let surplus_from = |start: usize| probes[start..].iter().map(surplus).sum::<f64>();
        let split = (from + 1..=to).max_by(|&a, &b| surplus_from(a).total_cmp(&surplus_from(b)));
        let split = split.unwrap_or(to);
        let (index_below, below) = probes[split.saturating_sub(1)];
        let (index_above, above) = probes[split];
        let part_of_gap = if below.mean >= target {
            0.0
        } else if above.mean <= target {
            1.0
        } else {
            (target - below.mean) / (above.mean - below.mean)
        };
        let steps_to_best = (part_of_gap * index_below.abs_diff(index_above) as f64).ceil() as u64;

        Some(PossibleCrossing {
            known,
            is_closed: last_short.is_some() && first_reaching.is_some(),
            bracket: [first_possible, known[1]],
            beside: [index_below, index_above],
            best: step_uphill(index_below, steps_to_best),
            agreement: surplus_from(split),
        })
    }
}

/// The least and the greatest of some indices, if there are any.
fn span(indices: impl Iterator<Item = u64>) -> Option<(u64, u64)> {
    let indices: Vec<u64> = indices.collect();
    Some((*indices.iter().min()?, *indices.iter().max()?))
}
