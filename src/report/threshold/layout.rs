//! Sorts a search's rows into pictures.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::Point;
use crate::report::dimension::Dimension;
use crate::report::page::figures::{MOST_COMPARED, MOST_SLICES};
use crate::report::thinning::{spaced_items, sprinkled};
use crate::sweep::threshold::{Threshold, ThresholdResults};

const MOST_TARGETS: usize = 12;

pub struct Layout<'a> {
    /// What the thresholds are plotted against: one parameter of a grid, or each of a list's.
    pub axes: Vec<Dimension<'a>>,
    /// What is overlaid, and its levels.
    pub compared: Option<(Dimension<'a>, Vec<u32>)>,
    /// What is left to the selector.
    pub sliced: Vec<Dimension<'a>>,
    /// For each choice of the selector, the rows of each compared level, none empty.
    pub slices: Vec<Vec<Vec<&'a Threshold>>>,
}

impl<'a> Layout<'a> {
    pub fn of(results: &'a ThresholdResults) -> Self {
        let (question, rows) = (&results.question, &results.thresholds);
        let levels = |other| levels(results.combinations(), other);
        let swept = results.swept().into_iter();
        let mut rest = Vec::from_iter(swept.map(|other| Dimension::new(&question.keys, other)));
        // Names have no order to plot along.
        let mut axes: Vec<_> = rest.extract_if(.., |other| other.names().is_empty()).collect();
        if !question.keys.is_listed() {
            axes.sort_by_key(|&other| levels(other).len());
            rest.extend(axes.drain(..axes.len().saturating_sub(1)));
        }
        let few = rest.iter().position(|&other| levels(other).len() <= MOST_COMPARED);
        let compared = few.map(|index| rest.remove(index));

        let targets = spaced_items(&question.aim.targets, MOST_TARGETS);
        let mut slices: BTreeMap<Vec<u32>, BTreeMap<Option<u32>, Vec<_>>> = BTreeMap::new();
        for row in rows.iter().filter(|row| targets.contains(&row.target)) {
            let slice = slices.entry(rest.iter().map(|other| other.of(&row.others)).collect());
            let group = compared.map(|other| other.of(&row.others));
            slice.or_default().entry(group).or_default().push(row);
        }
        let slices: Vec<_> = slices.into_values().collect();
        let kept = sprinkled(slices.len(), MOST_SLICES).into_iter();
        Self {
            axes,
            compared: compared.map(|other| (other, levels(other))),
            sliced: rest,
            slices: kept.map(|index| slices[index].values().cloned().collect()).collect(),
        }
    }
}

/// A dimension's levels among some points, each once and in order.
pub fn levels(points: impl Iterator<Item = Point>, dimension: Dimension) -> Vec<u32> {
    BTreeSet::from_iter(points.map(|point| dimension.of(&point))).into_iter().collect()
}
