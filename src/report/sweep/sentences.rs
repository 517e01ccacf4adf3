//! A finding in words: three sentences at most, with one fact in each and the answer first.

use super::labels::{baseline_dimensions, slice_dimensions};
use crate::analysis::axis::naming;
use crate::analysis::contrast::{Contrast, Gap};
use crate::analysis::finding::{Answer, Case, Change, Column, Finding, HALF, Leader, Trend};
use crate::analysis::layout::{Layout, Shape};
use crate::analysis::observation::{Estimate, Observation};
use crate::model::{Outcome, Point};
use crate::plan::Metric;
use crate::report::dimension::{Dimension, labels, phrases};
use crate::report::metric::{self, clause, clause_with_interval, doubt_clauses, gap_clauses, noun};
use crate::report::wording::{counted, decimal, grouped, paragraph, with_interval};

const MOST_SENTENCES: usize = 3;
/// A first sentence that its conditions would make longer than this leaves them to the last.
const MOST_WORDS: usize = 25;

pub fn finding(layout: &Layout, finding: &Finding) -> String {
    let writer = Writer { layout, finding, metric: finding.metric };
    let mut clauses = writer.clauses();
    clauses.truncate(MOST_SENTENCES);

    let point = &finding.baseline.point;
    let mut conditions = slice_dimensions(layout, point);
    if let Some(change) = finding.largest_change().filter(|_| writer.leads_with_a_change()) {
        conditions.retain(|dimension| !change.naming.contains(dimension));
    }
    if !conditions.is_empty() {
        let conditions = phrases(&conditions, point);
        let joined = format!("{conditions}, {}", clauses[0]);
        if joined.split(' ').count() <= MOST_WORDS {
            clauses[0] = joined;
        } else {
            clauses.truncate(MOST_SENTENCES - 1);
            clauses.push(format!("this holds {conditions}"));
        }
    }
    paragraph(&clauses)
}

struct Writer<'a> {
    layout: &'a Layout<'a>,
    finding: &'a Finding<'a>,
    metric: Metric,
}

impl Writer<'_> {
    /// The sentences, the most important first. There may be more than there is room for.
    fn clauses(&self) -> Vec<String> {
        let finding = self.finding;
        let mut answer = self.answer();
        let baseline = phrases(&baseline_dimensions(self.layout), &finding.baseline.point);
        if !baseline.is_empty() {
            answer[0] = format!("{baseline}, {}", answer[0]);
        }
        if finding.changes.is_empty() {
            return answer;
        }
        answer.truncate(1);
        let Some(largest) = finding.largest_change() else {
            return [answer, self.doubt()].concat();
        };
        if !self.leads_with_a_change() {
            return [answer, self.moved_curves(largest)].concat();
        }

        let mut clauses = self.change(largest);
        match finding.leader {
            // Whoever has chosen a metric wants to know which case does best by it.
            Some(leader) if self.metric != Metric::default() => return self.ranking(leader),
            Some(leader) if finding.changes.len() > 1 => clauses.push(self.leader_in_brief(leader)),
            _ => clauses.extend(self.others()),
        }
        clauses
    }

    /// Whether the largest change comes first. Otherwise it is told as a move of the tipping point.
    fn leads_with_a_change(&self) -> bool {
        let Some(largest) = self.finding.largest_change() else { return false };
        !(matches!(self.finding.answer, Answer::Crossing { .. }) && largest.moves_the_curve())
    }

    /// What the baseline comes to.
    fn answer(&self) -> Vec<String> {
        let metric = self.metric;
        match &self.finding.answer {
            Answer::Point(only) => {
                let mut first = clause_with_interval(metric, only.estimate(metric));
                if !self.layout.axes.is_empty() {
                    first = format!("{first} {}", self.place(&only.point));
                }
                [first].into_iter().chain(other_outcomes(metric, only)).collect()
            }
            Answer::Course { end, peak, turns_seen } => {
                let fact = clause_with_interval(metric, end.estimate(metric));
                let first = format!("{fact} {}", self.place(&end.point));
                [first].into_iter().chain(zombies_peak(peak, end, *turns_seen)).collect()
            }
            Answer::Crossing { at, first, last } => {
                let [from, to] = [first, last].map(|end| self.value_at(metric, end));
                let course = format!("{} goes from {from} to {to}", noun(metric));
                vec![self.tipping_point(self.layout.axes[0].dimension, *at), course]
            }
            Answer::Boundary { columns, points_over_half, points } => {
                let mut clauses = self.boundary(columns);
                let (some, all) = (grouped(*points_over_half), counted(*points, "point"));
                clauses.push(format!("{} at {some} of the {all}", clause(metric, "at least half")));
                clauses
            }
            Answer::Range { metric, lowest, highest, trend } => {
                let mut clauses: Vec<String> = trend.iter().flat_map(trend_clauses).collect();
                clauses.extend(self.range(*metric, lowest, highest, trend.is_none()));
                clauses
            }
            Answer::Flat { average, points } => {
                let over = metric::averaged_over(metric, *points);
                let fact = clause(metric, &metric::value(metric, average.value));
                let interval = metric::interval(*average, &|end| metric::value(metric, end));
                let doubt = "the runs cannot tell those points apart".to_owned();
                vec![format!("{fact} {over}{interval}"), doubt]
            }
        }
    }

    /// Where a point lies on the axes: "with 20 hunters", "by turn 30".
    fn place(&self, point: &Point) -> String {
        match self.layout.shape {
            Shape::Course => format!("by turn {}", grouped(point.turns.into())),
            _ => phrases(&naming(&self.layout.axes), point),
        }
    }

    fn value_at(&self, metric: Metric, observation: &Observation) -> String {
        let value = metric::value(metric, observation.value(metric));
        format!("{value} {}", self.place(&observation.point))
    }

    fn tipping_point(&self, along: Dimension, at: Estimate) -> String {
        let (position, interval) = position_with_interval(along, at);
        format!(
            "{} {} {interval}",
            clause(self.metric, "half"),
            along.phrase_of_position(&position)
        )
    }

    fn boundary(&self, columns: &[Column]) -> Vec<String> {
        let [across, up] = [0, 1].map(|axis| self.layout.axes[axis].dimension);
        let clause_of = |(index, column): (usize, &Column)| {
            let fact = match index {
                0 => self.tipping_point(up, column.crossing),
                _ => format!("that tipping point is {}", position(up, column.crossing)),
            };
            format!("{}, {fact}", across.phrase_at(&column.point))
        };
        columns.iter().enumerate().map(clause_of).collect()
    }

    fn range(
        &self,
        metric: Metric,
        lowest: &Observation,
        highest: &Observation,
        with_places: bool,
    ) -> Vec<String> {
        if !with_places {
            let [low, high] = [lowest, highest].map(|it| metric::value(metric, it.value(metric)));
            return vec![format!("single points range from {low} to {high}")];
        }
        let at = |observation: &Observation| {
            let estimate = observation.estimate(metric);
            let interval = metric::interval(estimate, &|end| metric::value(metric, end));
            let value = metric::value(metric, estimate.value);
            format!("{}, at {value}{interval}", self.place(&observation.point))
        };
        vec![
            format!("{} is highest {}", noun(metric), at(highest)),
            format!("it is lowest {}", at(lowest)),
        ]
    }

    /// What a change comes to, and how far that is from the baseline.
    fn change(&self, change: &Change) -> Vec<String> {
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
        if let Some(at) = case.tipping_point().filter(|_| change.moved_crossing().is_some()) {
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
    fn moved_curves(&self, largest: &Change) -> Vec<String> {
        let changes = &self.finding.changes;
        let first =
            self.moved_curve("that tipping point", largest, (changes.len() > 1).then_some("most"));
        let opposite = || {
            let change = self.finding.opposite_change()?;
            Some(self.moved_curve("it", change, Some("furthest the other way")))
        };
        let the_only_other = || {
            let other = changes.iter().find(|change| change.case.group != largest.case.group)?;
            (changes.len() == 2 && other.moves_the_curve())
                .then(|| self.moved_curve("it", other, None))
        };
        let last = self.steepening().or_else(opposite).or_else(the_only_other);
        [first].into_iter().chain(last.or_else(|| self.others())).collect()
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
    fn others(&self) -> Option<String> {
        let changes = &self.finding.changes;
        let tested =
            |it: &&Change| it.differs || it.contrasts.leading().is_some() && !it.is_same_games;
        let others = changes.iter().filter(tested).count() as u64 - 1;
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

    fn doubt(&self) -> Vec<String> {
        let changes = &self.finding.changes;
        let plural = match &self.layout.compared {
            Some(axis) => axis.dimension.plural(),
            None => "cases".to_owned(),
        };
        let subject = match &self.layout.compared {
            Some(axis) if axis.naming().len() > 1 && !axis.dimension.is_label() => "cases",
            _ => &plural,
        };
        if changes.iter().all(|change| change.is_same_games) {
            return vec![format!("the other {subject} play the very same games")];
        }
        if changes.iter().all(|change| change.contrasts.leading().is_none()) {
            return vec![format!("the other {subject} have no point in common with that")];
        }
        let contrasts: Vec<_> = changes.iter().map(|change| &change.contrasts).collect();
        let mut clauses = doubt_clauses(self.metric, subject, &contrasts);
        if self.layout.shape == Shape::Course {
            let shared = contrasts.iter().filter_map(|it| it.leading()).map(|it| it.widest_at[0]);
            if let Some(earliest) = shared.min_by_key(|point| point.turns) {
                clauses[0] = format!("{} {}", clauses[0], self.place(&earliest));
            }
        }
        clauses
    }

    /// The name of a scenario or a map, as the subject of a sentence.
    fn name(&self, change: Option<usize>) -> String {
        let label = match change.map(|index| &self.finding.changes[index]) {
            Some(change) => labels(change.naming.iter().copied(), &change.case.point),
            None => labels(baseline_dimensions(self.layout), &self.finding.baseline.point),
        };
        format!("“{label}”")
    }

    fn leader_in_brief(&self, leader: Leader) -> String {
        let best = format!("{} has {}", self.name(leader.best), metric::superlative(self.metric));
        match leader.is_clear {
            true => format!("{best}, beyond chance"),
            false => format!("{best}, but the runs cannot tell it from {}", self.name(leader.next)),
        }
    }

    /// Which case does best, how sure that is, and how it compares with the baseline.
    fn ranking(&self, leader: Leader) -> Vec<String> {
        let (metric, lead) = (self.metric, leader.lead);
        let [best, next] = [leader.best, leader.next].map(|case| self.name(case));
        let place = match lead.pairs {
            1 => self.place(&lead.widest_at[0]),
            pairs => format!("over {}", counted(pairs, "point")),
        };
        let of_what = if metric::is_share(metric) { "of the games" } else { "on average" };
        let value = metric::value(metric, lead.average.value);
        let superlative = metric::superlative(metric);
        let hedge = if leader.is_clear { "" } else { " in these games" };
        let first = format!("{best} has {superlative}{hedge}: {value} {of_what} {place}");

        let second = if leader.is_clear {
            let than = if self.finding.changes.len() > 1 {
                format!("the next best, {next}")
            } else {
                next
            };
            let lead = metric::more_or_less(metric, lead.average.difference, &than);
            format!("that is {lead}, which is beyond chance")
        } else {
            let [difference, interval] = metric::difference_cells(metric, lead.average.difference);
            let unit = metric::unit(metric);
            format!(
                "the runs cannot tell it from {next}: the difference is {difference}{unit} (95% interval {interval})"
            )
        };
        let mut clauses = vec![first.trim_end().to_owned(), second];

        // The third sentence is on the best against the baseline, unless the second was.
        let own = leader.best.filter(|_| leader.next.is_some()).map(|it| &self.finding.changes[it]);
        if let Some(contrast) = own.and_then(|change| change.clearest).filter(Contrast::is_one_way)
        {
            let than = format!("the baseline, {}", self.name(None));
            clauses.push(format!(
                "it has {}",
                metric::more_or_less(metric, contrast.average.difference, &than)
            ));
        }
        clauses
    }
}

/// A position along an axis, and its interval in brackets. An open end lies beyond what was swept.
fn position_with_interval(along: Dimension, at: Estimate) -> (String, String) {
    let ([value, low, high], unit) = (with_interval(at.value, at.low, at.high), along.unit());
    let interval = match (at.low, at.high) {
        (Some(_), Some(_)) => format!("(95% interval {low}{unit} to {high}{unit})"),
        (Some(_), None) => format!("(95% interval {low}{unit} or more)"),
        (None, Some(_)) => format!("(95% interval {high}{unit} or less)"),
        (None, None) => "(which the runs cannot bound)".to_owned(),
    };
    (value, interval)
}

fn position(along: Dimension, at: Estimate) -> String {
    let (value, interval) = position_with_interval(along, at);
    format!("{value}{} {interval}", along.unit())
}

/// A clause for each outcome beside the metric that came up at all.
fn other_outcomes(metric: Metric, only: &Observation) -> Vec<String> {
    let others = Outcome::ALL.map(Metric::Share).into_iter().filter(|&other| other != metric);
    let seen = others.filter(|&other| only.value(other) > 0.0);
    seen.map(|other| clause(other, &metric::value(other, only.value(other)))).collect()
}

/// It speaks of a true peak only if no turn up to the last was passed over.
fn zombies_peak(peak: &Observation, end: &Observation, turns_seen: u64) -> Vec<String> {
    let (turn, zombies) = (grouped(peak.point.turns.into()), decimal(peak.zombies_left));
    let name = "the mean number of zombies";
    let highest = format!("{name} is highest at turn {turn}, at {zombies}");
    match turns_seen > end.point.turns.into() {
        true => vec![highest],
        false => vec![
            format!("of the {} looked at, {highest}", counted(turns_seen, "turn")),
            "it may be higher at another turn".to_owned(),
        ],
    }
}

fn trend_clauses(trend: &Trend) -> [String; 2] {
    let (metric, gap) = (trend.contrast.metric, trend.contrast.average);
    let [lower, upper] = [gap.baseline, gap.value].map(|value| metric::value(metric, value));
    [
        format!("{} changes most clearly with the {}", noun(metric), trend.dimension.plural()),
        format!(
            "it averages {lower} over the lower half of those, and {upper} over the upper half"
        ),
    ]
}
