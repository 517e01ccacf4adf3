//! The points of a plan, whether a grid or a list, and the filter that both go through.

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::listed::Listed;
use super::{Overfull, PlanError, Record, Settings, sample};
use crate::model::{Parameter, Point, Setup, SetupError};

/// Points that differ only in their turn limit, and so are read off the same games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series<'a> {
    /// What the points share.
    pub setup: Setup,
    /// In ascending order, and never none.
    pub limits: &'a [u32],
}

impl Series<'_> {
    /// The points, in order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.limits.iter().map(move |&turns| Point { setup: self.setup, turns })
    }
}

/// What became of the combinations that a plan started from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub points: u64,
    pub series: u64,
    /// Skipped for having more people than cells.
    pub overfull: u64,
    /// Left out by `population`.
    pub off_population: u64,
    /// Rows of a table, or draws of a sample, that repeat an earlier one.
    pub repeated: u64,
}

#[derive(Clone, Debug)]
pub enum Space {
    Grid(Grid),
    Listed(Listed),
}

impl Space {
    pub fn new(record: &Record, settings: &Settings) -> Result<(Self, Census), PlanError> {
        let filter = Filter::new(record);
        let (listed, census) = match (&settings.points, record.sample.zip(record.sample_seed)) {
            (Some(table), _) => Listed::from_table(&table.value, record, &filter, settings)?,
            (None, Some((size, seed))) => {
                let points = sample::latin_hypercube(record, size as usize, seed);
                Listed::new(points.into_iter().map(|values| (values, None)), &filter, settings)?
            }
            (None, None) => {
                let (grid, census) = Grid::new(record, filter, settings)?;
                return Ok((Self::Grid(grid), census));
            }
        };
        Ok((Self::Listed(listed), census))
    }

    pub fn series(&self) -> Box<dyn Iterator<Item = Series<'_>> + Send + '_> {
        match self {
            Self::Grid(grid) => Box::new(grid.series()),
            Self::Listed(listed) => Box::new(listed.series()),
        }
    }

    pub fn values(&self, parameter: Parameter) -> Vec<u32> {
        match self {
            Self::Grid(grid) => grid.values(parameter).to_vec(),
            Self::Listed(listed) => listed.values(parameter),
        }
    }
}

/// `population` and `overfull`. A point that the first leaves out is never overfull.
#[derive(Clone, Debug)]
pub struct Filter {
    /// For each possible total of people, whether it is wanted.
    totals: Option<Vec<bool>>,
    overfull: Overfull,
}

impl Filter {
    fn new(record: &Record) -> Self {
        let most = 3 * u64::from(*Parameter::Zombies.range().end());
        let totals = record.population.as_ref().map(|wanted| {
            (0..=most.min(wanted.max())).map(|total| wanted.contains(total)).collect()
        });
        Self { totals, overfull: record.overfull }
    }

    pub fn wants_all(&self) -> bool {
        self.totals.is_none()
    }

    #[inline]
    pub fn wants(&self, people: u32) -> bool {
        self.totals.as_ref().is_none_or(|totals| totals.get(people as usize) == Some(&true))
    }

    /// Passes if overfull points are to be skipped.
    pub fn allow(&self, overfull: SetupError) -> Result<(), PlanError> {
        match self.overfull {
            Overfull::Skip => Ok(()),
            Overfull::Error => Err(PlanError::new(overfull).help(
                "lower a population or raise `map_size`; or leave such points out with \
                 `overfull = \"skip\"` (`--overfull skip`)",
            )),
        }
    }
}
