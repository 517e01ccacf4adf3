//! Sorts the rows of a sweep into the slices and groups of its layout, as they go by.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::axis::{Axis, naming};
use super::dimension::levels_at;
use super::layout::{Focus, Layout, MOST_ALONG, Shape};
use super::observation::Observation;
use super::thinning::sprinkled;
use crate::error::Error;
use crate::model::{Outcome, Parameter, Point};
use crate::ordering::Orderable;
use crate::plan::{Metric, Plan};
use crate::sweep::Summary;

/// A finding uses every row of its slice, unless all the slices together have more than this.
/// That keeps the memory to some tens of megabytes.
const MOST_OBSERVED: usize = 200_000;

/// What is known of a sweep: all that its findings need, and the rows that its pictures show.
pub struct Analysis<'a> {
    /// Its axes have the levels that the pictures show.
    pub layout: Layout<'a>,
    pub metric: Metric,
    /// There is at least one.
    pub slices: Vec<Slice>,
    /// The rows that the pictures show.
    pub pictured: Vec<Summary>,
    /// The index that each of those has among all the rows.
    pub row_numbers: Vec<usize>,
    /// Whether some slice has rows that its finding does not use.
    pub is_thinned: bool,
}

/// What one choice of the selector shows.
pub struct Slice {
    /// The baseline comes first, and the others follow in the order of their levels.
    pub groups: Vec<Group>,
}

/// The points of one curve, map, bar or cloud. A curve's are in the order of its axis.
#[derive(Default)]
pub struct Group {
    /// There is at least one.
    pub observations: Vec<Observation>,
    /// Indices into [`Analysis::pictured`]. There is at least one.
    pub pictured: Vec<usize>,
}

impl Group {
    /// One of its points, for the levels that all of them share.
    pub fn point(&self) -> Point {
        self.observations[0].point
    }
}

impl Slice {
    pub fn baseline(&self) -> &Group {
        &self.groups[0]
    }

    fn observations(&self) -> impl Iterator<Item = &Observation> {
        self.groups.iter().flat_map(|group| &group.observations)
    }
}

/// A group that is still being read, with a row to show if thinning leaves it no other.
struct OpenGroup {
    group: Group,
    spare_row: Option<(usize, Box<Summary>)>,
}

impl<'a> Analysis<'a> {
    /// Reads a plan's summaries, in its order. If there are none, there is no analysis.
    pub fn read(
        plan: &'a Plan,
        metric: Metric,
        focus: Focus<'a>,
        rows: &mut dyn Iterator<Item = Result<Summary, Error>>,
    ) -> Result<Option<Self>, Error> {
        if plan.point_count() == 0 {
            return Ok(None);
        }
        let whole = Layout::of(plan, focus);
        let mut observed = Picker::new(&whole, MOST_OBSERVED, usize::MAX);
        let mut pictured = Picker::new(&whole, whole.shape.most_points(), MOST_ALONG);
        let (slice_key, group_key) = (naming(&whole.sliced), naming(&whole.compared));
        let mut analysis = Self {
            layout: pictured.layout.clone(),
            metric,
            slices: Vec::new(),
            pictured: Vec::new(),
            row_numbers: Vec::new(),
            is_thinned: false,
        };

        let mut slices: BTreeMap<Vec<u32>, BTreeMap<Vec<u32>, OpenGroup>> = BTreeMap::new();
        for (number, row) in rows.enumerate() {
            let row = row?;
            if !whole.shows(&row.point) {
                continue;
            }
            let is_observed = observed.picks(&row.point);
            let is_pictured = pictured.picks(&row.point);
            if !is_observed && !is_pictured {
                analysis.is_thinned = true;
                continue;
            }
            let groups = slices.entry(levels_at(&slice_key, &row.point)).or_default();
            let is_full = groups.len() > whole.shape.most_points();
            let key = levels_at(&group_key, &row.point);
            if is_full && !groups.contains_key(&key) {
                analysis.is_thinned = true;
                continue;
            }
            let open = groups
                .entry(key)
                .or_insert_with(|| OpenGroup { group: Group::default(), spare_row: None });
            open.group.observations.push(Observation::of(&row, metric));
            if is_pictured {
                open.spare_row = None;
                analysis.add_pictured(&mut open.group, number, row);
            } else if open.group.observations.len() == 1 {
                open.spare_row = Some((number, Box::new(row)));
            }
        }
        for groups in slices.into_values() {
            analysis.add_slice(groups.into_values().collect());
        }
        Ok((!analysis.slices.is_empty()).then_some(analysis))
    }

    fn add_pictured(&mut self, group: &mut Group, number: usize, row: Summary) {
        group.pictured.push(self.pictured.len());
        self.pictured.push(row);
        self.row_numbers.push(number);
    }

    fn add_slice(&mut self, open_groups: Vec<OpenGroup>) {
        let mut groups = Vec::new();
        for OpenGroup { mut group, spare_row } in open_groups {
            if let Some((number, row)) = spare_row {
                self.add_pictured(&mut group, number, *row);
            }
            // The rows may come in falling order, if `population` ties this axis to another.
            if let [along] = &self.layout.axes[..] {
                let level = |point| along.dimension.played(point);
                group.pictured.order_by_key(|&index| level(&self.pictured[index].point));
                group.observations.order_by_key(|it| along.dimension.played(&it.point));
            }
            groups.push(group);
        }
        if let Some(compared) = &self.layout.compared {
            let baseline = compared.baseline();
            // The sort is stable, so it only moves the baseline to the front.
            groups.order_by_key(|group| compared.of(&group.point()) != baseline);
        }
        self.slices.push(Slice { groups });
    }

    /// The index of the slice that a report opens on. In order of weight, it should have:
    ///
    /// 1. the baseline of what is compared;
    /// 2. the most scenarios or maps;
    /// 3. the default assumptions and the last turn limit;
    /// 4. the most points on its rarer side, whether the humans win there or lose.
    pub fn opening(&self) -> usize {
        let has_baseline = |axis: &&Axis| {
            let dimension = axis.dimension;
            dimension.is_assumption() || dimension.is_label() || dimension.is(Parameter::Turns)
        };
        let rank = |slice: &Slice| {
            let point = slice.baseline().point();
            let is_off = |axis: &&Axis| axis.of(&point) != axis.baseline();
            let lacks_its_baseline = self.layout.compared.iter().any(|axis| is_off(&axis));
            let departures = self.layout.sliced.iter().filter(has_baseline).filter(is_off).count();
            let wins = |it: &&Observation| it.value(Metric::Share(Outcome::HumansWin)) >= 0.5;
            let won = slice.observations().filter(wins).count();
            let lost = slice.observations().count() - won;
            let has_scenarios = self.layout.compared.iter().any(|it| it.dimension.is_label());
            let scenarios = if has_scenarios { slice.groups.len() } else { 0 };
            (lacks_its_baseline, Reverse(scenarios), departures, Reverse(won.min(lost)))
        };
        (0..self.slices.len()).min_by_key(|&index| rank(&self.slices[index])).unwrap_or(0)
    }

    /// Every point that some finding uses.
    pub fn observations(&self) -> impl Iterator<Item = &Observation> {
        self.slices.iter().flat_map(Slice::observations)
    }
}

/// Picks about so many of the points that a layout shows, as they go by.
struct Picker<'a> {
    layout: Layout<'a>,
    /// The indices of a scatter's points that are still to be picked, the next one last.
    scattered: Option<Vec<usize>>,
    seen: usize,
    /// Scenarios can have more groups than their axes tell, so there is a hard limit too.
    left: usize,
}

impl<'a> Picker<'a> {
    fn new(whole: &Layout<'a>, most_points: usize, most_along: usize) -> Self {
        let scattered = (whole.shape == Shape::Scatter).then(|| {
            let count = whole.plan.points().filter(|point| whole.shows(point)).count();
            sprinkled(count, most_points).into_iter().rev().collect()
        });
        let layout = whole.thinned(most_points, most_along);
        Self { layout, scattered, seen: 0, left: 2 * most_points }
    }

    fn picks(&mut self, point: &Point) -> bool {
        let is_wanted = match &mut self.scattered {
            Some(indices) => indices.pop_if(|next| *next == self.seen).is_some(),
            None => self.layout.axes.iter().all(|axis| axis.keeps(point)),
        };
        self.seen += 1;
        if is_wanted && self.left > 0 {
            self.left -= 1;
            return true;
        }
        false
    }
}
