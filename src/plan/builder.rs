//! Plans made in code.

use super::error::PlanError;
use super::keys::Settings;
use super::limits::MAX_LISTED_POINTS;
use super::settings::{FirstSeed, Given, Overfull};
use super::space::Plan;
use super::value_set::ValueSet;
use crate::model::{Parameter, Rules, SetupError, Value};

impl Plan {
    /// Starts a plan in code.
    pub fn builder() -> PlanBuilder {
        PlanBuilder::default()
    }
}

/// Sets the keys of a [`Plan`], as a config would. The three populations and `turns` are required.
///
/// Each set of values is used in ascending order, and a repeated value counts once.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PlanBuilder {
    settings: Settings,
    error: Option<PlanError>,
}

impl PlanBuilder {
    /// The rule sets: `statement` unless set.
    pub fn rules(self, rules: impl IntoIterator<Item = Rules>) -> Self {
        self.parameter(Parameter::Rules, rules.into_iter().map(|rules| rules as u32))
    }

    /// The sides of the map: 20 unless set.
    pub fn map_size(self, values: impl IntoIterator<Item = u32>) -> Self {
        self.parameter(Parameter::MapSize, values)
    }

    /// The numbers of zombies.
    pub fn zombies(self, values: impl IntoIterator<Item = u32>) -> Self {
        self.parameter(Parameter::Zombies, values)
    }

    /// The numbers of victims.
    pub fn victims(self, values: impl IntoIterator<Item = u32>) -> Self {
        self.parameter(Parameter::Victims, values)
    }

    /// The numbers of hunters.
    pub fn hunters(self, values: impl IntoIterator<Item = u32>) -> Self {
        self.parameter(Parameter::Hunters, values)
    }

    /// The turn limits, all of which are read off the same games.
    pub fn turns(self, values: impl IntoIterator<Item = u32>) -> Self {
        self.parameter(Parameter::Turns, values)
    }

    /// The values of any parameter, such as an assumption.
    ///
    /// ```
    /// use zombie_sweep::{Parameter, Plan};
    ///
    /// let town = Plan::builder().zombies([20]).victims([300]).hunters([20]).turns([100]);
    /// let plan = town.values(Parameter::Edges, ["walls", "wrap"]);
    /// assert_eq!(plan.values(Parameter::KillChance, [0.5, 0.75, 1.0]).build()?.point_count(), 6);
    /// # Ok::<(), zombie_sweep::PlanError>(())
    /// ```
    pub fn values(
        mut self,
        parameter: Parameter,
        values: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Self {
        let codes = values.into_iter().map(|value| parameter.domain().code(value.into()));
        let Some(codes) = codes.take(MAX_LISTED_POINTS + 1).collect::<Option<Vec<_>>>() else {
            self.error.get_or_insert(PlanError::new(SetupError::Value(parameter)));
            return self;
        };
        self.parameter(parameter, codes)
    }

    /// Plays this many seeds at each point: 1000 unless set. With a margin, the most to play.
    pub fn runs(mut self, runs: u64) -> Self {
        self.settings.runs = Some(runs.into());
        self
    }

    /// Plays these seeds at each point, instead of [`runs`](Self::runs).
    pub fn seeds(mut self, seeds: impl IntoIterator<Item = u64>) -> Self {
        self.settings.seeds = self.collect("seeds", seeds);
        self
    }

    /// Counts the seeds of [`runs`](Self::runs) or of a margin from this one: 1 unless set.
    pub fn first_seed(mut self, seed: u64) -> Self {
        self.settings.first_seed = Some(FirstSeed::Seed(seed).into());
        self
    }

    /// Stops each point once every outcome's 95% interval has at most this half-width.
    pub fn margin(mut self, margin: f64) -> Self {
        self.settings.margin = Some(margin.into());
        self
    }

    /// Leaves out the points that cannot be played, such as overfull ones, instead of failing.
    pub fn skip_overfull(mut self) -> Self {
        self.settings.overfull = Overfull::Skip;
        self
    }

    /// Keeps only the points whose three populations add up to one of these totals.
    pub fn population(mut self, totals: impl IntoIterator<Item = u32>) -> Self {
        self.settings.population = self.collect("population", totals.into_iter().map(u64::from));
        self
    }

    /// Plays a Latin hypercube of `size` combinations, fixed by `seed`, instead of them all.
    pub fn sample(mut self, size: u64, seed: u64) -> Self {
        self.settings.sample = Some(size.into());
        self.settings.sample_seed = Some(seed.into());
        self
    }

    /// Checks the keys, by the same rules as a config's.
    pub fn build(self) -> Result<Plan, PlanError> {
        match self.error {
            Some(error) => Err(error),
            None => Plan::new(&self.settings),
        }
    }

    fn parameter(mut self, parameter: Parameter, values: impl IntoIterator<Item = u32>) -> Self {
        if let Some(given) = self.collect(parameter.name(), values.into_iter().map(u64::from)) {
            self.settings.set(parameter, given.value);
        }
        self
    }

    /// The values as a set. If they make none, the first such error is kept for `build`.
    fn collect(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item = u64>,
    ) -> Option<Given<ValueSet>> {
        let values: Vec<u64> = values.into_iter().take(MAX_LISTED_POINTS + 1).collect();
        let problem = match values.len() > MAX_LISTED_POINTS {
            true => format!("at most {MAX_LISTED_POINTS} values can be listed"),
            false => match ValueSet::of(values) {
                Ok(set) => return Some(set.into()),
                Err(problem) => problem.to_string(),
            },
        };
        self.error.get_or_insert(PlanError::new(format!("`{key}`: {problem}")));
        None
    }
}
