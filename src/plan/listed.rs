//! Points that are held in memory: those of a table or of a sample.

use std::collections::BTreeSet;

use super::space::{Census, Filter, Series};
use super::{MAX_LISTED_POINTS, Origin, PlanError, Record, Settings, Table, TableRow, check};
use crate::model::{Parameter, Point, Setup};

#[derive(Clone, Debug)]
pub struct Listed {
    /// The two halves of each point, sorted, so that a series' limits are one slice.
    setups: Vec<Setup>,
    limits: Vec<u32>,
}

impl Listed {
    /// Each row of the table, with every combination of the parameters that it lacks.
    pub fn from_table(
        table: &Table,
        record: &Record,
        filter: &Filter,
        settings: &Settings,
    ) -> Result<(Self, Census), PlanError> {
        let mut rows = table.rows.clone();
        rows.sort_by_key(|row| row.values);
        rows.dedup_by_key(|row| row.values);
        let repeated = (table.rows.len() - rows.len()) as u64;

        let lacking = Parameter::ALL.map(|parameter| Some((parameter, record.values(parameter)?)));
        let sizes = lacking.iter().flatten().map(|(_, values)| values.len());
        let size = sizes.fold(rows.len() as u64, u64::saturating_mul);
        if !(1..=MAX_LISTED_POINTS as u64).contains(&size) {
            let message = format!(
                "{} makes {size} points, and 1 to {MAX_LISTED_POINTS} are allowed",
                table.name
            );
            return Err(PlanError::new(message)
                .help("each row is combined with every value of the parameters that it lacks"));
        }
        for (parameter, values) in lacking.into_iter().flatten() {
            let with = |mut row: TableRow, value| {
                row.values[parameter as usize] = value as u32;
                row
            };
            let spread = |row| values.iter().map(move |value| with(row, value));
            rows = rows.into_iter().flat_map(spread).collect();
        }
        let points = rows.into_iter().map(|row| (row.values, Some((&*table.name, row.line))));
        let (listed, census) = Self::new(points, filter, settings)?;
        Ok((listed, Census { repeated, ..census }))
    }

    /// Filters and sorts points, each of which may have a file and line to blame.
    pub fn new<'a>(
        candidates: impl Iterator<Item = ([u32; 6], Option<(&'a str, u64)>)>,
        filter: &Filter,
        settings: &Settings,
    ) -> Result<(Self, Census), PlanError> {
        let mut census = Census::default();
        let mut points = Vec::new();
        for (values, place) in candidates {
            let [_, _, zombies, victims, hunters, _] = values;
            match Point::from_values(values) {
                _ if !filter.wants(zombies + victims + hunters) => census.off_population += 1,
                Ok(point) => points.push(point),
                Err(overfull) => {
                    let line = |(name, line): (&str, _)| Origin::Line(name.to_owned(), line);
                    let blame = |error: PlanError| error.at(&place.map(line).unwrap_or_default());
                    filter.allow(overfull).map_err(blame)?;
                    census.overfull += 1;
                }
            }
        }
        let drawn = points.len();
        points.sort_unstable();
        points.dedup();
        census.points = points.len() as u64;
        census.repeated = (drawn - points.len()) as u64;

        let (setups, limits) = points.into_iter().map(|point| (point.setup, point.turns)).unzip();
        let listed = Self { setups, limits };
        for series in listed.series() {
            check::turn_limits(series.limits.len() as u64, settings)?;
            census.series += 1;
        }
        Ok((listed, census))
    }

    pub fn series(&self) -> impl Iterator<Item = Series<'_>> {
        let mut later = &self.limits[..];
        self.setups.chunk_by(Setup::eq).map(move |same| {
            let limits;
            (limits, later) = later.split_at(same.len());
            Series { setup: same[0], limits }
        })
    }

    pub fn values(&self, parameter: Parameter) -> Vec<u32> {
        let mut values = BTreeSet::new();
        values.extend(self.series().flat_map(Series::points).map(|point| point.get(parameter)));
        values.into_iter().collect()
    }
}
