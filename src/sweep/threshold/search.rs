//! Finds where a noisy curve crosses a target. It knows candidates only by their indices, and
//! games only as values from 0 to 1.
//!
//! Each candidate has an equal part of the risk for its confidence sequence. So all the sequences
//! hold at once with 95% confidence, whichever are looked at and whenever, and all that is
//! deduced from them here is then true of a monotone curve.

use std::collections::BTreeMap;

use crate::stats::{Histogram, Interval, confidence_sequence};

/// Enough for the opening scan of any number of candidates.
pub const MIN_BUDGET: u64 = 100;
const RISK: f64 = 0.05;
/// The games that a probe starts with, unless the budget is small.
const FIRST_BATCH: u64 = 100;
const LARGEST_BATCH: u64 = 50_000;
/// A probe grows by this part of its games at a time, so it overshoots by no more.
const GROWTH: u64 = 8;
/// The opening scan cuts the candidates into this many equal stretches.
const STRETCHES: u64 = 8;
/// The probes beside the likeliest crossing get this many times the games of the others.
const FAVOUR: u64 = 4;

/// Where the games come from.
pub trait Games {
    type Error;

    /// Plays a candidate's next games, and adds a value for each. Returns the value that means 1.
    fn play(&mut self, index: u64, games: u64, values: &mut Histogram) -> Result<u32, Self::Error>;
}

/// What a search came to, in the candidates' indices or values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    Resolved(T),
    Bracketed { best: T, low: T, high: T },
    Never,
    Always,
    NotMonotone,
}

/// Searches one or more candidates, with at most `budget` games: [`MIN_BUDGET`] or more.
pub fn search<G: Games>(
    games: &mut G,
    candidates: u64,
    target: f64,
    budget: u64,
) -> Result<Answer<u64>, G::Error> {
    let mut evidence = Evidence { probes: BTreeMap::new(), last: candidates - 1, target };
    let mut scan = scan(evidence.last);
    let first_batch = (budget / (4 * scan.len() as u64)).clamp(1, FIRST_BATCH);
    let mut left = budget;
    while left > 0
        && let Some(index) = scan.pop().or_else(|| evidence.next_index())
    {
        let probe = evidence.probes.entry(index).or_insert_with(Probe::new);
        let batch = (probe.games / GROWTH).clamp(first_batch, LARGEST_BATCH).min(left);
        let scale = games.play(index, batch, &mut probe.values)?;
        probe.games += batch;
        probe.mean = probe.values.sum() as f64 / (f64::from(scale) * probe.games as f64);
        probe.interval = confidence_sequence(&probe.values, scale, RISK / candidates as f64);
        left -= batch;
    }
    Ok(evidence.answer())
}

/// The indices that show the curve's shape: even steps, and shorter ones among the small values,
/// where one person more counts most.
fn scan(last: u64) -> Vec<u64> {
    let even = (0..=STRETCHES).map(|step| step * last / STRETCHES);
    let small = std::iter::successors(Some(1), |index| Some(index * 4));
    let mut indices: Vec<_> = even.chain(small.take_while(|&at| at < last / STRETCHES)).collect();
    indices.sort_unstable();
    indices.dedup();
    indices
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

struct Evidence {
    probes: BTreeMap<u64, Probe>,
    last: u64,
    target: f64,
}

/// A way in which the curve may still cross the target. Its fields are indices.
#[derive(Clone, Copy)]
struct Crossing {
    /// The nearest probes that are known to fall short and to reach, or else the two ends.
    ends: [u64; 2],
    /// The threshold is from one of these to the other.
    bracket: [u64; 2],
    is_resolved: bool,
    /// The two probes between which the means cross, and the index where a line through them does.
    beside: [u64; 2],
    best: u64,
    /// How well the means agree with that.
    fit: f64,
}

impl Evidence {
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
        let mut floor = 0.0;
        self.uphill(rising).iter().all(|(_, probe)| {
            floor = probe.interval.low.max(floor);
            probe.interval.high >= floor
        })
    }

    fn is_monotone(&self) -> bool {
        self.allows(true) || self.allows(false)
    }

    fn crossing(&self, rising: bool) -> Option<Crossing> {
        let (probes, target) = (self.uphill(rising), self.target);
        let short = probes.iter().rposition(|(_, probe)| probe.falls_short(target));
        let reach = probes.iter().position(|(_, probe)| probe.reaches(target));
        if !self.allows(rising) || short == Some(probes.len() - 1) || reach == Some(0) {
            return None;
        }
        let (from, to) = (short.unwrap_or(0), reach.unwrap_or(probes.len() - 1));
        let ends = [probes[from].0, probes[to].0];
        let step = |index: u64, by: u64| if rising { index + by } else { index - by };
        let bracket = [step(ends[0], short.is_some().into()), ends[1]];

        // This is where the monotone least-squares fit to the means crosses the target.
        let surplus = |(_, probe): &(u64, &Probe)| probe.games as f64 * (probe.mean - target);
        let fit = |split: usize| probes[split..].iter().map(surplus).sum::<f64>();
        let split = (from + 1..=to).max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(to);
        let [(under, below), (over, above)] = [probes[split.saturating_sub(1)], probes[split]];
        let width = under.abs_diff(over);
        let part = match (below.mean < target, above.mean > target) {
            (true, true) => (target - below.mean) / (above.mean - below.mean),
            (true, false) => 1.0,
            (false, _) => 0.0,
        };
        Some(Crossing {
            ends,
            bracket,
            is_resolved: short.and(reach).is_some() && bracket[0] == bracket[1],
            beside: [under, over],
            best: step(under, (part * width as f64).ceil() as u64),
            fit: fit(split),
        })
    }

    /// The crossing that fits best, and the range that holds every one that is still possible.
    fn likeliest(&self, range: fn(&Crossing) -> [u64; 2]) -> Option<(Crossing, u64, u64)> {
        let possible = [self.crossing(false), self.crossing(true)].into_iter().flatten();
        let indices = possible.clone().flat_map(|crossing| range(&crossing));
        let likeliest = possible.max_by(|a, b| a.fit.total_cmp(&b.fit))?;
        Some((likeliest, indices.clone().min()?, indices.max()?))
    }

    /// Where to play next, unless the answer is known.
    fn next_index(&self) -> Option<u64> {
        let Some((crossing, from, to)) = self.likeliest(|crossing| crossing.ends) else {
            // No monotone curve crosses, but an open probe may yet show a hump that does.
            return self.least_played(0, self.last, &[]).filter(|_| self.is_monotone());
        };
        // With two probes well apart inside, one that sits on the target cannot stall the search.
        let inside = || self.probes.range(from..=to).map(|(&index, _)| index);
        let is_wide = |&(a, b): &(u64, u64)| b - a > 1 && 2 * (b - a) >= to - from;
        let middle = inside().zip(inside().skip(1)).find(is_wide).map(|(a, b)| a.midpoint(b));
        middle.or_else(|| self.least_played(from, to, &crossing.beside))
    }

    fn least_played(&self, from: u64, to: u64, favoured: &[u64]) -> Option<u64> {
        let open = self.probes.range(from..=to).filter(|(_, probe)| probe.is_open(self.target));
        let weight = |index| if favoured.contains(index) { 1 } else { FAVOUR };
        open.min_by_key(|(index, probe)| probe.games * weight(*index)).map(|(&index, _)| index)
    }

    fn answer(&self) -> Answer<u64> {
        match self.likeliest(|crossing| crossing.bracket) {
            Some((Crossing { is_resolved: true, .. }, index, _)) => Answer::Resolved(index),
            Some((Crossing { best, .. }, low, high)) => Answer::Bracketed { best, low, high },
            None if !self.is_monotone() => Answer::NotMonotone,
            None if self.probes.values().any(|probe| probe.reaches(self.target)) => Answer::Always,
            None => Answer::Never,
        }
    }
}
