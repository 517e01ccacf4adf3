//! Whether two plans give the same results, and whether one contains the other.
//!
//! Each plan has its own labels for its scenarios and maps, so those are matched by name.

use std::fmt::Display;

use super::error::abridged;
use super::limits::{MAX_LISTED_POINTS, MAX_TURN_LIMITS};
use super::record::Record;
use super::series::{PointCounts, Series};
use super::space::Plan;
use super::value_set::ValueSet;
use crate::model::{Label, Labels, Parameter, Setup};
use crate::ordering::Orderable;

/// The keys that set two plans apart, each in words.
struct KeyDifferences<'a> {
    new: &'a Record,
    old: &'a Record,
    found: Vec<String>,
}

impl KeyDifferences<'_> {
    fn compare(&mut self, key: &str, show: &dyn Fn(&Record) -> String) {
        let (new, old) = (show(self.new), show(self.old));
        if new != old {
            self.found.push(format!("{key}: {old} there, {new} here"));
        }
    }

    /// Compares the keys that shape the files, whatever the points are.
    fn compare_runs_and_columns(&mut self) {
        self.compare("seeds", &|record| record.seeds.to_string());
        self.compare("margin", &|record| or_none(record.margin));
        self.compare("summary_only", &|record| record.summary_only.to_string());
        self.compare("peak", &|record| record.peak.to_string());
        self.compare("by_row", &|record| record.by_row.to_string());
        let columns_only_in = |one: &Record, other: &Record| {
            let is_own = |it: &Parameter| it.is_optional() && !other.columns().contains(*it);
            one.columns().iter().filter(is_own).map(Parameter::name).collect()
        };
        let (there, here) =
            (columns_only_in(self.old, self.new), columns_only_in(self.new, self.old));
        self.found.extend(one_sided(there, here).map(|names| format!("columns: {names}")));
    }

    /// Compares the keys that give the points of a grid or of a sample.
    fn compare_points(&mut self) {
        for parameter in Parameter::all() {
            let show = |record: &Record| record.levels(parameter).map(|it| it.show(parameter));
            self.compare(parameter.name(), &|record| or_none(show(record)));
        }
        self.compare("population", &|record| or_none(record.population.as_ref()));
        self.compare("sample", &|record| or_none(record.sample));
        self.compare("sample_seed", &|record| or_none(record.sample_seed));
    }
}

impl Plan {
    /// What sets this plan's results apart from a stored plan's, in words. Spelling, the title,
    /// the metric and keys that change no point do not count.
    pub(crate) fn differences(&self, stored: &Plan) -> Vec<String> {
        let (new, old) = (self.record(), stored.record());
        let mut keys = KeyDifferences { new, old, found: Vec::new() };
        keys.compare_runs_and_columns();
        if new.labels != old.labels {
            for parameter in [Parameter::Scenario, Parameter::Map] {
                let (new, old) = (new.labels.of(parameter), old.labels.of(parameter));
                keys.found.extend(label_difference(parameter, new, old));
            }
        } else if !self.has_points_of(stored) {
            let found_before = keys.found.len();
            if !new.from_table && !old.from_table {
                keys.compare_points();
            }
            if keys.found.len() == found_before {
                keys.found.push(self.first_other_point(stored));
            }
        } else if new.by_row && old.by_row && !self.design_points().eq(stored.design_points()) {
            keys.found.push("the table has its rows in another order".to_owned());
        }
        keys.found
    }

    fn first_other_point(&self, stored: &Plan) -> String {
        match stored.points().zip(self.points()).find(|(old, new)| old != new) {
            Some((old, new)) if old < new => format!("points: ({old}) is only there"),
            Some((_, new)) => format!("points: ({new}) is only here"),
            None => format!("points: {} there, {} here", stored.point_count(), self.point_count()),
        }
    }

    /// Another plan's setup with this plan's labels, if this one has its scenario and its map. The
    /// setups of a plan without scenarios belong to the first scenario, which is the baseline.
    pub(crate) fn adopt(&self, setup: Setup) -> Option<Setup> {
        let labels = self.record().labels;
        let mut own = setup.adopted_by(labels)?;
        if own.scenario == Label::NONE && !labels.scenarios.is_empty() {
            own.scenario = labels.scenarios.get(0);
        }
        Some(own)
    }

    /// Whether the stored plan's scenarios and maps come in the same order in this one.
    pub(crate) fn keeps_order_of(&self, stored: &Plan) -> bool {
        [Parameter::Scenario, Parameter::Map].into_iter().all(|parameter| {
            let own = self.record().labels.of(parameter);
            stored.record().labels.of(parameter).iter().filter_map(|it| own.adopt(it)).is_sorted()
        })
    }

    /// Passes if this plan has every run of the stored one, and can be played on from them.
    pub(crate) fn check_extends(&self, stored: &Plan) -> Result<(), String> {
        check_keys_extend(self.record(), stored.record())?;
        let mut adopted = stored.series().map(|series| match self.adopt(series.setup) {
            Some(setup) => Ok(Series { setup, limits: series.limits }),
            None => Err(self.lacks_label_of(series.setup)),
        });
        if self.keeps_order_of(stored) {
            return self.check_contains(&mut adopted);
        }
        let mut reordered = adopted.collect::<Result<Vec<_>, _>>()?;
        reordered.order_by_key(|series| series.setup);
        self.check_contains(&mut reordered.into_iter().map(Ok))
    }

    /// Whether one more turn limit would keep the plan within the limits on its size.
    pub(crate) fn can_take_another_turn_limit(&self) -> bool {
        let PointCounts { points, overfull, off_population, unplayable, .. } = *self.counts();
        // One more limit doubles the points at most, those that are left out among them.
        let most_listed = 2 * (points + overfull + off_population + unplayable);
        (self.levels(Parameter::Turns).len() as u64) < MAX_TURN_LIMITS
            && (!self.is_listed() || most_listed <= MAX_LISTED_POINTS as u64)
    }

    /// Passes if this plan has every point of these series, which must come in its own order.
    fn check_contains<'a>(
        &self,
        stored: &mut dyn Iterator<Item = Result<Series<'a>, String>>,
    ) -> Result<(), String> {
        let mut own_series = self.series();
        for stored in stored {
            let stored = stored?;
            let next = own_series.find(|own| own.setup >= stored.setup);
            let Some(own) = next.filter(|own| own.setup == stored.setup) else {
                return Err(format!("it has a point that this plan lacks ({})", stored.setup));
            };
            if stored.limits.iter().any(|limit| own.limits.binary_search(limit).is_err()) {
                let (old, new) = (show_limits(stored.limits), show_limits(own.limits));
                return Err(format!(
                    "the turn limits differ: {old} there, {new} here, and none may be dropped"
                ));
            }
        }
        Ok(())
    }

    /// Says why this plan cannot adopt a stored setup.
    fn lacks_label_of(&self, setup: Setup) -> String {
        let labels = self.record().labels;
        let map = setup.map.name().unwrap_or_default();
        if labels.scenarios.adopt(setup.scenario).is_none() {
            format!("this plan lacks its scenario `{}`", setup.scenario.name().unwrap_or_default())
        } else if labels.maps.named(map).is_some() {
            format!("the map `{map}` has been edited since")
        } else {
            format!("this plan lacks its map `{map}`")
        }
    }
}

/// Passes if nothing that the old keys give would be lost under the new ones, points aside.
fn check_keys_extend(new: &Record, old: &Record) -> Result<(), String> {
    if old.summary_only {
        return Err("it has no runs.csv, since it was played with `summary_only`".to_owned());
    }
    if new.summary_only {
        return Err("`summary_only` would drop its runs.csv".to_owned());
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
    let may_stop_sooner = match (new.margin, old.margin) {
        (None, _) => false,
        (Some(_), None) => true,
        // A margin that counts from an earlier seed is reached at other seeds.
        (Some(new_margin), Some(old_margin)) => {
            new_margin > old_margin || new.seeds.min() != old.seeds.min()
        }
    };
    if may_stop_sooner {
        return Err("this `margin` could stop a point before its stored runs end".to_owned());
    }
    if old.sample.is_some() || new.sample.is_some() {
        let way = "its points.csv can be played as a table into a new folder, and that extended";
        return Err(format!("neither plan may be a `sample`; {way}"));
    }
    Ok(())
}

/// The first thing that sets two plans' scenarios or maps apart, if anything does.
fn label_difference(parameter: Parameter, new: Labels, old: Labels) -> Option<String> {
    if new == old {
        return None;
    }
    let only_in = |one: Labels, other: Labels| {
        one.names().filter(|name| other.named(name).is_none()).collect()
    };
    let difference = one_sided(only_in(old, new), only_in(new, old)).unwrap_or_else(|| {
        let is_edited = |label: &Label| new.adopt(*label).is_none();
        match old.iter().find(is_edited).and_then(Label::name) {
            Some(name) => format!("{name} has been edited since"),
            None => "the same ones, in another order".to_owned(),
        }
    });
    Some(format!("{parameter}: {difference}"))
}

fn show_limits(limits: &[u32]) -> String {
    or_none(ValueSet::of(limits.iter().map(|&turns| turns.into())).ok())
}

/// Words the names that only the stored plan has and those that only the new one has, if any.
fn one_sided(there: Vec<&str>, here: Vec<&str>) -> Option<String> {
    let mut clauses = Vec::new();
    for (names, place) in [(there, "there"), (here, "here")] {
        if !names.is_empty() {
            clauses.push(format!("{} only {place}", abridged(&names.join(", "))));
        }
    }
    (!clauses.is_empty()).then(|| clauses.join(", "))
}

fn or_none(value: Option<impl Display>) -> String {
    value.map_or("none".to_owned(), |value| value.to_string())
}
