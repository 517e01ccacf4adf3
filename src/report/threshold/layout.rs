//! Sorts a search's rows into pictures.

use std::collections::BTreeMap;

use super::values;
use crate::model::Parameter;
use crate::report::dimension::spaced;
use crate::report::page::{MOST_COMPARED, MOST_SLICES};
use crate::sweep::threshold::{Threshold, ThresholdResults};

const MOST_TARGETS: usize = 12;

pub struct Layout<'a> {
    /// What the thresholds are plotted against: one parameter of a grid, or each of a list's.
    pub axes: Vec<Parameter>,
    /// What is overlaid, and its values.
    pub compared: Option<(Parameter, Vec<u32>)>,
    /// What is left to the selector.
    pub sliced: Vec<Parameter>,
    /// For each choice of the selector, the rows of each compared value, none empty.
    pub slices: Vec<Vec<Vec<&'a Threshold>>>,
}

impl<'a> Layout<'a> {
    pub fn of(findings: &'a ThresholdResults) -> Self {
        let (question, rows) = (&findings.question, &findings.thresholds);
        let values = |other| values(rows.iter().map(|row| &row.others), other);
        let mut rest = findings.swept();
        // Rule sets have no order to plot along.
        let mut axes: Vec<_> = rest.extract_if(.., |other| *other != Parameter::Rules).collect();
        if !question.keys.is_listed() {
            axes.sort_by_key(|&other| values(other).len());
            rest.extend(axes.drain(..axes.len().saturating_sub(1)));
        }
        let few = rest.iter().position(|&other| values(other).len() <= MOST_COMPARED);
        let compared = few.map(|place| rest.remove(place));

        let all = &question.aim.targets;
        let targets: Vec<_> = spaced(all.len(), MOST_TARGETS).map(|place| all[place]).collect();
        let mut slices: BTreeMap<Vec<u32>, BTreeMap<Option<u32>, Vec<_>>> = BTreeMap::new();
        for row in rows.iter().filter(|row| targets.contains(&row.target)) {
            let slice = slices.entry(rest.iter().map(|&other| row.others.get(other)).collect());
            let group = compared.map(|other| row.others.get(other));
            slice.or_default().entry(group).or_default().push(row);
        }
        let slices: Vec<_> = slices.into_values().collect();
        let kept = spaced(slices.len(), MOST_SLICES);
        Self {
            axes,
            compared: compared.map(|other| (other, values(other))),
            sliced: rest,
            slices: kept.map(|place| slices[place].values().cloned().collect()).collect(),
        }
    }
}
