//! Checks that the settings are in range and go together, and fills in the defaults.

use std::collections::BTreeMap;

use super::error::{Origin, PlanError};
use super::levels::Levels;
use super::limits::{
    DEFAULT_RUNS, MAX_LISTED_POINTS, MAX_RUNS, MAX_TURN_LIMITS, MIN_MARGIN, enough_for,
};
use super::record::Record;
use super::series::PointCounts;
use super::settings::{Given, Settings};
use super::value_set::ValueSet;
use crate::message::Advice;
use crate::model::{MAX_SEED, MILLION, Parameter};

impl Record {
    /// Checks the settings, short of their points.
    pub fn checked(settings: &Settings) -> Result<Self, PlanError> {
        let (sample, sample_seed) = sample(settings)?.unzip();
        for (key, is_set) in [("by_row", settings.by_row), ("round", settings.round)] {
            if is_set && settings.points.is_none() {
                return Err(PlanError::new(format!("`{key}` is for a table, and there is none"))
                    .help(format!("give `points`, or leave `{key}` out")));
            }
        }
        Ok(Record {
            title: settings.title.clone(),
            parameters: parameters(settings)?,
            margin: margin(settings)?,
            seeds: seeds(settings)?,
            overfull: settings.overfull,
            population: settings.population.clone().map(|given| given.value),
            sample,
            sample_seed,
            from_table: settings.points.is_some(),
            summary_only: settings.summary_only,
            peak: settings.peak,
            by_row: settings.by_row,
            labels: Default::default(),
        })
    }
}

/// The parameters that have a column, each with its levels unless the table gives them.
fn parameters(settings: &Settings) -> Result<BTreeMap<Parameter, Option<Levels>>, PlanError> {
    let mut parameters = BTreeMap::new();
    for parameter in Parameter::all() {
        let table = settings.points.as_ref().map(|given| &given.value);
        let table = table.filter(|table| table.columns.contains(&parameter));
        let levels = match (settings.get(parameter), table, parameter.default()) {
            (Some(given), Some(table), _) => {
                let message = format!("`{parameter}` is also a column of {}", table.name);
                let error = PlanError::new(message).at(&given.origin);
                return Err(error.help("give it in one place only"));
            }
            (None, Some(_), _) => None,
            (Some(given), None, _) => Some(in_range(parameter, given)?),
            (None, None, Some(_)) if parameter.is_optional() => continue,
            (None, None, Some(default)) => Some(ValueSet::single(default.into()).into()),
            (None, None, None) => {
                let example = if parameter == Parameter::Turns { 10_000 } else { 20 };
                let error = PlanError::new(format!("`{parameter}` is missing"));
                return Err(error.help(Advice::set("try one value", parameter.name(), example)));
            }
        };
        parameters.insert(parameter, levels);
    }
    Ok(parameters)
}

fn in_range(parameter: Parameter, given: &Given<Levels>) -> Result<Levels, PlanError> {
    let levels = &given.value;
    let range = if levels.is_density { 0..=MILLION } else { parameter.range() };
    let [least, most] = [*range.start(), *range.end()].map(u64::from);
    let show = |level| levels.show_one(parameter, level);
    match [levels.set.min(), levels.set.max()].into_iter().find(|end| !(least..=most).contains(end))
    {
        Some(end) => Err(PlanError::new(format!("`{parameter}` cannot be {}", show(end)))
            .at(&given.origin)
            .help(format!("use {} to {}", show(least), show(most)))),
        None => Ok(levels.clone()),
    }
}

fn margin(settings: &Settings) -> Result<Option<f64>, PlanError> {
    let Some(Given { value: margin, origin }) = &settings.margin else { return Ok(None) };
    if !(MIN_MARGIN..0.5).contains(margin) {
        return Err(PlanError::new(format!("`margin` must be from {MIN_MARGIN} to below 0.5"))
            .at(origin)
            .help("it is a share: 0.01 asks for one percentage point either way"));
    }
    if settings.seeds.is_some() {
        return Err(PlanError::new("`margin` cannot go with `seeds`").at(origin).help(
            "a margin plays seeds from 1 up: remove `seeds`, and cap it with `runs` if need be",
        ));
    }
    Ok(Some(*margin))
}

fn seeds(settings: &Settings) -> Result<ValueSet, PlanError> {
    let runs = match (&settings.runs, &settings.seeds) {
        (Some(_), Some(seeds)) => {
            return Err(PlanError::new("`runs` and `seeds` are both given")
                .at(&seeds.origin)
                .help("keep one: `runs = 500` is short for `seeds = \"1-500\"`"));
        }
        (None, Some(seeds)) if seeds.value.max() > MAX_SEED => {
            return Err(PlanError::new(format!("seed {} is too large", seeds.value.max()))
                .at(&seeds.origin)
                .help(format!("use 0 to {MAX_SEED}, which a spreadsheet keeps exactly")));
        }
        (None, Some(seeds)) => return Ok(seeds.value.clone()),
        (Some(runs), None) if !(1..=MAX_SEED).contains(&runs.value) => {
            let message = format!("`runs` cannot be {}", runs.value);
            return Err(PlanError::new(message)
                .at(&runs.origin)
                .help(format!("use 1 to {MAX_SEED}")));
        }
        (runs, None) => runs.as_ref().map(|runs| runs.value),
    };
    let runs = match &settings.margin {
        Some(margin) => enough_for(margin.value).min(runs.unwrap_or(u64::MAX)),
        None => runs.unwrap_or(DEFAULT_RUNS),
    };
    ValueSet::range(1, runs).map_err(PlanError::new)
}

/// The sample's size and seed.
fn sample(settings: &Settings) -> Result<Option<(u64, u64)>, PlanError> {
    match (&settings.sample, &settings.sample_seed) {
        (None, None) => Ok(None),
        (None, Some(seed)) => Err(PlanError::new("`sample_seed` has no effect without `sample`")
            .at(&seed.origin)
            .help("add `sample`, or remove this")),
        (Some(size), _) if settings.points.is_some() => {
            Err(PlanError::new("`sample` cannot go with `points`")
                .at(&size.origin)
                .help("a table already says which points to play: remove one of the two"))
        }
        (Some(size), _) if !(1..=MAX_LISTED_POINTS as u64).contains(&size.value) => {
            Err(PlanError::new(format!("`sample` cannot be {}", size.value))
                .at(&size.origin)
                .help(format!("use 1 to {MAX_LISTED_POINTS}")))
        }
        (Some(size), seed) => Ok(Some((size.value, seed.as_ref().map_or(1, |seed| seed.value)))),
    }
}

pub fn turn_limits(count: u64, settings: &Settings) -> Result<(), PlanError> {
    if count <= MAX_TURN_LIMITS {
        return Ok(());
    }
    let message = format!("{count} turn limits are too many: the limit is {MAX_TURN_LIMITS}");
    Err(PlanError::new(message)
        .at(origin(settings.get(Parameter::Turns)))
        .help("give the range a step, as in \"0-100000:100\""))
}

pub fn size(record: &Record, counts: &PointCounts, settings: &Settings) -> Result<(), PlanError> {
    if counts.points == 0 && record.sample.is_some() {
        return Err(PlanError::new(
            "no point is left: `overfull` or `population` drops all of the sample",
        )
        .help("a sample is drawn before they apply, so draw more points, or leave `sample` out"));
    }
    if counts.points == 0 && counts.overfull > 0 {
        return Err(PlanError::new(
            "no point is left: each has more people and obstacles than cells",
        )
        .help("lower the populations, or raise `map_size`"));
    }
    if counts.points == 0 {
        return Err(PlanError::new("no point is left: none has a total that is in `population`")
            .at(origin(settings.population.as_ref()))
            .help("zombies + victims + hunters must add up to one of its values"));
    }
    let (points, seeds) = (counts.points, record.seeds.len());
    if points.saturating_mul(seeds) > MAX_RUNS {
        let blamed = [origin(settings.runs.as_ref()), origin(settings.seeds.as_ref())];
        let blamed = blamed.into_iter().find(|&origin| *origin != Origin::Unknown);
        let message = format!("{points} points × {seeds} runs is past the limit of 10^15 runs");
        return Err(PlanError::new(message)
            .at(blamed.unwrap_or(origin(settings.margin.as_ref())))
            .help("ask for fewer runs or fewer points"));
    }
    Ok(())
}

pub fn origin<T>(given: Option<&Given<T>>) -> &Origin {
    given.map_or(&Origin::Unknown, |given| &given.origin)
}
