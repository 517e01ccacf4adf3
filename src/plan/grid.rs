//! All combinations of the value sets, counted and walked without being listed.

use super::space::{Census, Filter, Series};
use super::{MAX_COMBINATIONS, PlanError, Record, Settings, check};
use crate::model::{Parameter, Rules, Setup};

#[derive(Clone, Debug)]
pub struct Grid {
    /// Indexed by [`Parameter`].
    values: [Vec<u32>; 6],
    filter: Filter,
}

impl Grid {
    pub fn new(
        record: &Record,
        filter: Filter,
        settings: &Settings,
    ) -> Result<(Self, Census), PlanError> {
        let sets = Parameter::ALL.map(|parameter| record.values(parameter));
        let [setups @ .., limits] =
            sets.each_ref().map(|set| set.as_ref().map_or(0, |set| set.len()));
        check::turn_limits(limits, settings)?;
        let combinations = setups.into_iter().fold(1, u64::saturating_mul);
        if combinations > MAX_COMBINATIONS {
            return Err(PlanError::new(format!(
                "{combinations} combinations of rules, map sizes and populations are past the \
                 limit of {MAX_COMBINATIONS}"
            ))
            .help("give the ranges a step, or explore them with `sample`"));
        }
        let list = |set: Option<super::ValueSet>| {
            set.iter().flat_map(|set| set.iter()).map(|value| value as u32).collect()
        };
        let grid = Self { values: sets.map(list), filter };

        let (series, overfull) = grid.count(settings)?;
        let census = Census {
            points: series * limits,
            series,
            overfull: overfull * limits,
            off_population: (combinations - series - overfull) * limits,
            repeated: 0,
        };
        Ok((grid, census))
    }

    pub fn values(&self, parameter: Parameter) -> &[u32] {
        &self.values[parameter as usize]
    }

    pub fn series(&self) -> impl Iterator<Item = Series<'_>> {
        let limits = self.values(Parameter::Turns);
        self.rows().flat_map(move |row| {
            let (fitting, _) = self.split_hunters(&row);
            self.wanted(row, fitting).map(move |setup| Series { setup, limits })
        })
    }

    /// The wanted setups that fit the map, and those that do not.
    fn count(&self, settings: &Settings) -> Result<(u64, u64), PlanError> {
        let (mut kept, mut overfull) = (0, 0);
        self.rows().try_for_each(|row| {
            let (fitting, too_many) = self.split_hunters(&row);
            let count = |hunters: &[u32]| match self.filter.wants_all() {
                true => hunters.len() as u64,
                false => self.wanted(row, hunters).count() as u64,
            };
            if overfull == 0
                && let Some(first) = self.wanted(row, too_many).next()
            {
                self.allow(first, settings)?;
            }
            kept += count(fitting);
            overfull += count(too_many);
            Ok::<_, PlanError>(())
        })?;
        Ok((kept, overfull))
    }

    /// Applies `overfull`, blaming the largest of the setup's populations.
    fn allow(&self, setup: Setup, settings: &Settings) -> Result<(), PlanError> {
        let Setup { rules, map_size, zombies, victims, hunters } = setup;
        let Err(overfull) = Setup::new(rules, map_size, zombies, victims, hunters) else {
            return Ok(());
        };
        let (_, largest) = (zombies, Parameter::Zombies)
            .max((victims, Parameter::Victims))
            .max((hunters, Parameter::Hunters));
        self.filter.allow(overfull).map_err(|error| error.at(check::origin(settings.get(largest))))
    }

    /// Every combination with no hunters yet, in order, overfull or not.
    fn rows(&self) -> impl Iterator<Item = Setup> {
        let each = |parameter| self.values(parameter).iter().copied();
        each(Parameter::Rules).flat_map(move |rules| {
            let rules = Rules::ALL[rules as usize];
            each(Parameter::MapSize).flat_map(move |map_size| {
                each(Parameter::Zombies).flat_map(move |zombies| {
                    let row =
                        move |victims| Setup { rules, map_size, zombies, victims, hunters: 0 };
                    each(Parameter::Victims).map(row)
                })
            })
        })
    }

    /// The numbers of hunters that fit beside a row's people, and the rest.
    fn split_hunters(&self, row: &Setup) -> (&[u32], &[u32]) {
        let hunters = self.values(Parameter::Hunters);
        let fits = |&hunters: &u32| row.people() + hunters <= row.map_size.pow(2);
        hunters.split_at(hunters.partition_point(fits))
    }

    fn wanted(&self, row: Setup, hunters: &[u32]) -> impl Iterator<Item = Setup> {
        let setups = hunters.iter().map(move |&hunters| Setup { hunters, ..row });
        setups.filter(|setup| self.filter.wants(setup.people()))
    }
}
