//! How two sets of paired points differ, and the one rule for saying that they do.
//!
//! Every sentence that claims a difference asks a [`Rule`]. The rule is given all the tests that
//! the sentence was picked from, so that where nothing differs, a claim is made at most 5% of the
//! time.

use super::observation::{Average, Estimate, Observation};
use crate::model::{Outcome, Point};
use crate::plan::Metric;
use crate::stats::{Holm, Mean, Share, normal_tails, tails};

/// The accepted chance of claiming a difference where there is none.
pub const RISK: f64 = 0.05;

/// The first outcome whose change is at least this share of the largest is the one to report.
const NEARLY_AS_LARGE: f64 = 0.9;

/// Decides what differs, by Holm's method over a family of tests.
pub struct Rule(Holm);

impl Rule {
    pub fn new(p_values: Vec<f64>) -> Self {
        Self(Holm::new(p_values))
    }

    /// Whether a test of the family shows a difference. Without a p-value, the answer is no.
    pub fn differs(&self, p_value: Option<f64>) -> bool {
        p_value.is_some_and(|p_value| self.0.adjusted(p_value) < RISK)
    }
}

/// One metric of a case, set against its baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub value: f64,
    pub baseline: f64,
    pub difference: Estimate,
}

/// How one metric differs over some pairs of points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    pub metric: Metric,
    /// How many pairs the average is of.
    pub pairs: u64,
    pub average: Gap,
    /// The pair that differs most, and its two points: the case's, and then the baseline's.
    pub widest: Gap,
    pub widest_at: [Point; 2],
    /// The mean size of the differences, whatever their signs. It ranks the changes.
    pub size: f64,
    /// For the hypothesis that no pair differs. There is none if nothing varies.
    pub p_value: Option<f64>,
}

impl Contrast {
    /// Whether the average stands for the pairs. It does not if they differ in both directions.
    pub fn is_one_way(&self) -> bool {
        let difference = self.average.difference;
        let is_clear = difference.excludes_zero() || difference.low.is_none();
        self.pairs > 0 && is_clear && 2.0 * difference.value.abs() >= self.size
    }
}

/// The contrasts of all the metrics that are watched, the leading one first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contrasts(Vec<Contrast>);

impl Contrasts {
    /// The contrasts of independent pairs, each a case's point and then its baseline's.
    pub fn of_pairs(metric: Metric, pairs: &[[&Observation; 2]]) -> Self {
        let mut tally = PairTally::new(metric);
        for [own, baseline] in pairs {
            tally.add(own, baseline, true);
        }
        tally.contrasts()
    }

    /// The contrast of the leading metric. There is none if there was no pair.
    pub fn leading(&self) -> Option<&Contrast> {
        self.0.first()
    }

    pub fn of(&self, metric: Metric) -> Option<&Contrast> {
        self.0.iter().find(|contrast| contrast.metric == metric)
    }

    pub fn p_values(&self) -> impl Iterator<Item = f64> {
        self.0.iter().filter_map(|contrast| contrast.p_value)
    }

    /// Bonferroni's correction, for pairs that were picked as the furthest apart of so many choices.
    pub fn picked_among(mut self, choices: f64) -> Self {
        for contrast in &mut self.0 {
            contrast.p_value = contrast.p_value.map(|p_value| (p_value * choices).min(1.0));
        }
        self
    }

    /// The contrast that changes most, of those that differ.
    pub fn largest(&self, rule: &Rule) -> Option<Contrast> {
        let differing = || self.0.iter().filter(|contrast| rule.differs(contrast.p_value));
        let most = differing().map(|contrast| contrast.size).fold(0.0, f64::max);
        differing().find(|contrast| contrast.size >= NEARLY_AS_LARGE * most).copied()
    }
}

/// Gathers pairs of points one at a time, in constant memory.
#[derive(Clone)]
pub struct PairTally(Vec<MetricTally>);

impl PairTally {
    /// Watches only the metric that a user has chosen. With the default one, it watches every outcome.
    pub fn new(metric: Metric) -> Self {
        let watched = match metric == Metric::default() {
            true => Outcome::ALL.map(Metric::Share).to_vec(),
            false => vec![metric],
        };
        Self(watched.into_iter().map(MetricTally::new).collect())
    }

    /// Adds a pair. One that shares games with a pair that is pooled must not be pooled too: it
    /// is then tested alone, and is no part of the average.
    pub fn add(&mut self, own: &Observation, baseline: &Observation, is_pooled: bool) {
        for tally in &mut self.0 {
            tally.add(own, baseline, is_pooled);
        }
    }

    pub fn contrasts(&self) -> Contrasts {
        let mut contrasts: Vec<Contrast> =
            self.0.iter().filter_map(MetricTally::contrast).collect();
        // If only two outcomes occur, each mirrors the other, and one test serves for both.
        let mut tested = contrasts.iter_mut().filter(|contrast| contrast.p_value.is_some());
        if let (Some(_), Some(mirror), None) = (tested.next(), tested.next(), tested.next()) {
            mirror.p_value = None;
        }
        Contrasts(contrasts)
    }
}

#[derive(Clone)]
struct MetricTally {
    metric: Metric,
    sum_of_values: f64,
    sum_of_baselines: f64,
    differences: Average,
    all_pairs: u64,
    sum_of_sizes: f64,
    widest: Option<(Gap, [Point; 2])>,
    /// How many pairs were tested alone, and the least of their p-values.
    tests: u64,
    least_p_value: f64,
    pooled: Evidence,
}

impl MetricTally {
    fn new(metric: Metric) -> Self {
        Self {
            metric,
            sum_of_values: 0.0,
            sum_of_baselines: 0.0,
            differences: Average::default(),
            all_pairs: 0,
            sum_of_sizes: 0.0,
            widest: None,
            tests: 0,
            least_p_value: 1.0,
            pooled: Evidence::default(),
        }
    }

    fn add(&mut self, own: &Observation, baseline: &Observation, is_pooled: bool) {
        let difference = own.less(baseline, self.metric);
        let gap = Gap {
            value: own.value(self.metric),
            baseline: baseline.value(self.metric),
            difference: Estimate::new(difference.estimate, difference.interval),
        };
        let size = difference.estimate.abs();
        self.all_pairs += 1;
        self.sum_of_sizes += size;
        if self.widest.is_none_or(|(widest, _)| size > widest.difference.value.abs()) {
            self.widest = Some((gap, [own.point, baseline.point]));
        }
        if is_pooled {
            self.sum_of_values += gap.value;
            self.sum_of_baselines += gap.baseline;
            self.differences.add(gap.difference);
        }

        let p_value = if own.has_games_of(baseline) {
            // What the same games show at two turn limits is no matter of chance.
            (size > 0.0 && own.point.turns != baseline.point.turns).then_some(0.0)
        } else {
            let evidence = match self.metric {
                Metric::Share(it) => Evidence::of_shares(own.share(it), baseline.share(it)),
                Metric::Mean(_) => Evidence::of_means(own.mean(), baseline.mean()),
            };
            if is_pooled && evidence.variance > 0.0 {
                self.pooled.add(evidence);
            }
            evidence.p_value().or_else(|| p_value_of_constants(own, baseline, size))
        };
        if let Some(p_value) = p_value {
            self.tests += 1;
            self.least_p_value = self.least_p_value.min(p_value);
        }
    }

    /// Pooling finds a small difference that all pairs share, and testing each finds a large one
    /// at a few. Each way gets half of the risk.
    fn p_value(&self) -> Option<f64> {
        let at_some_pair = self.least_p_value * self.tests as f64;
        let p_value = match (self.tests, self.pooled.p_value()) {
            (0, _) => return None,
            (1, _) | (_, None) => at_some_pair,
            (_, Some(pooled)) => 2.0 * pooled.min(at_some_pair),
        };
        Some(p_value.min(1.0))
    }

    fn contrast(&self) -> Option<Contrast> {
        let (widest, widest_at) = self.widest?;
        let pairs = self.differences.count;
        let average = self.differences.estimate().map(|difference| Gap {
            value: self.sum_of_values / pairs as f64,
            baseline: self.sum_of_baselines / pairs as f64,
            difference,
        });
        Some(Contrast {
            metric: self.metric,
            pairs,
            average: average.unwrap_or(widest),
            widest,
            widest_at,
            size: self.sum_of_sizes / self.all_pairs as f64,
            p_value: self.p_value(),
        })
    }
}

/// Two counters that differ and never vary have no t test. This bounds the chance that shuffling
/// their games would part them as cleanly.
fn p_value_of_constants(own: &Observation, baseline: &Observation, size: f64) -> Option<f64> {
    let fewest_runs = own.runs().min(baseline.runs());
    (size > 0.0 && fewest_runs > 1).then(|| libm::exp2(1.0 - fewest_runs as f64))
}

/// A test statistic's parts, which add up over independent pairs: the Mantel-Haenszel test for
/// shares, and Welch's test for means.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// How far the case lies from what equal samples would give.
    excess: f64,
    variance: f64,
    /// The denominator of Satterthwaite's degrees of freedom. The test for shares has none.
    freedom_denominator: Option<f64>,
}

impl Evidence {
    fn of_shares(own: Share, baseline: Share) -> Self {
        let hits = (own.hits + baseline.hits) as f64;
        let trials = own.trials + baseline.trials;
        let share = hits / trials as f64;
        let own_part = own.trials as f64 / trials as f64;
        let hypergeometric = hits * (1.0 - share) * own_part * baseline.trials as f64;
        Self {
            excess: own.hits as f64 - hits * own_part,
            variance: hypergeometric / (trials - 1) as f64,
            freedom_denominator: None,
        }
    }

    fn of_means(own: Mean, baseline: Mean) -> Self {
        let (mut variance, mut denominator) = (0.0, 0.0);
        for sample in [own, baseline] {
            let Some(sd) = sample.sd else { return Self::default() };
            let variance_of_mean = sd * sd / sample.count as f64;
            variance += variance_of_mean;
            denominator += variance_of_mean * variance_of_mean / (sample.count - 1) as f64;
        }
        Self { excess: own.mean - baseline.mean, variance, freedom_denominator: Some(denominator) }
    }

    fn add(&mut self, other: Self) {
        self.excess += other.excess;
        self.variance += other.variance;
        if let Some(denominator) = other.freedom_denominator {
            *self.freedom_denominator.get_or_insert(0.0) += denominator;
        }
    }

    fn p_value(self) -> Option<f64> {
        let standard_error = self.variance.sqrt();
        if standard_error == 0.0 || standard_error.is_nan() {
            return None;
        }
        Some(match self.freedom_denominator {
            Some(denominator) => {
                let degrees_of_freedom = (self.variance.powi(2) / denominator).max(1.0);
                tails(self.excess / standard_error, degrees_of_freedom)
            }
            // Without the correction for continuity, few runs would pass the test too often.
            None => normal_tails((self.excess.abs() - 0.5).max(0.0) / standard_error),
        })
    }
}
