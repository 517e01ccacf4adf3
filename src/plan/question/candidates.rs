//! The values that a search may answer with, and which of them fit on a combination's map.

use super::{ThresholdAim, ThresholdQuestion};
use crate::model::{Domain, Label, MILLION, Parameter, Point, Setup};
use crate::plan::{Given, Levels, Plan, PlanError, Settings, Span, ValueSet};

/// A chance with no candidates is tried in steps of 0.01.
const CHANCE_STEP: u64 = MILLION as u64 / 100;

/// The candidates that can be played in one combination, in ascending order.
pub struct Candidates {
    /// The codes of all that were asked for. Those that fit on the map lie together among them.
    all: ValueSet,
    /// How many come before those that fit.
    too_small: u64,
    /// How many fit.
    fitting: u64,
}

impl Candidates {
    pub fn len(&self) -> u64 {
        self.fitting
    }

    /// The code at an index below [`len`](Self::len).
    pub fn get(&self, index: u64) -> u32 {
        self.all.get(self.too_small + index) as u32
    }

    /// The codes of the least and the greatest, unless none fits.
    pub fn ends(&self) -> Option<(u32, u32)> {
        let last = self.fitting.checked_sub(1)?;
        Some((self.get(0), self.get(last)))
    }

    /// How many more were asked for, and do not fit on the map.
    pub fn skipped(&self) -> u64 {
        self.all.len() - self.fitting
    }
}

impl ThresholdQuestion {
    /// The candidates of the top level, as their flag takes them.
    pub fn candidate_list(&self) -> String {
        self.candidate_list_in(Label::NONE)
    }

    /// The candidates of one scenario, in the same form.
    pub fn candidate_list_in(&self, scenario: Label) -> String {
        self.levels_in(scenario).show(self.aim.vary)
    }

    fn levels_in(&self, scenario: Label) -> Levels {
        let keys = &self.keys;
        let vary = self.aim.vary;
        let top_level = keys.parameters.get(&vary).and_then(|source| source.levels());
        let levels = keys.levels_in(scenario, vary).or(top_level);
        levels.cloned().unwrap_or_else(|| self.candidates.clone().into())
    }

    /// The candidates on a combination's map. Its own value of the varied parameter does not count.
    pub fn candidates_for(&self, others: Point) -> Candidates {
        let vary = self.aim.vary;
        let levels = self.levels_in(others.setup.scenario);
        let all = if levels.is_density {
            let counts = levels.on_map(others.setup.open_cells()).into_iter().map(u64::from);
            ValueSet::of(counts).unwrap_or(levels.set)
        } else {
            levels.set
        };
        let count_below = |limit: u64| {
            if all.max() < limit {
                return all.len();
            }
            all.iter().take_while(|&code| code < limit).count() as u64
        };
        let too_small = count_below(others.setup.least(vary).into());
        let not_too_large =
            greatest_code(vary, &others.setup).map_or(0, |most| count_below(most + 1));
        Candidates { too_small, fitting: not_too_large.saturating_sub(too_small), all }
    }

    /// The combination with the varied parameter at a code, if that fits on the map.
    pub fn at(&self, others: Point, code: u32) -> Option<Point> {
        Point::from_codes(&others.codes().with(self.aim.vary, code)).ok()
    }

    /// The point that stands for a combination, unless no candidate fits there.
    pub fn at_least_candidate(&self, others: Point) -> Option<Point> {
        let (least, _) = self.candidates_for(others).ends()?;
        self.at(others, least)
    }

    /// Whether a combination's map has no cell left for one more of what is varied, at this code.
    pub fn fills_the_map(&self, others: Point, code: u32) -> bool {
        self.aim.vary.domain() == Domain::Cells && others.setup.most(self.aim.vary) == Some(code)
    }
}

/// The greatest code that the varied parameter can have beside the others, if any fits.
fn greatest_code(vary: Parameter, setup: &Setup) -> Option<u64> {
    match vary.domain() {
        Domain::Cells => setup.most(vary).map(u64::from),
        domain => Some(u64::from(*domain.range().end())),
    }
}

/// A count runs over all that fits on some map, and a chance from 0 to 1.
pub fn default_candidates(
    aim: &ThresholdAim,
    plan: &Plan,
    settings: &Settings,
) -> Result<Given<Levels>, PlanError> {
    let mut in_scenarios = settings.scenarios.iter().filter_map(|it| it.levels.get(&aim.vary));
    if aim.vary == Parameter::Turns
        && let Some(limits) = in_scenarios.next()
    {
        // Every scenario has turn limits of its own, so these are never played.
        return Ok(limits.clone());
    }
    let from = aim.lowest_code();
    let greatest = plan.points().filter_map(|point| greatest_code(aim.vary, &point.setup)).max();
    let to = greatest.unwrap_or(from).max(from);
    let step = if aim.vary.domain() == Domain::Chance { CHANCE_STEP } else { 1 };
    let codes = ValueSet::new(vec![Span { from, to, step }]).map_err(PlanError::new)?;
    Ok(Levels::from(codes).into())
}
