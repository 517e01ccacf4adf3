//! What a search is asked, from its options and its config's `[threshold]` table.

use std::path::PathBuf;

use crate::message::Advice;
use crate::model::{Domain, MAX_SEED, Parameter};
use crate::ordering::Orderable;
use crate::plan::{Given, Goal, PlanError, SearchSettings, ThresholdAim};
use crate::sweep::threshold::MIN_BUDGET;
use crate::tasks::config::Config;

const USUAL_MAX_RUNS: u64 = 200_000;

/// What to [`search`](super::search) for. Whatever of the first five is not set here comes from the
/// config's `[threshold]` table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The parameter to vary: any number but the map's size. Its values in the config are the
    /// candidates. With none, a count runs over all that fits, and a chance in steps of 0.01.
    pub vary: Option<Parameter>,
    /// The levels that the goal is to reach, each above 0 and below 1.
    pub targets: Option<Vec<f64>>,
    /// What is to reach them: the humans' chance of winning unless set.
    pub goal: Option<Goal>,
    /// The most games to play for one threshold: 200,000 unless set.
    pub max_runs: Option<u64>,
    /// Stop an answer once its bracket is no wider than this, in the varied parameter's own unit.
    pub within: Option<f64>,
    /// A folder to write the results to, if any. A search that is interrupted goes on from there.
    /// If the config is the folder of a search, it is that one unless set.
    pub output: Option<PathBuf>,
    /// Replace other results in that folder.
    pub overwrite: bool,
    /// Write no `report.html` there.
    pub no_report: bool,
    /// Write no folder, even if the config is the folder of a search.
    pub no_folder: bool,
}

/// What to search for with [`threshold`](super::threshold()). It replaces what a config's
/// `[threshold]` table says, but for a `within` that is not set here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ThresholdOptions {
    /// The parameter to vary: any number but the map's size. Its values in the config are the
    /// candidates. With none, a count runs over all that fits, and a chance in steps of 0.01.
    pub vary: Parameter,
    /// The levels that the goal is to reach, each above 0 and below 1.
    pub targets: Vec<f64>,
    /// What is to reach them: the humans' chance of winning unless set.
    pub goal: Goal,
    /// The most games to play for one threshold: 200,000 unless set.
    pub max_runs: u64,
    /// Stop an answer once its bracket is no wider than this, in the varied parameter's own unit.
    pub within: Option<f64>,
    /// A folder to write the results to, if any.
    pub output: Option<PathBuf>,
    /// Replace other results in that folder.
    pub overwrite: bool,
    /// Write no `report.html` there.
    pub no_report: bool,
}

impl ThresholdOptions {
    /// A search along this parameter for these targets, with every other option at its default.
    pub fn new(vary: Parameter, targets: impl Into<Vec<f64>>) -> Self {
        Self {
            vary,
            targets: targets.into(),
            goal: Goal::HumansWin,
            max_runs: USUAL_MAX_RUNS,
            within: None,
            output: None,
            overwrite: false,
            no_report: false,
        }
    }
}

impl From<ThresholdOptions> for SearchOptions {
    fn from(options: ThresholdOptions) -> Self {
        Self {
            vary: Some(options.vary),
            targets: Some(options.targets),
            goal: Some(options.goal),
            max_runs: Some(options.max_runs),
            within: options.within,
            output: options.output,
            overwrite: options.overwrite,
            no_report: options.no_report,
            no_folder: false,
        }
    }
}

impl SearchOptions {
    /// These options, with `output` set to the folder that the results really go to.
    pub(crate) fn with_folder_of(&self, config: &Config) -> Self {
        let own_folder = config.folder().filter(|folder| folder.current_search().is_some());
        let output = self.output.clone().or(own_folder.map(|folder| folder.path().to_owned()));
        Self { output: output.filter(|_| !self.no_folder), ..self.clone() }
    }

    /// Lays these options over a config's, and checks them.
    pub(super) fn aim(&self, config: &SearchSettings) -> Result<ThresholdAim, PlanError> {
        let vary = checked_vary(either(&self.vary, &config.vary))?;
        let Some(targets) = either(&self.targets, &config.targets) else {
            let advice = Advice::set("find where the goal reaches one half", "target", 0.5);
            return Err(PlanError::new("`target` is missing").help(advice));
        };
        let within = either(&self.within, &config.within);
        Ok(ThresholdAim {
            vary,
            goal: either(&self.goal, &config.goal).map_or(Goal::HumansWin, |goal| goal.value),
            targets: checked_targets(&targets.value).map_err(|error| error.at(&targets.origin))?,
            max_runs: checked_max_runs(either(&self.max_runs, &config.max_runs))?,
            within: within.map(|within| checked_within(within, vary)).transpose()?,
        })
    }
}

/// An option if it is set, and otherwise the config's key.
fn either<T: Clone>(option: &Option<T>, key: &Option<Given<T>>) -> Option<Given<T>> {
    option.clone().map(Given::from).or_else(|| key.clone())
}

fn checked_vary(vary: Option<Given<Parameter>>) -> Result<Parameter, PlanError> {
    let Some(Given { value: vary, origin }) = vary else {
        let advice = Advice::set("find how many hunters are needed", "vary", Parameter::Hunters);
        return Err(PlanError::new("`vary` is missing").help(advice));
    };
    if ThresholdAim::variables().any(|variable| variable == vary) {
        return Ok(vary);
    }
    let names: Vec<&str> = ThresholdAim::variables().map(Parameter::name).collect();
    let error = PlanError::new(format!("`{vary}` cannot be varied"));
    Err(error.at(&origin).help(format!("choose among {}", names.join(", "))))
}

/// The targets in ascending order and each once, if all are shares that games can show.
pub(in crate::tasks) fn checked_targets(targets: &[f64]) -> Result<Vec<f64>, PlanError> {
    let mut targets = targets.to_vec();
    targets.order_by(f64::total_cmp);
    targets.dedup();
    match targets.iter().find(|&&target| !(target > 0.0 && target < 1.0)) {
        Some(1.0) => {
            Err(PlanError::new("no number of games can show a certainty").help("try 0.99"))
        }
        Some(target) => {
            Err(PlanError::new(format!("the target {target} is not a share above 0 and below 1"))
                .help("write 0.95 or 95%, with commas only between targets"))
        }
        None if targets.is_empty() => {
            Err(PlanError::new("there is no target").help("give one, such as 0.5"))
        }
        None => Ok(targets),
    }
}

fn checked_max_runs(max_runs: Option<Given<u64>>) -> Result<u64, PlanError> {
    let Some(Given { value: max_runs, origin }) = max_runs else { return Ok(USUAL_MAX_RUNS) };
    if (MIN_BUDGET..=MAX_SEED).contains(&max_runs) {
        return Ok(max_runs);
    }
    let error = PlanError::new(format!("`max_runs` cannot be {max_runs}"));
    Err(error.at(&origin).help(format!("use {MIN_BUDGET} to {MAX_SEED}")))
}

fn checked_within(within: Given<f64>, vary: Parameter) -> Result<f64, PlanError> {
    let Given { value: width, origin } = within;
    let (is_possible, help) = if vary.domain() == Domain::Chance {
        (
            (0.0..=1.0).contains(&width),
            format!("`{vary}` is a chance, so give a width from 0 to 1, such as 0.02"),
        )
    } else {
        // A width below 1 could never be met, and is most likely meant as a share or a density.
        let is_possible = width == 0.0 || (width >= 1.0 && width.is_finite());
        (
            is_possible,
            format!("`{vary}` is a count, even where it is given as densities, so give 1 or more"),
        )
    };
    if is_possible {
        return Ok(width);
    }
    Err(PlanError::new(format!("`within` cannot be {width}")).at(&origin).help(help))
}
