//! Points that are held in memory: those of a table or of a sample.

use std::iter::once;

use super::check;
use super::design::{Design, DesignRow};
use super::error::{Origin, PlanError};
use super::filter::Filter;
use super::limits::MAX_LISTED_POINTS;
use super::record::Record;
use super::series::{PointCounts, Series};
use super::settings::Settings;
use crate::model::{Parameter, Point, Setup};

/// The two halves of each point, sorted, so that a series' limits are one slice.
#[derive(Clone, Debug, Default)]
pub struct Listed {
    setups: Vec<Setup>,
    limits: Vec<u32>,
}

/// A table's row with every combination of the parameters that the table lacks, in order.
pub fn completions(row: DesignRow, record: &Record) -> impl Iterator<Item = DesignRow> {
    let mut rows: Box<dyn Iterator<Item = DesignRow>> = Box::new(once(row));
    for (parameter, levels) in record.given() {
        rows = Box::new(rows.flat_map(move |mut row| {
            levels.set.iter().map(move |level| {
                row.set(parameter, level as u32, levels.is_density);
                row
            })
        }));
    }
    rows
}

impl Listed {
    pub fn from_design(
        design: &Design,
        record: &Record,
        settings: &Settings,
    ) -> Result<(Self, PointCounts), PlanError> {
        let mut rows: Vec<&DesignRow> = design.rows.iter().collect();
        rows.sort_by_key(|row| row.content());
        rows.dedup_by_key(|row| row.content());
        let repeated_rows = (design.rows.len() - rows.len()) as u64;

        let sizes = record.given().map(|(_, levels)| levels.set.len());
        let size = sizes.fold(rows.len() as u64, u64::saturating_mul);
        if !(1..=MAX_LISTED_POINTS as u64).contains(&size) {
            let name = &design.name;
            let message =
                format!("{name} makes {size} points, and 1 to {MAX_LISTED_POINTS} are allowed");
            return Err(PlanError::new(message)
                .help("each row is combined with every value of the parameters that it lacks"));
        }
        let rows = rows.into_iter().flat_map(|&row| completions(row, record));
        let (listed, counts) = Self::new(rows, Some(&design.name), record, settings)?;
        Ok((listed, PointCounts { repeated: counts.repeated + repeated_rows, ..counts }))
    }

    /// Filters and sorts points. An error names their line in `file`, if they come from one.
    pub fn new(
        rows: impl Iterator<Item = DesignRow>,
        file: Option<&str>,
        record: &Record,
        settings: &Settings,
    ) -> Result<(Self, PointCounts), PlanError> {
        let (filter, mut counts, mut points) =
            (Filter::new(record), PointCounts::default(), vec![]);
        for row in rows {
            let codes = row.codes();
            let people = Parameter::POPULATIONS.map(|population| codes[population]).iter().sum();
            match Point::from_codes(&codes) {
                _ if !filter.wants(people) => counts.off_population += 1,
                Ok(point) => points.push(point),
                Err(flaw) => {
                    let line = || file.map(|name| Origin::Line(name.to_owned(), row.line));
                    filter.allow(flaw).map_err(|error| error.at(&line().unwrap_or_default()))?;
                    counts.overfull += 1;
                }
            }
        }
        let drawn = points.len();
        points.sort_unstable();
        points.dedup();
        counts.points = points.len() as u64;
        counts.repeated = (drawn - points.len()) as u64;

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
            let limits;
            (limits, later) = later.split_at(same.len());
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
