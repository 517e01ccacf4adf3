//! What a threshold search found, as values: a verdict for each answer, and the finding that leads.

use crate::model::Domain;
use crate::ordering::Orderable;
use crate::sweep::threshold::{Answer, Bracket, Measurement, Threshold, ThresholdResults};

/// A finding names this many answers of one combination at most.
const MOST_NAMED: usize = 3;
/// An answer is shown with this many probes at most.
const MOST_EVIDENCE: usize = 4;

/// What can be said of one answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The goal reaches the target from a threshold on: upwards if it `rises`, or else downwards.
    /// If the bracket takes in the first or last candidate, that `may_be_none` after all.
    Found { bracket: Bracket<u32>, rises: bool, may_be_none: bool },
    /// No candidate reached the target, and `best` came nearest. Unless that `is_sure`, the games
    /// ran out first.
    NotReached { best: Measurement, is_sure: bool, is_map_full: bool },
    /// Every candidate reached the target, and `worst` most narrowly.
    ReachedEverywhere { worst: Measurement, is_sure: bool },
    /// The goal both rises and falls.
    NotMonotone,
}

/// One answer, with its verdict and the few probes that show it best.
#[derive(Clone, Debug, PartialEq)]
pub struct Conclusion {
    pub row: Threshold,
    pub verdict: Verdict,
    /// In ascending order.
    pub evidence: Vec<Measurement>,
}

/// What the results of a search lead with.
#[derive(Clone, Debug, PartialEq)]
pub enum SearchFinding {
    /// There is one combination. These are its answers, or the first, middle and last of many.
    OneCase(Vec<Conclusion>),
    /// There are several. This is how they fared at the first target, and at the last if that is another.
    ManyCases { first: Box<AtTarget>, last: Option<Box<AtTarget>> },
}

/// The answers of all combinations for one target.
#[derive(Clone, Debug, PartialEq)]
pub struct AtTarget {
    pub target: f64,
    pub cases: usize,
    /// The least and the greatest threshold, if any was found.
    pub extremes: Option<[Conclusion; 2]>,
    /// Whether the brackets of those two show that they differ.
    pub extremes_differ: bool,
    /// Whether each threshold that was found is known to the very candidate.
    pub are_all_resolved: bool,
    pub not_reached: usize,
    pub reached_everywhere: usize,
    pub not_monotone: usize,
}

impl Conclusion {
    pub fn of(results: &ThresholdResults, row: &Threshold) -> Self {
        let curve = results.curve(row);
        let by_mean = |a: &Measurement, b: &Measurement| a.mean.total_cmp(&b.mean);
        let worst = curve.iter().copied().min_by(by_mean);
        let best = curve.iter().copied().max_by(by_mean);
        let (Some(worst), Some(best)) = (worst, best) else {
            unreachable!("every answer has played the ends of its candidates");
        };
        let (first, last) = (curve[0], curve[curve.len() - 1]);

        let is_sure = !matches!(row.answer, Answer::Bracketed(_));
        let is_map_full = best == last && results.question.fills_the_map(row.others, last.code);
        let not_reached = Verdict::NotReached { best, is_sure, is_map_full };
        let reached_everywhere = Verdict::ReachedEverywhere { worst, is_sure };
        let verdict = match (row.answer, row.answer.bracket()) {
            (Answer::Never, _) => not_reached,
            (Answer::Always, _) => reached_everywhere,
            (_, None) => Verdict::NotMonotone,
            _ if !is_sure && best.mean < row.target => not_reached,
            _ if !is_sure && worst.mean >= row.target => reached_everywhere,
            (_, Some(bracket)) => Verdict::Found {
                bracket,
                rises: row.rises_at(bracket.best, &curve),
                may_be_none: !is_sure && (bracket.low == first.code || bracket.high == last.code),
            },
        };

        let mut evidence = match verdict {
            Verdict::Found { bracket, rises, .. } => around(bracket, rises, &curve),
            Verdict::NotReached { .. } => vec![first, best, last],
            Verdict::ReachedEverywhere { .. } => vec![first, worst, last],
            Verdict::NotMonotone => vec![first, worst, best, last],
        };
        evidence.order_by_key(|measured| measured.code);
        evidence.dedup();
        Self { row: *row, verdict, evidence }
    }

    /// Where the threshold is, if one was found.
    pub fn bracket(&self) -> Option<Bracket<u32>> {
        if let Verdict::Found { bracket, .. } = self.verdict { Some(bracket) } else { None }
    }
}

/// The probes from one that bounds a bracket to the other. Of many, only those two are given, with
/// the one at the best estimate, or else the two beside that.
fn around(bracket: Bracket<u32>, rises: bool, curve: &[Measurement]) -> Vec<Measurement> {
    let at_or_below = |code| curve.iter().rfind(|measured| measured.code <= code);
    let at_or_above = |code| curve.iter().find(|measured| measured.code >= code);
    // On the side where the goal falls short, the probe that shows so lies just outside the bracket.
    let (from, to) = if rises {
        (bracket.low.saturating_sub(1), bracket.high)
    } else {
        (bracket.low, bracket.high + 1)
    };
    let probes = [
        at_or_below(from).or(curve.first()),
        at_or_below(bracket.best),
        at_or_above(bracket.best),
        at_or_above(to).or(curve.last()),
    ];
    let chosen: Vec<Measurement> = probes.into_iter().flatten().copied().collect();
    let codes = chosen[0].code..=chosen[chosen.len() - 1].code;
    let all: Vec<Measurement> =
        curve.iter().filter(|it| codes.contains(&it.code)).copied().collect();
    if all.len() <= MOST_EVIDENCE { all } else { chosen }
}

impl SearchFinding {
    pub fn of(results: &ThresholdResults) -> Self {
        let rows = &results.thresholds;
        if results.combinations().count() == 1 {
            let named = match rows.len() {
                count @ ..=MOST_NAMED => (0..count).collect(),
                count => vec![0, count / 2, count - 1],
            };
            return Self::OneCase(
                named.iter().map(|&index| Conclusion::of(results, &rows[index])).collect(),
            );
        }
        let targets = || rows.iter().map(|row| row.target);
        let (first, last) = (targets().fold(1.0, f64::min), targets().fold(0.0, f64::max));
        let at = |target| Box::new(AtTarget::of(results, target));
        Self::ManyCases { first: at(first), last: (last != first).then(|| at(last)) }
    }
}

impl AtTarget {
    fn of(results: &ThresholdResults, target: f64) -> Self {
        let rows = results.thresholds.iter().filter(|row| row.target == target);
        let conclusions: Vec<Conclusion> = rows.map(|row| Conclusion::of(results, row)).collect();
        let count = |is_so: fn(&Verdict) -> bool| {
            conclusions.iter().filter(|it| is_so(&it.verdict)).count()
        };

        // Where the candidates are densities, maps of different sizes are compared by density.
        let (keys, vary) = (&results.question.keys, results.question.aim.vary);
        let is_density = vary.domain() == Domain::Cells && keys.is_density(vary);
        let scaled = |conclusion: &Conclusion| {
            let cells = if is_density { conclusion.row.others.setup.open_cells() } else { 1 };
            conclusion
                .bracket()
                .map(|bracket| bracket.cells().map(|code| f64::from(code) / f64::from(cells)))
        };
        let mut found: Vec<([f64; 3], &Conclusion)> = conclusions
            .iter()
            .filter_map(|conclusion| Some((scaled(conclusion)?, conclusion)))
            .collect();
        found.order_by(|([a, ..], _), ([b, ..], _)| a.total_cmp(b));
        let extremes = found.first().zip(found.last());

        Self {
            target,
            cases: conclusions.len(),
            extremes: extremes
                .map(|(&(_, least), &(_, greatest))| [least.clone(), greatest.clone()]),
            extremes_differ: extremes
                .is_some_and(|(([_, _, high], _), ([_, low, _], _))| high < low),
            are_all_resolved: found.iter().all(|([_, low, high], _)| low == high),
            not_reached: count(|verdict| matches!(verdict, Verdict::NotReached { .. })),
            reached_everywhere: count(|verdict| {
                matches!(verdict, Verdict::ReachedEverywhere { .. })
            }),
            not_monotone: count(|verdict| *verdict == Verdict::NotMonotone),
        }
    }
}
