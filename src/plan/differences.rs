//! Whether two plans give the same results, and whether one contains the other.

use std::fmt::Display;

use super::record::Record;
use super::space::Plan;
use super::value_set::ValueSet;
use crate::model::Parameter;

impl Plan {
    /// What sets this plan's results apart from a stored plan's, in words. Spelling, the title
    /// and keys that change no point do not count.
    pub(crate) fn differences(&self, stored: &Plan) -> Vec<String> {
        let (new, old) = (self.record(), stored.record());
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
        compare("peak", &|record| record.peak.to_string());
        compare("by_row", &|record| record.by_row.to_string());
        compare("assumptions named", &|record| {
            let named = record.columns().iter().filter(|parameter| parameter.is_optional());
            or_none(named.map(|it| it.to_string()).reduce(|list, next| list + ", " + &next))
        });
        if self.has_points_of(stored) {
            if new.by_row && old.by_row && !self.design_points().eq(stored.design_points()) {
                differences.push("the table has its rows in another order".to_owned());
            }
            return differences;
        }
        if !new.from_table && !old.from_table {
            for parameter in Parameter::all() {
                let show = |record: &Record| record.levels(parameter).map(|it| it.show(parameter));
                compare(parameter.name(), &|record| or_none(show(record)));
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
                    format!(
                        "points: {} there, {} here",
                        stored.counts().points,
                        self.counts().points
                    )
                }
            });
        }
        differences
    }

    /// Passes if this plan has every run of the stored one, and can be played on from them.
    pub(crate) fn check_extends(&self, stored: &Plan) -> Result<(), String> {
        let (new, old) = (self.record(), stored.record());
        if old.summary_only {
            return Err("it has no runs.csv, since it was played with `summary_only`".to_owned());
        }
        if new.summary_only {
            return Err("`summary_only` would drop its runs.csv".to_owned());
        }
        if old.sample.or(new.sample).is_some() {
            let way =
                "its points.csv can be played as a table into a new folder, and that extended";
            return Err(format!("neither plan may be a `sample`; {way}"));
        }
        if old.peak && !new.peak {
            return Err("without `peak` it would lose two columns".to_owned());
        }
        if old.by_row && !new.by_row {
            return Err("without `by_row` it would lose by-row.csv".to_owned());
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
