//! Checks that the settings are in range and go together, and fills in the defaults.

use std::ops::RangeInclusive;

use super::error::{Origin, PlanError};
use super::keys::{Key, Settings};
use super::limits::{
    DEFAULT_RUNS, MAX_LISTED_POINTS, MAX_RUNS, MAX_TURN_LIMITS, MIN_MARGIN, enough_for,
};
use super::metric::Metric;
use super::record::Record;
use super::series::PointCounts;
use super::settings::{FirstSeed, Given};
use super::sources;
use super::value_set::ValueSet;
use crate::message::Advice;
use crate::model::{Counter, MAX_SEED, Parameter, PlanLabels};

/// A first seed is drawn from these. They lie far from the usual seeds, and from the last one.
const RANDOM_FIRST_SEEDS: RangeInclusive<u64> = 1_000_000_000..=999_999_999_999;

impl Record {
    /// Checks the settings, short of their points.
    pub fn checked(settings: &Settings) -> Result<Self, PlanError> {
        let settings = &*settings.with_one_map_list()?;
        let (sample, sample_seed) = sample(settings)?.unzip();
        let of_a_table = [(Key::ByRow, settings.by_row), (Key::Label, settings.label.is_some())];
        for (key, is_set) in of_a_table {
            if is_set && settings.points.is_none() {
                return Err(PlanError::new(format!("`{key}` is for a table, and there is none"))
                    .help(format!("give `points`, or leave `{key}` out")));
            }
        }
        let scenarios = sources::scenario_list(settings)?;
        let selected = sources::selected(settings, scenarios)?;
        let played = sources::played(settings, scenarios, selected.as_ref())?;
        let parameters = sources::of_top_level(settings, played)?;
        let margin = margin(settings)?;
        let first_seed = first_seed(settings)?;
        let runs = settings.runs.as_ref().map(|runs| runs.value);
        Ok(Record {
            title: settings.title.clone(),
            scenarios: sources::of_scenarios(settings, &parameters)?,
            parameters,
            selected,
            labels: PlanLabels { scenarios, maps: settings.map_list() },
            seeds: seeds(settings, first_seed)?,
            first_seed,
            margin,
            most_runs: runs.filter(|&runs| margin.is_some_and(|it| runs >= enough_for(it))),
            overfull: settings.overfull,
            population: settings.population.clone().map(|given| given.value),
            sample,
            sample_seed,
            from_table: settings.points.is_some(),
            label: settings.label.clone().map(|given| given.value),
            metric: metric(settings)?,
            summary_only: settings.summary_only,
            peak: settings.peak,
            by_row: settings.by_row,
        })
    }
}

fn metric(settings: &Settings) -> Result<Option<Metric>, PlanError> {
    let Some(Given { value: metric, origin }) = &settings.metric else { return Ok(None) };
    if !settings.peak && !Metric::every(Counter::ALL).any(|counted| counted == *metric) {
        return Err(PlanError::new(format!("`{}` is not counted unless asked for", metric.name()))
            .at(origin)
            .help(Advice::set("count it", Key::Peak.name(), true)));
    }
    Ok(Some(*metric))
}

fn first_seed(settings: &Settings) -> Result<u64, PlanError> {
    let Some(Given { value, origin }) = &settings.first_seed else { return Ok(1) };
    if settings.seeds.is_some() {
        return Err(PlanError::new("`first_seed` cannot go with `seeds`")
            .at(origin)
            .help("keep one: `first_seed` is where `runs` or a margin starts to count"));
    }
    Ok(match *value {
        FirstSeed::Seed(seed) => seed,
        FirstSeed::Random => {
            // Forked processes inherit the generator's state, and would all draw the same seed.
            let _ = rand::rng().reseed();
            rand::random_range(RANDOM_FIRST_SEEDS)
        }
    })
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
            "a margin counts its seeds up from `first_seed`: remove `seeds`, and cap it with `runs` \
             if need be",
        ));
    }
    Ok(Some(*margin))
}

fn seeds(settings: &Settings, first: u64) -> Result<ValueSet, PlanError> {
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
    let last = first.saturating_add(runs - 1);
    if last > MAX_SEED {
        return Err(PlanError::new(format!(
            "{runs} runs from seed {first} would pass the last seed"
        ))
        .at(origin(settings.first_seed.as_ref()))
        .help(format!("seeds go up to {MAX_SEED}, which a spreadsheet keeps exactly")));
    }
    ValueSet::range(first, last).map_err(PlanError::new)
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
    if counts.points == 0 && counts.unplayable > 0 {
        return Err(PlanError::new(
            "no point is left: the original rules go with no other reading",
        )
        .help("choose another rule set, or give each reading its default too"));
    }
    if counts.points == 0 && counts.overfull > 0 && !record.labels.maps.is_empty() {
        return Err(PlanError::new(
            "no point is left: none fits on the cells that its map has for it",
        )
        .help("lower the populations, or draw more cells for them"));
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
