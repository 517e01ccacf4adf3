//! The sentences on which scenario or map does best.

use super::Writer;
use crate::analysis::finding::Leader;
use crate::report::dimension::labels;
use crate::report::metric;
use crate::report::sweep::labels::baseline_dimensions;
use crate::report::wording::counted;

impl Writer<'_> {
    /// The name of the change at this index, or else of the baseline, as the subject of a sentence.
    fn name(&self, change: Option<usize>) -> String {
        let label = match change.map(|index| &self.finding.changes[index]) {
            Some(change) => labels(change.naming.iter().copied(), &change.case.point),
            None => labels(baseline_dimensions(self.layout), &self.finding.baseline.point),
        };
        format!("“{label}”")
    }

    pub(super) fn leader_in_brief(&self, leader: Leader) -> String {
        let best = format!("{} has {}", self.name(leader.best), metric::superlative(self.metric));
        match leader.is_clear {
            true => format!("{best}, beyond chance"),
            false => format!("{best}, but the runs cannot tell it from {}", self.name(leader.next)),
        }
    }

    /// Which case does best, how sure that is, and how it compares with the baseline.
    pub(super) fn ranking(&self, leader: Leader) -> Vec<String> {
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

        // A third sentence sets the best against the baseline, unless that is the best or the next.
        if let (Some(index), Some(_)) = (leader.best, leader.next)
            && let Some(contrast) = self.finding.changes[index].clearest
            && contrast.is_one_way()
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
