//! The sentences on how the other cases differ from the baseline, or fail to.

use super::{Writer, position};
use crate::analysis::contrast::{Contrast, Gap};
use crate::analysis::finding::{Case, Change, HALF};
use crate::analysis::layout::Shape;
use crate::report::dimension::phrases;
use crate::report::metric::{self, clause, doubt_clauses, gap_clauses};
use crate::report::wording::decimal;

impl Writer<'_> {
    /// What a change comes to, and how far that is from the baseline.
    pub(super) fn change(&self, change: &Change) -> Vec<String> {
        let [case, baseline] =
            [change.case.point, self.finding.baseline.point].map(|it| phrases(&change.naming, &it));
        let Some(contrast) = change.clearest else {
            // Curves with no point in common can differ only in their crossings.
            let along = self.layout.axes[0].dimension;
            let tips = |(phrase, case): (String, &Case)| {
                Some(format!("{phrase}, {}", self.tipping_point(along, case.tipping_point()?)))
            };
            let cases = [(case, &change.case), (baseline, &self.finding.baseline)];
            return cases.into_iter().filter_map(tips).collect();
        };
        let (gap, place) = self.gap(&contrast);
        gap_clauses(contrast.metric, gap, [&case, &baseline], &place).to_vec()
    }

    /// The gap that stands for a contrast, and where it was measured.
    fn gap(&self, contrast: &Contrast) -> (Gap, String) {
        match contrast.pairs > 1 && contrast.is_one_way() {
            true => (contrast.average, metric::averaged_over(contrast.metric, contrast.pairs)),
            false => (contrast.widest, self.place(&contrast.widest_at[0])),
        }
    }

    /// What a change does to the tipping point, which is called `subject`. `how` ranks it among the
    /// other changes.
    fn moved_curve(&self, subject: &str, change: &Change, how: Option<&str>) -> String {
        let (along, case) = (self.layout.axes[0].dimension, &change.case);
        let phrase = phrases(&change.naming, &case.point);
        if change.moved_crossing().is_some()
            && let Some(at) = case.tipping_point()
        {
            return match how {
                Some(how) => format!("{subject} moves {how} {phrase}, to {}", position(along, at)),
                None => format!("{phrase}, {subject} moves to {}", position(along, at)),
            };
        }
        let [lowest, highest] = [case.lowest, case.highest].map(|it| it.value(self.metric));
        let amount = if highest == 0.0 {
            "none".to_owned()
        } else if lowest == 1.0 {
            "all".to_owned()
        } else if f64::midpoint(lowest, highest) < HALF {
            format!("at most {}", metric::value(self.metric, highest))
        } else {
            format!("at least {}", metric::value(self.metric, lowest))
        };
        let fact = clause(self.metric, &amount);
        match how {
            Some(how) => format!("{subject} moves {how} {phrase}, out of the range: {fact}"),
            None => format!("{phrase}, {subject} moves out of the range: {fact}"),
        }
    }

    /// The sentences on the curves, after that on the baseline's tipping point.
    pub(super) fn moved_curves(&self, largest: &Change) -> Vec<String> {
        let changes = &self.finding.changes;
        let rank = (changes.len() > 1).then_some("most");
        let first = self.moved_curve("that tipping point", largest, rank);
        let opposite = || {
            let change = self.finding.opposite_change()?;
            Some(self.moved_curve("it", change, Some("furthest the other way")))
        };
        let the_only_other = || {
            let other = changes.iter().find(|change| change.case.group != largest.case.group)?;
            (changes.len() == 2 && other.moves_the_curve())
                .then(|| self.moved_curve("it", other, None))
        };
        let second = self
            .steepening()
            .or_else(opposite)
            .or_else(the_only_other)
            .or_else(|| self.other_changes());
        [first].into_iter().chain(second).collect()
    }

    fn steepening(&self) -> Option<String> {
        let steepening = self.finding.steepening?;
        let unit = self.layout.axes[0].dimension.unit();
        let how = if steepening.width < steepening.baseline_width { "steeper" } else { "flatter" };
        let [own, baseline] = [steepening.width, steepening.baseline_width].map(decimal);
        Some(format!(
            "the curve is {how} there: from a quarter to three quarters of the games takes a step \
             of {own}{unit}, not {baseline}{unit}"
        ))
    }

    /// How many of the changes beside the largest differ too.
    pub(super) fn other_changes(&self) -> Option<String> {
        let changes = &self.finding.changes;
        let was_tested = |change: &&Change| {
            change.differs || (change.contrasts.leading().is_some() && !change.is_same_games)
        };
        // Both counts leave out the largest change.
        let others = changes.iter().filter(was_tested).count() as u64 - 1;
        let differing = changes.iter().filter(|change| change.differs).count() as u64 - 1;
        let all =
            if others == 1 { "other case".to_owned() } else { format!("other {others} cases") };
        match (others, differing) {
            (0, _) => None,
            (_, 0) => Some(format!("the runs cannot tell the {all} from the baseline")),
            (1, _) => Some(format!("the {all} differs from the baseline too")),
            _ if differing == others => Some(format!("the {all} differ from the baseline too")),
            (_, 1) => Some(format!("one of the {all} differs from the baseline too")),
            _ => Some(format!("of the {all}, {differing} differ from the baseline too")),
        }
    }

    /// What is said if no case differs from the baseline beyond chance.
    pub(super) fn no_clear_difference(&self) -> Vec<String> {
        let changes = &self.finding.changes;
        let subject = match &self.layout.compared {
            Some(axis) if axis.naming().len() == 1 || axis.dimension.is_label() => {
                axis.dimension.plural()
            }
            _ => "cases".to_owned(),
        };
        if changes.iter().all(|change| change.is_same_games) {
            return vec![format!("the other {subject} play the very same games")];
        }
        if changes.iter().all(|change| change.contrasts.leading().is_none()) {
            return vec![format!("the other {subject} have no point in common with that")];
        }
        let contrasts: Vec<_> = changes.iter().map(|change| &change.contrasts).collect();
        let mut clauses = doubt_clauses(self.metric, &subject, &contrasts);
        if self.layout.shape == Shape::Course {
            let shared = contrasts.iter().filter_map(|it| it.leading()).map(|it| it.widest_at[0]);
            if let Some(earliest) = shared.min_by_key(|point| point.turns) {
                clauses[0] = format!("{} {}", clauses[0], self.place(&earliest));
            }
        }
        clauses
    }
}
