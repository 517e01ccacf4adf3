//! Whether two plans give the same results, and whether one contains the other.

use std::fmt::Display;

use super::{Plan, Record, ValueSet};
use crate::model::Parameter;

impl Plan {
    /// What sets this plan's results apart from a stored plan's, in words. Spelling, the title
    /// and keys that change no point do not count.
    pub(crate) fn differences(&self, stored: &Plan) -> Vec<String> {
        let (new, old) = (&self.record, &stored.record);
        let mut differences = Vec::new();
        let mut compare = |key: &str, show: &dyn Fn(&Record) -> String| {
            let (new, old) = (show(new), show(old));
            if new != old {
                differences.push(format!("{key}: {old} there, {new} here"));
            }
        };
        compare("seeds", &|record| record.seeds.to_string());
        compare("margin", &|record| or_none(record.margin));
        compare("summary_only", &|record| record.summary_only.to_string());
        if self.has_points_of(stored) {
            return differences;
        }
        if !new.from_table && !old.from_table {
            for parameter in Parameter::ALL {
                compare(parameter.name(), &|record| show_values(record, parameter));
            }
            compare("population", &|record| or_none(record.population.as_ref()));
            compare("sample", &|record| or_none(record.sample));
            compare("sample_seed", &|record| or_none(record.sample_seed));
        } else {
            let mut pairs = stored.points().zip(self.points());
            differences.push(match pairs.find(|(old, new)| old != new) {
                Some((old, new)) if old < new => format!("points: ({old}) is only there"),
                Some((_, new)) => format!("points: ({new}) is only here"),
                None => {
                    format!("points: {} there, {} here", stored.census.points, self.census.points)
                }
            });
        }
        differences
    }

    fn has_points_of(&self, other: &Plan) -> bool {
        // Equal keys spare walking a grid that may be huge.
        let same_grid = !self.is_listed() && self.record == other.record;
        same_grid || self.census.points == other.census.points && self.series().eq(other.series())
    }

    /// Passes if this plan has every run of the stored one, and can be played on from them.
    pub(crate) fn check_extends(&self, stored: &Plan) -> Result<(), String> {
        let (new, old) = (&self.record, &stored.record);
        if old.summary_only {
            return Err("it has no runs.csv, since it was played with `summary_only`".to_owned());
        }
        if new.summary_only {
            return Err("`summary_only` would drop its runs.csv".to_owned());
        }
        if old.sample.or(new.sample).is_some() {
            return Err(
                "neither plan may be a `sample`, though --points takes its points.csv".to_owned()
            );
        }
        if let Some(seed) = new.seeds.lacks_from(&old.seeds) {
            return Err(format!(
                "it goes up to seed {} and this plan lacks seed {seed}",
                old.seeds.max()
            ));
        }
        if new.margin.is_some_and(|new| old.margin.is_none_or(|old| new > old)) {
            return Err("this `margin` could stop a point before its stored runs end".to_owned());
        }
        let mut ours = self.series();
        for theirs in stored.series() {
            match ours.find(|ours| ours.setup >= theirs.setup) {
                Some(ours) if ours == theirs => {}
                Some(ours) if ours.setup == theirs.setup => {
                    let show = |limits: &[u32]| {
                        or_none(ValueSet::of(limits.iter().map(|&t| t.into())).ok())
                    };
                    let (old, new) = (show(theirs.limits), show(ours.limits));
                    return Err(format!("the turn limits differ: {old} there, {new} here"));
                }
                _ => return Err(format!("it has a point that this plan lacks ({})", theirs.setup)),
            }
        }
        Ok(())
    }
}

fn or_none(value: Option<impl Display>) -> String {
    value.map_or("none".to_owned(), |value| value.to_string())
}

fn show_values(record: &Record, parameter: Parameter) -> String {
    match (parameter, &record.rules) {
        (Parameter::Rules, Some(rules)) => {
            rules.iter().map(|rules| rules.name()).collect::<Vec<_>>().join(",")
        }
        _ => or_none(record.values(parameter)),
    }
}
