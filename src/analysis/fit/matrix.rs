//! The little linear algebra that a covariance matrix of the metrics needs.

use std::array::from_fn;

use super::sample::METRICS;

pub type Vector = [f64; METRICS];

/// A symmetric matrix with a row and a column for each metric.
#[derive(Clone)]
pub struct Matrix([Vector; METRICS]);

impl Matrix {
    pub const ZERO: Self = Self([[0.0; METRICS]; METRICS]);

    pub fn diagonal(&self, index: usize) -> f64 {
        self.0[index][index]
    }

    /// Adds the product of a vector with its own transpose, times a weight.
    pub fn add_square(&mut self, vector: &Vector, weight: f64) {
        for (row, factor) in self.0.iter_mut().zip(vector) {
            for (entry, other) in row.iter_mut().zip(vector) {
                *entry += weight * factor * other;
            }
        }
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self(from_fn(|row| from_fn(|column| self.0[row][column] + other.0[row][column])))
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self(self.0.map(|row| row.map(|entry| entry * factor)))
    }

    /// Adds a little to every variance, as in ridge regression. That makes a covariance matrix
    /// invertible even where one counter is the sum of others, or never varies.
    pub fn with_ridge(mut self, ridge: f64) -> Self {
        /// Beside a huge variance, the ridge alone would be lost in rounding errors.
        const ROUNDING: f64 = 1e-9;
        for index in 0..METRICS {
            self.0[index][index] += ridge + ROUNDING * self.0[index][index];
        }
        self
    }

    /// By Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix.
    pub fn inverse(&self) -> Self {
        let mut rows = self.0;
        for step in 0..METRICS {
            let pivot = std::mem::replace(&mut rows[step][step], 1.0);
            let pivot_row = rows[step].map(|entry| entry / pivot);
            for row in &mut rows {
                let factor = std::mem::take(&mut row[step]);
                for (entry, from_pivot_row) in row.iter_mut().zip(pivot_row) {
                    *entry -= factor * from_pivot_row;
                }
            }
            rows[step] = pivot_row;
        }
        Self(rows)
    }

    /// The vector's transpose, times this matrix, times the vector.
    pub fn quadratic_form(&self, vector: &Vector) -> f64 {
        self.0.iter().zip(vector).map(|(row, factor)| factor * dot(row, vector)).sum()
    }

    pub fn trace_of_product(&self, other: &Self) -> f64 {
        self.0.iter().zip(&other.0).map(|(row, other_row)| dot(row, other_row)).sum()
    }
}

fn dot(left: &Vector, right: &Vector) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
