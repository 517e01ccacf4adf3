//! What a sweep's slices and cases are called, and what holds in all of them.

use crate::analysis::axis::{Axis, naming};
use crate::analysis::finding::{Change, Finding};
use crate::analysis::layout::Layout;
use crate::analysis::sweep::Analysis;
use crate::model::{Parameter, Point};
use crate::report::dimension::{Dimension, labels};
use crate::report::wording::{counted, grouped};

/// The dimensions that set a point's slice apart. Where assumptions are changed one at a time,
/// those at their defaults go without saying.
pub fn slice_dimensions<'a>(layout: &Layout<'a>, point: &Point) -> Vec<Dimension<'a>> {
    let goes_without_saying = |axis: &&Axis| {
        layout.changes_one_at_a_time()
            && axis.dimension.is_assumption()
            && axis.dimension.default() == Some(axis.of(point))
    };
    naming(layout.sliced.iter().filter(|axis| !goes_without_saying(axis)))
}

/// The name of a point's slice in the selector.
pub fn of_slice(layout: &Layout, point: &Point) -> String {
    let named = slice_dimensions(layout, point);
    let label = labels(named.iter().copied(), point);
    if !layout.changes_one_at_a_time() || named.iter().any(|it| it.is_assumption()) {
        return label;
    }
    let comma = if label.is_empty() { "" } else { ", " };
    format!("{label}{comma}the default assumptions")
}

/// The dimensions that name the baseline among the groups of its slice.
pub fn baseline_dimensions<'a>(layout: &Layout<'a>) -> Vec<Dimension<'a>> {
    match &layout.compared {
        Some(axis) if axis.dimension.is_label() => vec![axis.dimension],
        compared => naming(compared),
    }
}

/// The baseline's name in a legend. There is none if nothing is compared.
pub fn of_baseline(layout: &Layout, finding: &Finding) -> Option<String> {
    match &layout.compared {
        Some(_) => Some(labels(baseline_dimensions(layout), &finding.baseline.point)),
        None if finding.changes.is_empty() => None,
        None => {
            let mut departures = slice_dimensions(layout, &finding.baseline.point);
            departures.retain(|dimension| dimension.is_assumption());
            match labels(departures, &finding.baseline.point) {
                none if none.is_empty() => Some("no change".to_owned()),
                some => Some(format!("no change ({some})")),
            }
        }
    }
}

pub fn of_change(change: &Change) -> String {
    labels(change.naming.iter().copied(), &change.case.point)
}

/// What holds at every point: the fixed parameters, those that vary unseen, and the games.
pub fn conditions(analysis: &Analysis) -> Vec<String> {
    let layout = &analysis.layout;
    let first = analysis.slices[0].baseline().point();
    let mut conditions = Vec::new();
    for Axis { dimension, levels, .. } in &layout.fixed {
        let played = dimension.played(&first);
        // One density can round to counts that are different shares of their maps.
        let is_exact = analysis.observations().all(|it| dimension.played(&it.point) == played);
        conditions.push(match is_exact {
            true if dimension.is_label() => dimension.phrase(played),
            true => dimension.label(played),
            false => format!("{} before rounding", dimension.label(levels[0])),
        });
    }
    for follower in layout.axes.iter().flat_map(|axis| &axis.followers) {
        conditions.push(format!("varying {}", follower.plural()));
    }
    if layout.varied().chain(&layout.fixed).any(|axis| axis.dimension == Dimension::People) {
        let is_shown = |it| layout.varied().chain(&layout.fixed).any(|axis| axis.dimension.is(it));
        let tied = Parameter::POPULATIONS.into_iter().filter(|&it| !is_shown(it));
        conditions.extend(tied.map(|it| format!("varying {}", Dimension::Of(it).plural())));
    }

    let runs = || analysis.observations().map(|observation| observation.runs());
    let [fewest, most] = [runs().min(), runs().max()].map(Option::unwrap_or_default);
    let from = if fewest < most { format!("{} to ", grouped(fewest)) } else { String::new() };
    conditions.push(format!("{from}{} a point", counted(most, "game")));
    conditions
}
