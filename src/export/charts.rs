//! The sheet that a sweep's workbook opens on: native charts, and the cells that they are bound to.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use rust_xlsxwriter::ChartDataLabelPosition::InsideBase;
use rust_xlsxwriter::{
    Chart, ChartDataLabel, ChartErrorBars, ChartErrorBarsType, ChartFont, ChartFormat,
    ChartLegendPosition, ChartLine, ChartMarker, ChartMarkerType, ChartRange, ChartSolidFill,
    ChartType, Format, FormatAlign, Worksheet, XlsxError,
};

use super::about::fitted;
use crate::error::Error;
use crate::folder::Results;
use crate::model::Outcome;
use crate::report::picture::{Picture, PictureGroup, Shape};
use crate::report::scoreboard::{FIGURES, label};
use crate::report::thinning::spaced_items;
use crate::report::wording::{grouped, sentence, wrapped};
use crate::report::{partial_notice, pictured_rows};
use crate::sweep::Summary;

const SHEET: &str = "charts";
/// Those of the report's compared curves.
const COLOURS: [&str; 8] =
    ["#332288", "#009E73", "#CC79A7", "#5C4A1E", "#56B4E9", "#882255", "#999933", "#1C2128"];
/// The most cuts through a map.
const MOST_CUTS: usize = 5;
/// Past this many points of a curve, markers and error bars would hide it.
const MOST_MARKED: usize = 60;

// Two charts stand side by side. Their sizes are in pixels, and a row is 20 high.
const CHART_WIDTH: u32 = 600;
const CHART_ROWS: u32 = 18;
const COLUMN_WIDTH: u32 = 120;

// The columns of the cells.
const SERIES: u16 = 0;
const POSITION: u16 = 1;
const SHARE: u16 = 2;
const BELOW: u16 = 3;
const ABOVE: u16 = 4;
const MEANS: u16 = 5;
const LAST: u16 = MEANS + FIGURES.len() as u16 - 1;

/// The report's first picture, as curves along one axis or, with no axis, as bars.
pub struct Charts {
    title: String,
    notes: Vec<String>,
    picture: Picture,
    summaries: Vec<Summary>,
}

/// A curve, a cloud of points or a bar: each row's index with its position along the axis.
struct Series {
    name: String,
    rows: Vec<(usize, f64)>,
}

impl Charts {
    pub fn of(results: &Results, stop: &AtomicBool) -> Result<Option<Self>, Error> {
        let (plan, summaries) = (&results.plan, pictured_rows(results, stop)?);
        let Some(picture) = Picture::of(plan, &summaries) else { return Ok(None) };
        let title = plan.record().title.as_deref().unwrap_or("Zombie hunt").to_owned();
        let thinned = ((summaries.len() as u64) < plan.point_count())
            .then(|| format!("thinned to {} of the points", grouped(summaries.len() as u64)));
        let notices = partial_notice(results).into_iter().chain(thinned);
        let mut notes = Vec::from_iter(notices.map(|notice| sentence(&notice)));
        for text in [&picture.conditions, &picture.finding] {
            notes.extend(wrapped(text).lines().map(str::to_owned));
        }
        Ok(Some(Self { title, notes, picture, summaries }))
    }

    pub fn write(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        sheet.set_name(SHEET)?.set_active(true).set_screen_gridlines(false);
        sheet.set_print_fit_to_pages(1, 0);
        sheet.set_column_range_width_pixels(0, LAST, COLUMN_WIDTH)?;
        let as_text = Format::new().set_bold().set_font_size(14).set_num_format("@");
        sheet.write_string_with_format(0, 0, fitted(self.title.clone()), &as_text)?;
        sheet.write_column(1, 0, &self.notes)?;

        let top = self.notes.len() as u32 + 2;
        let series = self.series();
        let ranges = self.write_cells(sheet, top + 3 * CHART_ROWS + 1, &series)?;
        let means =
            (MEANS..).zip(FIGURES).map(|(column, it)| (column, label(it), "Mean of a game"));
        let wins = (SHARE, "Chance that humans win".to_owned(), "Share of games");
        for (index, (column, title, measure)) in (0..).zip([wins].into_iter().chain(means)) {
            let mut chart = self.chart(column, &ranges);
            let has_bars = column == SHARE && self.is_marked(&ranges);
            let interval = if has_bars { ", with 95% intervals" } else { "" };
            chart.title().set_name(&format!("{title}{interval}"));
            chart.title().set_font(ChartFont::new().set_size(13).set_bold());
            chart.set_alt_text(title).y_axis().set_name(measure);
            let left = (index % 2 * CHART_WIDTH / COLUMN_WIDTH) as u16;
            sheet.insert_chart(top + index / 2 * CHART_ROWS, left, &chart)?;
        }
        Ok(())
    }

    /// The index of the axis that the charts run along: of a map's two, the one that goes up.
    fn along(&self) -> usize {
        (self.picture.shape == Shape::Map).into()
    }

    fn series(&self) -> Vec<Series> {
        let Picture { shape, axes, groups, .. } = &self.picture;
        let whole = |group: &PictureGroup| {
            let position = |index| group.positions.get(self.along()).map_or(0.0, |all| all[index]);
            let rows = group.rows.iter().enumerate().map(|(index, &row)| (row, position(index)));
            Series { name: group.label.clone().unwrap_or_default(), rows: rows.collect() }
        };
        if *shape != Shape::Map {
            return groups.iter().map(whole).collect();
        }
        let cuts = groups.iter().flat_map(|group| {
            let mut across = group.positions[0].clone();
            across.sort_by(f64::total_cmp);
            across.dedup();
            let most = MOST_CUTS.min(COLOURS.len() / groups.len());
            spaced_items(&across, most).into_iter().map(|at| {
                let (mut cut, mut positions) = (whole(group), group.positions[0].iter());
                cut.rows.retain(|_| positions.next() == Some(&at));
                cut.rows.sort_by(|a, b| a.1.total_cmp(&b.1));
                let level = format!("{} {at}{}", axes[0].name, axes[0].unit);
                cut.name =
                    group.label.iter().chain([&level]).cloned().collect::<Vec<_>>().join(", ");
                cut
            })
        });
        cuts.collect()
    }

    /// Writes a line for each point under a header at `row`, and returns each series' lines.
    fn write_cells(
        &self,
        sheet: &mut Worksheet,
        mut row: u32,
        series: &[Series],
    ) -> Result<Vec<RangeInclusive<u32>>, XlsxError> {
        let axis = self.picture.axes.get(self.along());
        let names = ["series", axis.map_or("", |axis| axis.name), "humans_win_share"];
        let names = names.into_iter().chain(["to_ci_low", "to_ci_high"]).map(str::to_owned);
        let names = names.chain(FIGURES.map(|counter| format!("{counter}_mean")));
        let heading = Format::new().set_bold().set_align(FormatAlign::Right).set_shrink();
        sheet.write_row_with_format(row, SERIES, names, &heading)?;
        let name_format = Format::new().set_shrink().set_align(FormatAlign::Right);
        sheet.set_column_range_format(SHARE, ABOVE, &Format::new().set_num_format("0.00##%"))?;
        sheet.set_column_range_format(MEANS, LAST, &Format::new().set_num_format("0.00"))?;
        let mut ranges = Vec::new();
        for Series { name, rows } in series {
            ranges.push(row + 1..=row + rows.len() as u32);
            for &(index, position) in rows {
                row += 1;
                let summary = &self.summaries[index];
                let share = summary.share(Outcome::HumansWin);
                let interval = summary.interval(Outcome::HumansWin);
                let name = if name.is_empty() { "all" } else { name };
                sheet.write_string_with_format(row, SERIES, name, &name_format)?;
                sheet.write(row, POSITION, axis.map(|_| position))?;
                sheet.write_row(
                    row,
                    SHARE,
                    [share, share - interval.low, interval.high - share],
                )?;
                sheet.write_row(row, MEANS, FIGURES.map(|counter| summary.get(counter).mean))?;
            }
        }
        Ok(ranges)
    }

    fn is_marked(&self, ranges: &[RangeInclusive<u32>]) -> bool {
        ranges.iter().all(|rows| rows.clone().count() <= MOST_MARKED)
    }

    fn chart(&self, column: u16, ranges: &[RangeInclusive<u32>]) -> Chart {
        let (shape, is_marked) = (self.picture.shape, self.is_marked(ranges));
        let mut chart = Chart::new(match shape {
            Shape::Point => ChartType::Column,
            Shape::Scatter => ChartType::Scatter,
            _ => ChartType::ScatterStraight,
        });
        // Bars are one series, with a category for each.
        let bars = [*ranges[0].start()..=*ranges[ranges.len() - 1].end()];
        let ranges = if shape == Shape::Point { &bars } else { ranges };
        for (rows, colour) in ranges.iter().zip(COLOURS) {
            let cells = |column| {
                ChartRange::new_from_range(SHEET, *rows.start(), column, *rows.end(), column)
            };
            let series = chart.add_series().set_name((SHEET, *rows.start(), SERIES));
            series.set_values(&cells(column));
            series.set_categories(&cells(if shape == Shape::Point { SERIES } else { POSITION }));
            let mut line = ChartLine::new();
            line.set_color(colour).set_width(1.75);
            match shape {
                Shape::Point => series
                    .set_format(ChartSolidFill::new().set_color(COLOURS[4]))
                    .set_data_label(ChartDataLabel::new().show_value().set_position(InsideBase)),
                Shape::Scatter => series.set_marker(&dot(colour)),
                _ if is_marked => series.set_format(&mut line).set_marker(&dot(colour)),
                _ => series.set_format(&mut line),
            };
            if column == SHARE && is_marked {
                let ends = ChartErrorBarsType::Custom(cells(ABOVE), cells(BELOW));
                let mut bars = ChartErrorBars::new();
                series.set_y_error_bars(
                    bars.set_type(ends).set_format(ChartLine::new().set_color(colour)),
                );
            }
        }
        self.set_axes(&mut chart, column);
        match ranges.len() {
            1 => chart.legend().set_hidden(),
            _ => chart.legend().set_position(ChartLegendPosition::Bottom),
        };
        chart.set_width(CHART_WIDTH - 10).set_height(20 * CHART_ROWS - 10);
        chart
    }

    fn set_axes(&self, chart: &mut Chart, column: u16) {
        if let Some(axis) = self.picture.axes.get(self.along()) {
            let names = axis.names.iter().enumerate().map(|(at, name)| format!("; {at} is {name}"));
            chart.x_axis().set_name(&(axis.title.clone() + &String::from_iter(names)));
            chart.x_axis().set_num_format(if axis.unit.is_empty() {
                "General"
            } else {
                "General\\%"
            });
        }
        chart.y_axis().set_min(0).set_major_gridlines_line(ChartLine::new().set_color("#E4E7EB"));
        if column == SHARE {
            let rows = self.picture.groups.iter().flat_map(|group| &group.rows);
            let highs = rows.map(|&row| self.summaries[row].interval(Outcome::HumansWin).high);
            // A small chance gets an axis that fits it, and the decimals to read it by.
            match highs.fold(0.0, f64::max) {
                0.2.. => chart.y_axis().set_num_format("0%").set_max(1),
                _ => chart.y_axis().set_num_format("0.0###%"),
            };
        }
    }
}

fn dot(colour: &str) -> ChartMarker {
    let (mut marker, mut format) = (ChartMarker::new(), ChartFormat::new());
    format.set_solid_fill(ChartSolidFill::new().set_color(colour)).set_no_border();
    marker.set_type(ChartMarkerType::Circle).set_size(4).set_format(&mut format);
    marker
}
