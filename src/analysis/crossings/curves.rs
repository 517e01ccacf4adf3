//! Gathers a summary's rows into curves, in bounded memory.

use std::collections::BTreeMap;

use super::{curve_point, position, sampling_along};
use crate::error::Error;
use crate::model::{Codes, Parameter, Point};
use crate::plan::{Goal, Record};
use crate::stats::{Crossing, CurvePoint, crossing};
use crate::sweep::Summary;

/// About this many points are held at once, unless a single curve has more.
const MOST_HELD: usize = 1 << 20;
/// A curve's key and its two ends take about as much memory as this many of its points.
const SIZE_OF_A_CURVE: usize = 12;

/// The rows of a summary, in order.
pub type Summaries<'a> = Box<dyn Iterator<Item = Result<Summary, Error>> + 'a>;

/// The points of a sweep that differ only in one parameter.
pub struct Curve {
    pub along: Parameter,
    /// The points with the least and the greatest value of that parameter.
    pub first: Point,
    pub last: Point,
    pub points: Vec<CurvePoint>,
}

impl Curve {
    pub fn crossing(&self, target: f64) -> Crossing {
        crossing(&self.points, target, sampling_along(self.along))
    }
}

/// The curves of a goal along a parameter: one for each combination of the others.
pub struct Curves<'a> {
    record: &'a Record,
    along: Parameter,
    goal: Goal,
    most_held: usize,
}

impl<'a> Curves<'a> {
    pub fn new(record: &'a Record, along: Parameter, goal: Goal) -> Self {
        Self { record, along, goal, most_held: MOST_HELD }
    }

    /// Visits the curves in the order of the results. `read` gives the summary from its start. It is
    /// called again whenever the curves that are interleaved there cannot all be held at once.
    pub fn visit<'r>(
        &self,
        read: &dyn Fn() -> Result<Summaries<'r>, Error>,
        visit: &mut dyn FnMut(Curve) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut first_unvisited = self.one_pass(read()?, None, visit)?;
        while first_unvisited.is_some() {
            first_unvisited = self.one_pass(read()?, first_unvisited, visit)?;
        }
        Ok(())
    }

    /// Visits the curves from the key `start` on. Returns the key of the first that it had to put off.
    fn one_pass(
        &self,
        summaries: Summaries,
        start: Option<Codes>,
        visit: &mut dyn FnMut(Curve) -> Result<(), Error>,
    ) -> Result<Option<Codes>, Error> {
        let mut held: BTreeMap<Codes, Curve> = BTreeMap::new();
        let mut size = 0;
        // The curves from this key on are left for a later pass.
        let mut put_off = None;
        for summary in summaries {
            let summary = summary?;
            let point = summary.point;
            let key = self.key(&point);
            if start.is_some_and(|start| key < start) {
                continue;
            }
            let are_held_complete =
                held.keys().next().is_some_and(|earlier| self.is_past(earlier, &key));
            if are_held_complete {
                if put_off.is_some() {
                    break;
                }
                std::mem::take(&mut held).into_values().try_for_each(&mut *visit)?;
                size = 0;
            }
            if put_off.is_some_and(|put_off| key >= put_off) {
                continue;
            }
            let Some(measured) = curve_point(&summary, self.goal, position(self.along, &point))
            else {
                continue;
            };

            let curve = held.entry(key).or_insert_with(|| {
                size += SIZE_OF_A_CURVE;
                Curve { along: self.along, first: point, last: point, points: Vec::new() }
            });
            curve.last = point;
            curve.points.push(measured);
            size += 1;
            while size > self.most_held
                && held.len() > 1
                && let Some((key, curve)) = held.pop_last()
            {
                size -= SIZE_OF_A_CURVE + curve.points.len();
                put_off = Some(key);
            }
        }
        held.into_values().try_for_each(visit)?;
        Ok(put_off)
    }

    /// What the points of one curve share. Along map sizes, that is a density and not its count.
    fn key(&self, point: &Point) -> Codes {
        let mut key = point.codes();
        if self.along == Parameter::MapSize {
            for parameter in self.record.columns().iter() {
                key[parameter] = self.record.level(parameter, point);
            }
        }
        key.with(self.along, 0)
    }

    /// Whether no more rows of an earlier curve can follow a row with this key. Rows are sorted
    /// column by column, so that is so once a column to the left of the curve's own has changed.
    fn is_past(&self, earlier: &Codes, key: &Codes) -> bool {
        let mut to_the_left = Parameter::all().take_while(|&parameter| parameter != self.along);
        to_the_left.any(|parameter| earlier[parameter] != key[parameter])
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::plan::Plan;

    #[test]
    fn curves_that_do_not_fit_at_once_come_out_the_same_in_more_passes() {
        let plan = Plan::builder().zombies(1..=3).victims(1..=4).hunters(1..=5).turns([0, 9]);
        let plan = plan.runs(3).build().unwrap();
        let summaries = plan.summaries();
        for (along, count) in [(Parameter::Zombies, 40), (Parameter::Victims, 30)] {
            let gather = |most_held| {
                let (passes, mut found) = (Cell::new(0), Vec::new());
                let read = || -> Result<Summaries, Error> {
                    passes.set(passes.get() + 1);
                    Ok(Box::new(summaries.iter().cloned().map(Ok)))
                };
                let curves =
                    Curves { most_held, ..Curves::new(plan.record(), along, Goal::HumansWin) };
                let keep = &mut |curve: Curve| {
                    found.push((curve.first, curve.points));
                    Ok(())
                };
                curves.visit(&read, keep).unwrap();
                (found, passes.get())
            };
            let (at_once, passes) = gather(MOST_HELD);
            assert_eq!((at_once.len(), passes), (count, 1));
            for most_held in [1, 50] {
                let (found, passes) = gather(most_held);
                assert!(found == at_once && passes > 5, "{along}: {passes} passes");
            }
        }
    }
}
