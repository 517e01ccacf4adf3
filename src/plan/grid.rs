//! All combinations of the levels, counted and walked without being listed.

use std::collections::BTreeMap;
use std::iter::{from_fn, once};

use super::check;
use super::error::PlanError;
use super::filter::Filter;
use super::limits::MAX_COMBINATIONS;
use super::record::Record;
use super::series::{PointCounts, Series};
use super::settings::Settings;
use crate::model::Parameter::{Hunters, MapSize, Obstacles, Turns, Victims, Zombies};
use crate::model::{Codes, Parameter, Setup, SetupError};

/// Stands for the map size of a list that is the same on every map.
const ANY_MAP: u32 = 0;

#[derive(Clone, Debug)]
pub struct Grid {
    /// Each parameter's codes, in ascending order. Densities have a list for each map size.
    codes: BTreeMap<(Parameter, u32), Vec<u32>>,
    /// With `population`, by map size: the sums of zombies and victims that some number of
    /// hunters brings to a wanted total.
    useful_sums: BTreeMap<u32, Vec<u32>>,
    filter: Filter,
}

impl Grid {
    pub fn new(record: &Record, settings: &Settings) -> Result<(Self, PointCounts), PlanError> {
        let count = |parameter| record.levels(parameter).map_or(1, |levels| levels.set.len());
        let limits = count(Turns);
        check::turn_limits(limits, settings)?;
        let of_setups = Parameter::all().filter(|&parameter| parameter != Turns);
        let combinations = of_setups.map(count).fold(1, u64::saturating_mul);
        if combinations > MAX_COMBINATIONS {
            return Err(PlanError::new(format!(
                "{combinations} combinations of the parameters, turn limits aside, are past the \
                 limit of {MAX_COMBINATIONS}"
            ))
            .help("give the ranges a step, or explore them with `sample`"));
        }

        let grid = Self::list(record);
        let mut counts = grid.count(settings)?;
        counts.repeated = combinations - counts.series - counts.overfull - counts.off_population;
        counts.points = counts.series * limits;
        for lost in [&mut counts.overfull, &mut counts.off_population, &mut counts.repeated] {
            *lost *= limits;
        }
        Ok((grid, counts))
    }

    fn list(record: &Record) -> Self {
        let (codes, useful_sums) = Default::default();
        let mut grid = Self { codes, useful_sums, filter: Filter::new(record) };
        let sizes = record.levels(MapSize).map(|sizes| sizes.on_map(ANY_MAP)).unwrap_or_default();
        let maps = |is_density| if is_density { &sizes[..] } else { &[ANY_MAP] };
        for parameter in Parameter::all() {
            let levels = record.levels(parameter);
            for &map in maps(record.is_density(parameter)) {
                let usual = || Vec::from_iter(parameter.default());
                grid.codes
                    .insert((parameter, map), levels.map_or_else(usual, |it| it.on_map(map * map)));
            }
        }
        for &map in maps(Parameter::POPULATIONS.iter().any(|&it| record.is_density(it))) {
            let sums = grid.filter.totals.as_ref().map(|totals| grid.find_sums(totals, map));
            grid.useful_sums.extend(sums.map(|sums| (map, sums)));
        }
        grid
    }

    fn find_sums(&self, totals: &[u32], map: u32) -> Vec<u32> {
        let most = |parameter| self.codes(parameter, map).last().map_or(0, |&most| most as usize);
        let mut is_wanted = vec![false; Parameter::POPULATIONS.map(most).iter().sum::<usize>() + 1];
        for &total in &totals[..totals.partition_point(|&it| (it as usize) < is_wanted.len())] {
            is_wanted[total as usize] = true;
        }
        let mut is_useful = vec![false; most(Zombies) + most(Victims) + 1];
        for &hunters in self.codes(Hunters, map) {
            let with_hunters = &is_wanted[hunters as usize..];
            is_useful.iter_mut().zip(with_hunters).for_each(|(useful, wanted)| *useful |= wanted);
        }
        (0..).zip(is_useful).filter_map(|(sum, is_useful)| is_useful.then_some(sum)).collect()
    }

    fn codes(&self, parameter: Parameter, map_size: u32) -> &[u32] {
        let on = |map| self.codes.get(&(parameter, map));
        on(ANY_MAP).or_else(|| on(map_size)).map_or(&[], Vec::as_slice)
    }

    pub fn series(&self) -> impl Iterator<Item = Series<'_>> {
        let limits = self.codes(Turns, ANY_MAP);
        let rows = self.towns(|_| true).flat_map(|town| self.rows(town));
        rows.flat_map(move |(row, hunters)| {
            let fitting = self.wanted(&row, split_hunters(&row, hunters).0);
            fitting.map(move |hunters| Series { setup: Setup { hunters, ..row }, limits })
        })
    }

    /// Counts setups. Only the map's size and obstacles decide who fits, so only they are walked.
    fn count(&self, settings: &Settings) -> Result<PointCounts, PlanError> {
        let decides = |parameter| [MapSize, Obstacles].contains(&parameter);
        let others = before_populations().filter(|&parameter| !decides(parameter));
        let weight: u64 = others.map(|other| self.codes(other, ANY_MAP).len() as u64).product();
        let mut counts = PointCounts::default();
        for town in self.towns(decides) {
            let sizes = Parameter::POPULATIONS.map(|it| self.codes(it, town.map_size).len() as u64);
            let (mut kept, mut overfull) = (0, 0);
            for (row, hunters) in self.rows(town) {
                let (fitting, too_many) = split_hunters(&row, hunters);
                if overfull == 0
                    && let Some(hunters) = self.wanted(&row, too_many).next()
                {
                    self.allow(Setup { hunters, ..row }, settings)?;
                }
                let count = |hunters: &[u32]| match self.filter.totals {
                    None => hunters.len() as u64,
                    Some(_) => self.wanted(&row, hunters).count() as u64,
                };
                (kept, overfull) = (kept + count(fitting), overfull + count(too_many));
            }
            counts.series += weight * kept;
            counts.overfull += weight * overfull;
            counts.off_population += weight * (sizes.iter().product::<u64>() - kept - overfull);
        }
        let smallest = Codes::default().with(MapSize, self.codes(MapSize, ANY_MAP)[0]);
        for &edges in self.codes(Parameter::Edges, ANY_MAP) {
            self.allow(Setup::unchecked(&smallest.with(Parameter::Edges, edges)), settings)?;
        }
        Ok(counts)
    }

    /// Passes if the setup is playable or to be skipped. An error points at the likeliest cause.
    fn allow(&self, setup: Setup, settings: &Settings) -> Result<(), PlanError> {
        let Err(flaw) = setup.checked() else { return Ok(()) };
        let largest = Parameter::POPULATIONS.into_iter().max_by_key(|&it| setup.codes()[it]);
        let blamed = match flaw {
            SetupError::NarrowTorus => Some(MapSize),
            SetupError::TooManyObstacles { .. } => Some(Obstacles),
            _ => largest,
        };
        let origin = check::origin(blamed.and_then(|parameter| settings.get(parameter)));
        self.filter.allow(flaw).map_err(|error| error.at(origin))
    }

    /// Every combination of some of the parameters that sort before the populations, in order.
    fn towns(&self, varies: impl Fn(Parameter) -> bool) -> impl Iterator<Item = Setup> + Send {
        let mut towns: Box<dyn Iterator<Item = Codes> + Send> = Box::new(once(Codes::default()));
        for parameter in before_populations().filter(|&parameter| varies(parameter)) {
            towns = Box::new(towns.flat_map(move |town| {
                self.codes(parameter, town[MapSize]).iter().map(move |&it| town.with(parameter, it))
            }));
        }
        towns.map(|codes| Setup::unchecked(&codes))
    }

    /// A town with each useful number of zombies and victims, and the hunters to try beside them.
    fn rows(&self, town: Setup) -> impl Iterator<Item = (Setup, &[u32])> {
        let [zombies, victims, hunters] =
            Parameter::POPULATIONS.map(|population| self.codes(population, town.map_size));
        let sums = self.useful_sums.get(&ANY_MAP).or(self.useful_sums.get(&town.map_size));
        zombies.iter().flat_map(move |&zombies| {
            let victims = adding_up(zombies, victims, sums.map(Vec::as_slice));
            victims.map(move |victims| (Setup { zombies, victims, ..town }, hunters))
        })
    }

    fn wanted<'a>(
        &'a self,
        row: &Setup,
        hunters: &'a [u32],
    ) -> impl Iterator<Item = u32> + use<'a> {
        adding_up(row.people(), hunters, self.filter.totals.as_deref())
    }
}

fn before_populations() -> impl Iterator<Item = Parameter> {
    Parameter::all().take_while(|&parameter| parameter != Zombies)
}

/// The numbers of hunters that fit beside a row's people and obstacles, and the rest.
fn split_hunters<'a>(row: &Setup, hunters: &'a [u32]) -> (&'a [u32], &'a [u32]) {
    hunters.split_at(hunters.partition_point(|&hunters| hunters as i32 <= row.spare_cells()))
}

/// The values that bring `base` to one of the totals, or all of them if there are no totals. Each
/// list skips ahead to the other, so what does not match costs next to nothing.
fn adding_up<'a>(
    base: u32,
    mut values: &'a [u32],
    mut totals: Option<&'a [u32]>,
) -> impl Iterator<Item = u32> {
    from_fn(move || {
        while let Some(totals) = &mut totals {
            let sum = base + values.first()?;
            *totals = &totals[totals.partition_point(|&total| total < sum)..];
            let total = *totals.first()?;
            if total == sum {
                break;
            }
            values = &values[values.partition_point(|&value| base + value < total)..];
        }
        values.split_off_first().copied()
    })
}
