//! The rising curve that fits some points best: their isotonic regression.

use super::curve::WeightedPoint;

/// At most this share of the curves that truly rise are taken for ones that do not.
const RISK: f64 = 0.05;

/// Neighbouring points that the fit gives one value, which is their weighted mean.
#[derive(Clone, Copy)]
pub struct Pool {
    pub mean: f64,
    pub weight: f64,
    pub points: usize,
}

/// Pools each point that is lower than the one before with it, until the means never fall. This is
/// the pool-adjacent-violators algorithm.
pub fn pooled(points: &[WeightedPoint]) -> Vec<Pool> {
    let mut pools: Vec<Pool> = Vec::new();
    for point in points {
        let mut pool = Pool { mean: point.mean, weight: point.weight, points: 1 };
        while let Some(higher) = pools.pop_if(|before| before.mean > pool.mean) {
            let weight = higher.weight + pool.weight;
            let mean = (higher.mean * higher.weight + pool.mean * pool.weight) / weight;
            pool = Pool { mean, weight, points: higher.points + pool.points };
        }
        pools.push(pool);
    }
    pools
}

/// The fitted value of each point of some pools.
pub fn fitted_means(pools: &[Pool]) -> impl Iterator<Item = f64> {
    pools.iter().flat_map(|pool| std::iter::repeat_n(pool.mean, pool.points))
}

pub struct MonotoneFit {
    pub points: Vec<WeightedPoint>,
    /// The fitted value at each point.
    pub means: Vec<f64>,
}

impl MonotoneFit {
    pub fn new(points: Vec<WeightedPoint>) -> Self {
        let means = fitted_means(&pooled(&points)).collect();
        Self { points, means }
    }

    /// How far the points are from the fit: twice the logarithm of a ratio of likelihoods.
    pub fn deviance(&self) -> f64 {
        let pairs = self.points.iter().zip(&self.means);
        pairs.map(|(point, &fitted)| deviance(point.mean, fitted, point.weight)).sum()
    }

    /// Whether chance can explain how far the points are from the fit. They are judged alone, then
    /// in twos, in fours and so on, since a broad hump may hide in the noise of single points.
    pub fn explains_its_points(&self) -> bool {
        // By Chernoff's bound, a stretch passes this limit on a given side with a chance of at most
        // `RISK / stretches`. There are about twice as many stretches as points.
        let stretches = 2.0 * self.points.len() as f64;
        let limit = 2.0 * libm::log(stretches / RISK);
        let is_near_fit = |(points, means): (&[WeightedPoint], &[f64])| {
            let (mut weight, mut measured, mut fitted) = (0.0, 0.0, 0.0);
            for (point, mean) in points.iter().zip(means) {
                weight += point.weight;
                measured += point.weight * point.mean;
                fitted += point.weight * mean;
            }
            deviance(measured / weight, fitted / weight, weight) <= limit
        };
        let mut lengths = (0..=self.points.len().ilog2()).map(|doublings| 1 << doublings);
        lengths.all(|length| {
            self.points.chunks(length).zip(self.means.chunks(length)).all(is_near_fit)
        })
    }

    /// Where the straight lines between the fitted values meet a target, if they start below it
    /// and reach it. If they run along the target for a while, it is the middle of that stretch.
    pub fn position_of(&self, target: f64) -> Option<f64> {
        let reaching = self.means.partition_point(|&mean| mean < target);
        let past = self.means.partition_point(|&mean| mean <= target);
        if reaching == 0 || reaching == self.means.len() {
            return None;
        }
        let position = |index: usize| self.points[index].position;
        if past > reaching {
            return Some(f64::midpoint(position(reaching), position(past - 1)));
        }
        let (below, above) = (self.means[reaching - 1], self.means[reaching]);
        let part = (target - below) / (above - below);
        Some(position(reaching - 1) + part * (position(reaching) - position(reaching - 1)))
    }
}

/// The binomial deviance of a measured mean from a fitted one.
fn deviance(measured: f64, fitted: f64, weight: f64) -> f64 {
    let term = |measured: f64, fitted: f64| {
        if measured <= 0.0 || measured == fitted {
            return 0.0;
        }
        // libm gives the same bits on every platform, so a crossing has the same digits.
        measured * libm::log(measured / fitted)
    };
    2.0 * weight * (term(measured, fitted) + term(1.0 - measured, 1.0 - fitted))
}
