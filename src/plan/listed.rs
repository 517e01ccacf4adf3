//! Points that are held in memory: those of a table or of a sample.

use std::iter::once;

use super::check;
use super::design::{Design, DesignRow, keep_distinct};
use super::error::{Origin, PlanError};
use super::filter::Filter;
use super::keys::Settings;
use super::levels::Levels;
use super::limits::MAX_LISTED_POINTS;
use super::record::{Record, Source};
use super::sample::latin_hypercube;
use super::series::{PointCounts, Series};
use crate::model::{Codes, Parameter, ParameterSet, Point, Setup, SetupError};

/// The two halves of each point, sorted, so that a series' limits are one slice.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    setups: Vec<Setup>,
    limits: Vec<u32>,
}

/// A row with every combination of the levels that it lacks, in order.
pub fn completions<'a>(
    row: DesignRow,
    lacking: impl Iterator<Item = (Parameter, &'a Levels)>,
) -> Box<dyn Iterator<Item = DesignRow> + 'a> {
    let mut rows: Box<dyn Iterator<Item = DesignRow>> = Box::new(once(row));
    for (parameter, levels) in lacking {
        rows = Box::new(rows.flat_map(move |mut row| {
            levels.set.iter().map(move |level| {
                row.set(parameter, level as u32, levels.is_density);
                row
            })
        }));
    }
    rows
}

/// The codes of a completed row, with the populations that its map gives.
pub fn codes_of(row: &DesignRow, record: &Record) -> Codes {
    let mut codes = row.codes();
    for population in Parameter::POPULATIONS {
        if record.follows_map(population) {
            codes[population] = Setup::unchecked(&codes).least(population);
        }
    }
    codes
}

/// Passes if so many rows, combined with these levels, make no more points than can be held.
fn check_size(name: &str, rows: usize, lacking: &[(Parameter, &Levels)]) -> Result<(), PlanError> {
    let sizes = lacking.iter().map(|(_, levels)| levels.set.len());
    let size = sizes.fold(rows as u64, u64::saturating_mul);
    if (1..=MAX_LISTED_POINTS as u64).contains(&size) {
        return Ok(());
    }
    Err(PlanError::new(format!(
        "{name} makes {size} points, and 1 to {MAX_LISTED_POINTS} are allowed"
    ))
    .help("each row is combined with every value of the parameters that it lacks"))
}

impl Listed {
    pub fn from_design(
        design: &Design,
        record: &Record,
        settings: &Settings,
    ) -> Result<(Self, PointCounts), PlanError> {
        let is_selected = |row: &&DesignRow| {
            let scenario = row.values[Parameter::Scenario].into();
            record.selected.as_ref().is_none_or(|selected| selected.contains(scenario))
        };
        let mut rows: Vec<_> = design.rows.iter().filter(is_selected).copied().collect();
        let all_rows = rows.len();
        keep_distinct(&mut rows);
        let repeated_rows = (all_rows - rows.len()) as u64;

        let lacking: Vec<_> = record.given().collect();
        check_size(&design.name, rows.len(), &lacking)?;
        let mut rows = rows.into_iter().flat_map(|row| completions(row, lacking.iter().copied()));
        let (listed, counts) = Self::new(&mut rows, Some(&design.name), record, settings)?;
        Ok((listed, PointCounts { repeated: counts.repeated + repeated_rows, ..counts }))
    }

    /// Draws a sample. The parameters that are a scenario's `own` are not drawn: each draw is
    /// combined with all their values, so that every scenario is played at the same draws.
    pub fn from_sample(
        (size, seed): (u64, u64),
        own: ParameterSet,
        record: &Record,
        settings: &Settings,
    ) -> Result<(Self, PointCounts), PlanError> {
        let (lacking, sampled): (Vec<_>, Vec<_>) =
            record.given().partition(|&(parameter, _)| own.contains(parameter));
        check_size("the sample", size as usize, &lacking)?;
        let draws = latin_hypercube(&sampled, size as usize, seed);
        let mut rows = draws.into_iter().flat_map(|row| completions(row, lacking.iter().copied()));
        Self::new(&mut rows, None, record, settings)
    }

    /// Filters and sorts points. An error names their line in `file`, if they come from one.
    fn new(
        rows: &mut dyn Iterator<Item = DesignRow>,
        file: Option<&str>,
        record: &Record,
        settings: &Settings,
    ) -> Result<(Self, PointCounts), PlanError> {
        let filter = Filter::new(record);
        let has_own_sizes = record.parameters.get(&Parameter::MapSize) == Some(&Source::Table);
        let mut counts = PointCounts::default();
        let mut points = Vec::new();
        for row in rows {
            let mut codes = codes_of(&row, record);
            if has_own_sizes {
                // A size in the table must agree with the map beside it.
                codes[Parameter::MapSize] = row.values[Parameter::MapSize];
            }
            if !filter.wants(Setup::unchecked(&codes).people()) {
                counts.off_population += 1;
                continue;
            }
            let flaw = match Point::from_codes(&codes) {
                Ok(point) => {
                    points.push(point);
                    continue;
                }
                Err(flaw) => flaw,
            };
            let line = || file.map(|name| Origin::Line(name.to_owned(), row.line));
            filter.allow(&flaw).map_err(|error| error.at(&line().unwrap_or_default()))?;
            match flaw {
                SetupError::ReadingOfOriginal(_) => counts.unplayable += 1,
                _ => counts.overfull += 1,
            }
        }
        let with_repeats = points.len();
        points.sort_unstable();
        points.dedup();
        counts.points = points.len() as u64;
        counts.repeated = (with_repeats - points.len()) as u64;

        let listed = Self::from_iter(points);
        for series in listed.series() {
            check::turn_limits(series.limits.len() as u64, settings)?;
            counts.series += 1;
        }
        Ok((listed, counts))
    }

    pub fn series(&self) -> impl Iterator<Item = Series<'_>> {
        let mut later = &self.limits[..];
        self.setups.chunk_by(Setup::eq).map(move |same| {
            let (limits, rest) = later.split_at(same.len());
            later = rest;
            Series { setup: same[0], limits }
        })
    }
}

/// The points must be sorted, and each there once.
impl FromIterator<Point> for Listed {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let (setups, limits) = points.into_iter().map(|point| (point.setup, point.turns)).unzip();
        Self { setups, limits }
    }
}
