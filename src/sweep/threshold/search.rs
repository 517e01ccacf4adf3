//! Finds where a noisy curve crosses a target. It knows candidates only by their indices, and
//! games only as values from 0 to 1.
//!
//! Each candidate has an equal part of the risk for its confidence sequence. So all the sequences
//! hold at once with 95% confidence, whichever are looked at and whenever, and all that is
//! deduced from them is then true of a monotone curve. That is why a search may stop when it likes.

use super::answer::Answer;
use super::evidence::{Evidence, Focus};
use crate::stats::Histogram;

/// This many games are enough for the opening scan of any number of candidates.
pub const MIN_BUDGET: u64 = 100;
const RISK: f64 = 0.05;
/// The games that a probe starts with, unless the budget is small.
const FIRST_BATCH: u64 = 100;
/// A search that may stop at a bracket is short, so its probes far from the target count for more.
const FIRST_BATCH_FOR_A_BRACKET: u64 = 40;
const LARGEST_BATCH: u64 = 50_000;
/// A probe grows by this part of its games at a time, so it overshoots by no more.
const GROWTH: u64 = 8;
/// The opening scan cuts the candidates into this many equal stretches.
const STRETCHES: u64 = 8;

/// Where the games come from.
pub trait Games {
    type Error;

    /// Plays a candidate's next games, and adds a value for each. Returns the value that means 1.
    fn play(&mut self, index: u64, games: u64, values: &mut Histogram) -> Result<u32, Self::Error>;
}

/// What one search is asked.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// How many candidates there are: one or more.
    pub candidates: u64,
    pub target: f64,
    /// The most games to play: [`MIN_BUDGET`] or more.
    pub budget: u64,
    /// If the search may stop at a bracket, this says whether one between two indices will do.
    pub is_narrow_enough: Option<&'a dyn Fn(u64, u64) -> bool>,
}

pub fn search<G: Games>(games: &mut G, request: Request) -> Result<Answer<u64>, G::Error> {
    let Request { candidates, target, budget, is_narrow_enough } = request;
    let (focus, usual_first_batch) = match is_narrow_enough {
        None => (Focus::Crossing, FIRST_BATCH),
        Some(_) => (Focus::Bracket, FIRST_BATCH_FOR_A_BRACKET),
    };
    let mut evidence = Evidence::new(candidates, target, RISK / candidates as f64);
    let mut scan = opening_scan(candidates - 1);
    // The scan takes a quarter of the budget at most.
    let first_batch = (budget / (4 * scan.len() as u64)).clamp(1, usual_first_batch);

    let mut games_left = budget;
    while games_left > 0
        && let Some(index) = scan.pop().or_else(|| evidence.next_index(focus))
    {
        let batch = (evidence.games_at(index) / GROWTH).clamp(first_batch, LARGEST_BATCH);
        let batch = batch.min(games_left);
        evidence.add(index, batch, |values| games.play(index, batch, values))?;
        games_left -= batch;

        if let Some(is_narrow_enough) = is_narrow_enough
            && scan.is_empty()
            && let Some(bracket) = evidence.closed_bracket()
            && bracket.low < bracket.high
            && is_narrow_enough(bracket.low, bracket.high)
        {
            return Ok(Answer::Within(bracket));
        }
    }
    Ok(evidence.answer())
}

/// The indices that show the curve's shape: even steps, and shorter ones among the small values,
/// where one person more counts most.
fn opening_scan(last: u64) -> Vec<u64> {
    let even_steps = (0..=STRETCHES).map(|step| step * last / STRETCHES);
    let powers_of_four = std::iter::successors(Some(1), |index| Some(index * 4));
    let in_first_stretch = powers_of_four.take_while(|&index| index < last / STRETCHES);
    let mut indices: Vec<u64> = even_steps.chain(in_first_stretch).collect();
    indices.sort_unstable();
    indices.dedup();
    indices
}
