//! All combinations of the levels, counted and walked without being listed.
//!
//! Only the map and the obstacles decide who fits. The parameters that sort after them, such as
//! the chances, merely repeat the same populations. So a grid is walked in [`Block`]s, whose sizes
//! are known, and a series can be found by its index without passing all those before it.

use std::collections::{BTreeMap, BTreeSet};

use super::check;
use super::error::PlanError;
use super::filter::Filter;
use super::ground::{Ground, adding_up};
use super::keys::Settings;
use super::limits::MAX_COMBINATIONS;
use super::record::Record;
use super::series::{PointCounts, Series};
use super::value_set::ValueSet;
use crate::model::Parameter::{
    Edges, Generator, Map, MapSize, Obstacles, Outbreak, Scenario, Turns, Zombies,
};
use crate::model::{Coded, Codes, Parameter, Rules, Setup, SetupError};

#[derive(Clone, Debug)]
pub struct Grid {
    /// The codes of each parameter that is the same on every ground, the turn limit aside.
    codes: BTreeMap<Parameter, ValueSet>,
    limits: Vec<u32>,
    grounds: Vec<Ground>,
    /// For each ground and each number of obstacles on it, how many populations are played there.
    kept: Vec<Vec<u64>>,
    filter: Filter,
}

/// The series that agree in every parameter up to the obstacles.
#[derive(Clone, Copy)]
struct Block<'a> {
    codes: Codes,
    ground: &'a Ground,
    /// How many populations each of its variants has.
    kept: u64,
    /// The combinations of the later assumptions and readings.
    variants: u64,
}

/// The parameters that make a block's variants, in order.
fn variant_parameters() -> impl DoubleEndedIterator<Item = Parameter> {
    Parameter::all().filter(|&parameter| Obstacles < parameter && parameter < Zombies)
}

/// The combinations of all parameters but the turn limit, kept or not.
pub fn combinations(record: &Record) -> u64 {
    let count = |parameter| record.levels(parameter).map_or(1, |levels| levels.set.len());
    let has_open_square = record.levels(Map).is_none_or(|maps| maps.set.min() == 0);
    let grounds = if has_open_square { count(Map) - 1 + count(MapSize) } else { count(Map) };
    let others = Parameter::all().filter(|parameter| ![Map, MapSize, Turns].contains(parameter));
    others.map(count).fold(grounds, u64::saturating_mul)
}

pub fn check_combinations(combinations: u64) -> Result<(), PlanError> {
    if combinations <= MAX_COMBINATIONS {
        return Ok(());
    }
    Err(PlanError::new(format!(
        "{combinations} combinations of the parameters, turn limits aside, are past the limit of \
         {MAX_COMBINATIONS}"
    ))
    .help("give the ranges a step, or explore them with `sample`"))
}

impl Grid {
    pub fn new(record: &Record, settings: &Settings) -> Result<(Self, PointCounts), PlanError> {
        let codes_of = |parameter: Parameter| match record.levels(parameter) {
            Some(levels) => levels.set.clone(),
            None => ValueSet::single(parameter.default().unwrap_or(0).into()),
        };
        let limits = codes_of(Turns);
        check::turn_limits(limits.len(), settings)?;
        let combinations = combinations(record);
        check_combinations(combinations)?;

        let filter = Filter::new(record);
        let shared =
            [Scenario, Parameter::Rules, Generator, Edges].into_iter().chain(variant_parameters());
        let mut grid = Self {
            codes: shared.map(|parameter| (parameter, codes_of(parameter))).collect(),
            limits: limits.iter().map(|limit| limit as u32).collect(),
            grounds: Ground::all(record, &filter),
            kept: Vec::new(),
            filter,
        };
        grid.check_grounds(settings)?;
        let setups = grid.count(settings)?;
        grid.check_readings(settings)?;

        let accounted = setups.series + setups.overfull + setups.off_population + setups.unplayable;
        let points = |setups: u64| setups * limits.len();
        let counts = PointCounts {
            series: setups.series,
            points: points(setups.series),
            overfull: points(setups.overfull),
            off_population: points(setups.off_population),
            unplayable: points(setups.unplayable),
            repeated: points(combinations - accounted),
        };
        Ok((grid, counts))
    }

    /// The series from this index on.
    pub fn series_from(&self, mut index: u64) -> impl Iterator<Item = Series<'_>> + Send {
        // Whole blocks are skipped first, then whole variants, and last single populations.
        let blocks = self.blocks().filter_map(move |block| {
            let size = block.kept * block.variants;
            let skipped = index.min(size);
            index -= skipped;
            (skipped < size).then_some((block, skipped))
        });
        let towns = blocks.flat_map(move |(block, skipped)| {
            let first = skipped / block.kept;
            (first..block.variants).map(move |variant| {
                let skipped = if variant == first { skipped % block.kept } else { 0 };
                (self.town(&block, variant), block.ground, skipped)
            })
        });
        let setups = towns.flat_map(|(town, ground, skipped)| self.populate(town, ground, skipped));
        setups.map(|setup| Series { setup, limits: &self.limits })
    }

    /// The counts or sizes that a parameter has on any ground.
    pub fn codes_on_grounds(&self, parameter: Parameter) -> BTreeSet<u32> {
        let mut codes = BTreeSet::new();
        for ground in &self.grounds {
            match parameter {
                MapSize => codes.extend([ground.setup.map_size]),
                _ => codes.extend(ground.counts(parameter).iter()),
            }
        }
        codes
    }

    fn blocks(&self) -> impl Iterator<Item = Block<'_>> + Send {
        let rule_sets = self.combinations(Codes::default(), [Scenario, Parameter::Rules]);
        rule_sets.flat_map(move |codes| {
            let variants = self.variants(Rules::from_code(codes[Parameter::Rules]));
            self.grounds.iter().zip(&self.kept).flat_map(move |(ground, kept)| {
                let Setup { map, map_size, .. } = ground.setup;
                let on_ground = codes.with(Map, map.code()).with(MapSize, map_size);
                self.combinations(on_ground, [Generator, Edges]).flat_map(move |codes| {
                    ground.obstacles.iter().zip(kept).map(move |(&obstacles, &kept)| Block {
                        codes: codes.with(Obstacles, obstacles),
                        ground,
                        kept,
                        variants,
                    })
                })
            })
        })
    }

    /// These codes with each combination of the values of two parameters, the second varying faster.
    fn combinations(
        &self,
        codes: Codes,
        [first, second]: [Parameter; 2],
    ) -> Box<dyn Iterator<Item = Codes> + Send + '_> {
        let with_each_value = move |codes: Codes, parameter: Parameter| {
            self.codes[&parameter].iter().map(move |code| codes.with(parameter, code as u32))
        };
        let with_first = with_each_value(codes, first);
        Box::new(with_first.flat_map(move |codes| with_each_value(codes, second)))
    }

    /// How many variants can be played under a rule set. The original rules take only the default
    /// of each reading.
    fn variants(&self, rules: Rules) -> u64 {
        let choices = |parameter: Parameter| {
            let codes = &self.codes[&parameter];
            let only_playable = parameter.default().filter(|_| is_settled(rules, parameter));
            match only_playable {
                Some(default) if codes.contains(default.into()) => 1,
                Some(_) => 0,
                None => codes.len(),
            }
        };
        variant_parameters().map(choices).product()
    }

    /// A variant of a block, with no people yet. `variant` is a mixed-radix number, with a digit for
    /// each parameter.
    fn town(&self, block: &Block, mut variant: u64) -> Setup {
        let mut codes = block.codes;
        let rules = Rules::from_code(codes[Parameter::Rules]);
        for parameter in variant_parameters().rev().filter(|&it| !is_settled(rules, it)) {
            let values = &self.codes[&parameter];
            codes[parameter] = values.get(variant % values.len()) as u32;
            variant /= values.len();
        }
        Setup::unchecked(&codes)
    }

    /// A town with each of the populations that are played in it, but for the first `skipped`.
    fn populate<'a>(
        &'a self,
        town: Setup,
        ground: &'a Ground,
        mut skipped: u64,
    ) -> impl Iterator<Item = Setup> + Send + 'a {
        let rows = ground.rows(town).filter_map(move |row| {
            let (fitting, _) = ground.split_hunters(&row);
            if skipped == 0 {
                return Some((row, fitting, 0));
            }
            let skipped_here = skipped.min(self.count_wanted(&row, fitting));
            skipped -= skipped_here;
            (skipped == 0).then_some((row, fitting, skipped_here as usize))
        });
        rows.flat_map(move |(row, fitting, skipped)| {
            self.wanted(&row, fitting).skip(skipped).map(move |hunters| Setup { hunters, ..row })
        })
    }

    /// Counts setups, and notes how many populations each block keeps.
    fn count(&mut self, settings: &Settings) -> Result<PointCounts, PlanError> {
        let mut in_one_variant = PointCounts::default();
        let mut all_kept = Vec::new();
        for ground in &self.grounds {
            let mut kept = Vec::new();
            for &obstacles in ground.obstacles.iter() {
                let counts =
                    self.count_in(Setup { obstacles, ..ground.setup }, ground, settings)?;
                kept.push(counts.series);
                in_one_variant.add(&counts);
            }
            all_kept.push(kept);
        }
        self.kept = all_kept;

        let all: u64 = self.codes.values().map(ValueSet::len).product();
        let rule_sets = self.codes[&Parameter::Rules].iter();
        let variants: u64 =
            rule_sets.map(|code| self.variants(Rules::from_code(code as u32))).sum();
        let repeats = [Scenario, Generator, Edges].map(|parameter| self.codes[&parameter].len());
        let playable = variants * repeats.iter().product::<u64>();
        Ok(PointCounts {
            series: in_one_variant.series * playable,
            unplayable: in_one_variant.series * (all - playable),
            overfull: in_one_variant.overfull * all,
            off_population: in_one_variant.off_population * all,
            ..PointCounts::default()
        })
    }

    /// What becomes of the populations in one town.
    fn count_in(
        &self,
        town: Setup,
        ground: &Ground,
        settings: &Settings,
    ) -> Result<PointCounts, PlanError> {
        let mut counts = PointCounts::default();
        for row in ground.rows(town) {
            let (fitting, too_many) = ground.split_hunters(&row);
            if counts.overfull == 0
                && let Some(hunters) = self.wanted(&row, too_many).next()
            {
                let setup = Setup { hunters, ..row };
                self.allow(setup.checked().map(drop), &setup, settings)?;
            }
            counts.series += self.count_wanted(&row, fitting);
            counts.overfull += self.count_wanted(&row, too_many);
        }
        let all: u64 = ground.populations.iter().map(|counts| counts.len() as u64).product();
        counts.off_population = all - counts.series - counts.overfull;
        Ok(counts)
    }

    /// Refuses what a map rules out whatever else is played on it.
    fn check_grounds(&self, settings: &Settings) -> Result<(), PlanError> {
        for ground in &self.grounds {
            let [zombies, victims, hunters] = ground.populations.each_ref().map(|it| it[0]);
            let fewest = Setup { zombies, victims, hunters, ..ground.setup };
            for codes in self.combinations(fewest.codes(), [Edges, Outbreak]) {
                let setup = Setup::unchecked(&codes);
                match setup.checked() {
                    // Whether that matters depends on `population`, and is found out in counting.
                    Err(SetupError::Overfull { .. } | SetupError::MapOverfull { .. }) => {}
                    checked => self.allow(checked.map(drop), &setup, settings)?,
                }
            }
        }
        Ok(())
    }

    fn check_readings(&self, settings: &Settings) -> Result<(), PlanError> {
        for reading in Parameter::READINGS {
            for codes in self.combinations(Codes::default(), [Parameter::Rules, reading]) {
                let setup = Setup::unchecked(&codes);
                self.allow(setup.check_readings(), &setup, settings)?;
            }
        }
        Ok(())
    }

    /// Passes if a setup is playable or to be skipped. An error points at the likeliest cause.
    fn allow(
        &self,
        checked: Result<(), SetupError>,
        setup: &Setup,
        settings: &Settings,
    ) -> Result<(), PlanError> {
        let Err(flaw) = checked else { return Ok(()) };
        let blamed = match flaw {
            SetupError::NarrowTorus => Some(MapSize),
            SetupError::TooManyObstacles { .. } => Some(Obstacles),
            SetupError::ReadingOfOriginal(parameter)
            | SetupError::SettledByMap { parameter, .. }
            | SetupError::FewerThanDrawn { population: parameter, .. } => Some(parameter),
            SetupError::MapOverfull { letter, .. } => Parameter::POPULATIONS
                .into_iter()
                .find(|population| population.name().starts_with(letter)),
            _ => Parameter::POPULATIONS.into_iter().max_by_key(|&it| setup.codes()[it]),
        };
        let origin = check::origin(blamed.and_then(|parameter| settings.get(parameter)));
        self.filter.allow(&flaw).map_err(|error| error.at(origin))
    }

    /// Those of these numbers of hunters that `population` wants beside a row's people.
    fn wanted<'a>(
        &'a self,
        row: &Setup,
        hunters: &'a [u32],
    ) -> impl Iterator<Item = u32> + use<'a> {
        adding_up(row.zombies + row.victims, hunters, self.filter.totals.as_deref())
    }

    fn count_wanted(&self, row: &Setup, hunters: &[u32]) -> u64 {
        match self.filter.totals {
            None => hunters.len() as u64,
            Some(_) => self.wanted(row, hunters).count() as u64,
        }
    }
}

/// Whether a rule set has its own answer to a reading.
fn is_settled(rules: Rules, parameter: Parameter) -> bool {
    rules == Rules::Original && parameter.is_reading()
}
