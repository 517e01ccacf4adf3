//! Sorts a search's answers into pictures.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::layout::{MOST_COMPARED, MOST_SLICES};
use crate::analysis::thinning::{spaced_items, sprinkled};
use crate::model::{Parameter, Point};
use crate::ordering::Orderable;
use crate::report::dimension::Dimension;
use crate::sweep::threshold::{Threshold, ThresholdResults};

const MOST_TARGETS: usize = 12;

/// The answers that are drawn in one colour. There is one or more.
pub type Group<'a> = Vec<&'a Threshold>;

pub struct Layout<'a> {
    /// What the thresholds are plotted against: one parameter of a grid, or each of a list's.
    pub axes: Vec<Dimension<'a>>,
    /// What is overlaid in one picture, and its levels.
    pub compared: Option<(Dimension<'a>, Vec<u32>)>,
    /// What is left to the selector.
    pub sliced: Vec<Dimension<'a>>,
    /// For each choice of the selector, a group for each compared level.
    pub slices: Vec<Vec<Group<'a>>>,
}

impl<'a> Layout<'a> {
    pub fn of(results: &'a ThresholdResults) -> Self {
        let keys = &results.question.keys;
        let levels_of = |dimension| levels(results.combinations(), dimension);
        // Names have no order to plot along, so only numbers can be axes.
        let (numbers, names): (Vec<Parameter>, Vec<Parameter>) =
            results.swept().into_iter().partition(|parameter| parameter.is_number());
        let mut axes: Vec<Dimension> =
            numbers.into_iter().map(|it| Dimension::new(keys, it)).collect();
        let mut sliced: Vec<Dimension> =
            names.into_iter().map(|it| Dimension::new(keys, it)).collect();
        if !keys.is_listed() {
            // A grid is plotted against the parameter that has the most values.
            axes.order_by_key(|&dimension| levels_of(dimension).len());
            let longest = axes.pop();
            sliced.append(&mut axes);
            axes.extend(longest);
        }
        let has_few_levels =
            |&dimension: &Dimension<'a>| levels_of(dimension).len() <= MOST_COMPARED;
        let compared = sliced.iter().position(has_few_levels).map(|index| sliced.remove(index));

        let slices = slices(results, &sliced, compared);
        Self { axes, compared: compared.map(|it| (it, levels_of(it))), sliced, slices }
    }
}

fn slices<'a>(
    results: &'a ThresholdResults,
    sliced: &[Dimension],
    compared: Option<Dimension>,
) -> Vec<Vec<Group<'a>>> {
    let targets = spaced_items(&results.question.aim.targets, MOST_TARGETS);
    let mut by_levels: BTreeMap<Vec<u32>, BTreeMap<Option<u32>, Group>> = BTreeMap::new();
    for row in results.thresholds.iter().filter(|row| targets.contains(&row.target)) {
        let slice = sliced.iter().map(|dimension| dimension.of(&row.others)).collect();
        let group = compared.map(|dimension| dimension.of(&row.others));
        by_levels.entry(slice).or_default().entry(group).or_default().push(row);
    }
    let all: Vec<_> = by_levels.into_values().collect();
    let kept = sprinkled(all.len(), MOST_SLICES);
    kept.into_iter().map(|index| all[index].values().cloned().collect()).collect()
}

/// A dimension's levels among some points, each once and in order.
pub fn levels(points: impl Iterator<Item = Point>, dimension: Dimension) -> Vec<u32> {
    let levels: BTreeSet<u32> = points.map(|point| dimension.of(&point)).collect();
    levels.into_iter().collect()
}
