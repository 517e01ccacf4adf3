//! Splits the variance of a figure over a full grid, with equally many runs in every cell, into
//! plain sums of squares. Cells are taken one at a time.

/// Means come with ten digits, so a smaller part of their spread than this is only rounding.
const ROUNDING: f64 = 1e-12;

/// The parts of a variance, which add up to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Shares {
    /// For each factor, the part that it explains alone: its first-order Sobol index.
    pub alone: Vec<f64>,
    pub interactions: f64,
    /// The part that lies within the cells.
    pub chance: f64,
}

#[derive(Clone, Debug)]
pub struct Squares {
    cells: u64,
    /// The first cell's mean. The others are taken from it, so that no digits cancel.
    origin: Option<f64>,
    /// The mean of the cells' means, and the sum of their squared distances to it (Welford).
    mean: f64,
    between: f64,
    within: f64,
    /// For each level of each factor, the sum of its cells' means.
    sums: Vec<Vec<f64>>,
}

impl Squares {
    /// Takes the number of levels of each factor.
    pub fn new(levels: impl IntoIterator<Item = usize>) -> Self {
        let sums = levels.into_iter().map(|count| vec![0.0; count]).collect();
        Self { cells: 0, origin: None, mean: 0.0, between: 0.0, within: 0.0, sums }
    }

    /// Adds the cell at these levels, given its runs' mean and their mean squared distance to it.
    pub fn add(&mut self, levels: &[usize], mean: f64, variance: f64) {
        let mean = mean - *self.origin.get_or_insert(mean);
        self.cells += 1;
        let distance = mean - self.mean;
        self.mean += distance / self.cells as f64;
        self.between += distance * (mean - self.mean);
        self.within += variance;
        self.sums.iter_mut().zip(levels).for_each(|(sums, &level)| sums[level] += mean);
    }

    /// The shares once every cell has been added, unless the figure never varies.
    pub fn shares(&self) -> Option<Shares> {
        let total = Some(self.between + self.within).filter(|&total| total > 0.0)?;
        let share = |squares| if squares > ROUNDING * self.between { squares / total } else { 0.0 };
        let of_factor = |sums: &Vec<f64>| {
            let cells = self.cells as f64 / sums.len() as f64;
            let distances = sums.iter().map(|sum| sum / cells - self.mean);
            cells * distances.map(|distance| distance * distance).sum::<f64>()
        };
        let alone: Vec<f64> = self.sums.iter().map(of_factor).collect();
        let interactions = match alone.len() {
            1 => 0.0,
            _ => share(self.between - alone.iter().sum::<f64>()),
        };
        let alone = alone.into_iter().map(share).collect();
        Some(Shares { alone, interactions, chance: self.within / total })
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    /// The shares of a function on the midpoints of a cube from -1 to 1, `side` cells a side.
    fn shares_of(side: usize, variance: f64, function: impl Fn([f64; 3]) -> f64) -> Option<Shares> {
        let mut squares = Squares::new([side; 3]);
        for cell in 0..side.pow(3) {
            let levels = [cell / side / side, cell / side % side, cell % side];
            let place = levels.map(|level| (2 * level + 1) as f64 / side as f64 - 1.0);
            squares.add(&levels, function(place), variance);
        }
        squares.shares()
    }

    #[track_caller]
    fn assert_near(shares: Option<Shares>, expected: [f64; 5], tolerance: f64) {
        let Shares { alone, interactions, chance } = shares.unwrap();
        let found = [alone, vec![interactions, chance]].concat();
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance), "{found:?}");
    }

    #[test]
    fn the_ishigami_function_has_its_analytic_indices() {
        let (a, b) = (7.0, 0.1);
        let shares = shares_of(100, 0.0, |place| {
            let [x, y, z] = place.map(|value| PI * value);
            x.sin() + a * y.sin().powi(2) + b * z.powi(4) * x.sin()
        });
        let of_x = (1.0 + b * PI.powi(4) / 5.0).powi(2) / 2.0;
        let (of_y, of_xz) = (a * a / 8.0, b * b * PI.powi(8) * 8.0 / 225.0);
        let expected = [of_x, of_y, 0.0, of_xz, 0.0].map(|part| part / (of_x + of_y + of_xz));
        // The grid only approximates the integrals.
        assert_near(shares, expected, 5e-4);
    }

    #[test]
    fn shares_are_exact_even_far_from_zero() {
        // Each factor is ±1/2, so the three terms have variances 1, 4 and 9.
        let shares = shares_of(2, 6.0, |[x, y, z]| 1e9 + 2.0 * x + 4.0 * y + 12.0 * y * z);
        assert_near(shares, [0.05, 0.2, 0.0, 0.45, 0.3], 1e-15);
    }

    #[test]
    fn rounding_is_not_taken_for_an_effect() {
        let shares = shares_of(7, 0.0, |[x, y, _]| x / 3.0 + y.exp()).unwrap();
        assert_eq!((shares.alone[2], shares.interactions), (0.0, 0.0));
    }

    #[test]
    fn a_constant_has_no_shares() {
        assert_eq!(shares_of(3, 0.0, |_| 0.1), None);
    }
}
