//! One map of a grid, with the numbers of people and obstacles that are to be tried on it.

use std::iter::from_fn;
use std::sync::Arc;

use super::filter::Filter;
use super::maps::labels_in;
use super::record::Record;
use crate::model::Parameter::{Hunters, Map, MapSize, Obstacles};
use crate::model::{Codes, Label, Parameter, Setup};

/// A drawn map, or the open square at one size.
#[derive(Clone, Debug)]
pub struct Ground {
    /// A setup on this map, with every other parameter at its default.
    pub setup: Setup,
    /// Each list of counts is in ascending order. Grounds share a list that is the same for all.
    pub obstacles: Arc<[u32]>,
    pub populations: [Arc<[u32]>; 3],
    /// With `population`: the sums of zombies and victims that some number of hunters brings to a
    /// wanted total.
    useful_sums: Option<Arc<[u32]>>,
}

impl Ground {
    /// A plan's grounds, in order.
    pub fn all(record: &Record, filter: &Filter) -> Vec<Self> {
        let mut grounds: Vec<Self> = Vec::new();
        for setup in empty_maps(record) {
            grounds.push(Self::new(setup, record, filter, grounds.last()));
        }
        grounds
    }

    fn new(setup: Setup, record: &Record, filter: &Filter, previous: Option<&Self>) -> Self {
        let depends_on_map = |it| record.is_density(it) || record.follows_map(it);
        let counts = |parameter| match (previous, record.levels(parameter)) {
            (Some(previous), _) if !depends_on_map(parameter) => previous.counts(parameter).clone(),
            (_, Some(levels)) => levels.on_map(setup.open_cells()).into(),
            (_, None) => [setup.least(parameter)].into(),
        };
        let populations = Parameter::POPULATIONS.map(counts);
        let useful_sums = match previous {
            Some(previous) if previous.populations == populations => previous.useful_sums.clone(),
            _ => filter.totals.as_ref().map(|totals| useful_sums(&populations, totals)),
        };
        Self { setup, obstacles: counts(Obstacles), populations, useful_sums }
    }

    /// The values of `obstacles` or of a population.
    pub fn counts(&self, parameter: Parameter) -> &Arc<[u32]> {
        parameter.kind().map_or(&self.obstacles, |kind| &self.populations[kind as usize])
    }

    /// A town on this ground with each useful number of zombies and victims, and no hunter yet.
    pub fn rows(&self, town: Setup) -> impl Iterator<Item = Setup> {
        let [zombies, victims, _] = &self.populations;
        zombies.iter().flat_map(move |&zombies| {
            let victims = adding_up(zombies, victims, self.useful_sums.as_deref());
            victims.map(move |victims| Setup { zombies, victims, ..town })
        })
    }

    /// The numbers of hunters that fit beside a row's people and obstacles, and the rest.
    pub fn split_hunters(&self, row: &Setup) -> (&[u32], &[u32]) {
        let hunters = self.counts(Hunters);
        let fitting = match row.most(Hunters) {
            Some(most) => hunters.partition_point(|&count| count <= most),
            None => 0,
        };
        hunters.split_at(fitting)
    }
}

/// A setup for each drawn map, and for each size of the open square.
fn empty_maps(record: &Record) -> Vec<Setup> {
    let usual = Setup::unchecked(&Codes::default());
    let maps = match record.levels(Map) {
        Some(maps) => labels_in(&maps.set).collect(),
        None => vec![Label::NONE],
    };
    let mut setups = Vec::new();
    for map in maps {
        let sizes = match (map.drawing(), record.levels(MapSize)) {
            (Some(drawing), _) => vec![drawing.side()],
            (None, Some(sizes)) => sizes.set.iter().map(|size| size as u32).collect(),
            (None, None) => vec![usual.map_size],
        };
        setups.extend(sizes.into_iter().map(|map_size| Setup { map, map_size, ..usual }));
    }
    setups
}

fn useful_sums([zombies, victims, hunters]: &[Arc<[u32]>; 3], totals: &[u32]) -> Arc<[u32]> {
    let most = |counts: &[u32]| counts.last().map_or(0, |&most| most as usize);
    let mut is_wanted = vec![false; most(zombies) + most(victims) + most(hunters) + 1];
    for &total in totals {
        if let Some(is_wanted) = is_wanted.get_mut(total as usize) {
            *is_wanted = true;
        }
    }
    let mut is_useful = vec![false; most(zombies) + most(victims) + 1];
    for &hunters in hunters.iter() {
        let with_hunters = &is_wanted[hunters as usize..];
        for (useful, wanted) in is_useful.iter_mut().zip(with_hunters) {
            *useful |= wanted;
        }
    }
    (0..).zip(is_useful).filter_map(|(sum, is_useful)| is_useful.then_some(sum)).collect()
}

/// The values that bring `base` to one of the totals, or all of them if there are no totals. Each
/// list skips ahead to the other, so what does not match costs next to nothing.
pub fn adding_up<'a>(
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
