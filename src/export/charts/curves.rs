//! The charts of the metric and of the five figures: curves, clouds of points, or bars.

use std::ops::RangeInclusive;

use rust_xlsxwriter::{
    Chart, ChartDataLabel, ChartDataLabelPosition, ChartErrorBars, ChartErrorBarsType, ChartFormat,
    ChartLegendPosition, ChartLine, ChartMarker, ChartMarkerType, ChartRange, ChartSeries,
    ChartSolidFill, ChartType, Format, Worksheet, XlsxError,
};

use super::{SHEET, axis_format, gridline, heading_format, label_format, set_title, text_format};
use crate::analysis::observation::Estimate;
use crate::analysis::thinning::spaced_items;
use crate::export::about::fitted;
use crate::model::Counter;
use crate::ordering::Orderable;
use crate::report::picture::{Picture, PictureAxis, PictureGroup, Shape};
use crate::report::scoreboard::{FIGURES, label};
use crate::sweep::Summary;

/// The colours that the report gives to its curves.
const COLOURS: [&str; 8] =
    ["#332288", "#009E73", "#CC79A7", "#5C4A1E", "#56B4E9", "#882255", "#999933", "#1C2128"];
const BAR_COLOUR: &str = "#56B4E9";
/// A spreadsheet has no heat map, so at most this many of a map's columns are drawn as curves.
const MOST_CUTS: usize = 5;
/// Past this many points of a curve, markers and error bars would hide it.
const MOST_MARKED: usize = 60;
/// A share that stays below this gets an axis that fits it, and not one up to 100%.
const SMALL_SHARE: f64 = 0.2;

// The columns of the cells. The means of the figures come last, one column each.
const SERIES: u16 = 0;
const POSITION: u16 = 1;
const METRIC: u16 = 2;
const BELOW: u16 = 3;
const ABOVE: u16 = 4;
const FIRST_FIGURE: u16 = 5;

pub struct Curves<'a> {
    picture: &'a Picture,
    /// The axis that the charts run along. Bars have none.
    axis: Option<&'a PictureAxis>,
    series: Vec<Series<'a>>,
    /// The five figures, less the one that is the metric.
    figures: Vec<Counter>,
}

/// A curve, a cloud of points or a bar.
struct Series<'a> {
    name: String,
    points: Vec<SeriesPoint<'a>>,
}

struct SeriesPoint<'a> {
    position: Option<f64>,
    metric: Estimate,
    summary: &'a Summary,
}

/// Where the cells that the charts are bound to have been written.
struct Cells {
    /// The row whose first cell holds the title of the axis.
    axis_title: u32,
    /// The rows of each series.
    series: Vec<RangeInclusive<u32>>,
}

impl<'a> Curves<'a> {
    pub fn of(picture: &'a Picture) -> Self {
        let mut series = Vec::new();
        for group in &picture.groups {
            match picture.shape {
                Shape::Map => series.extend(cuts(picture, group)),
                _ => series.push(Series {
                    name: group.label.clone().unwrap_or_else(|| "all".to_owned()),
                    points: (0..group.rows.len()).map(|it| point(picture, group, it)).collect(),
                }),
            }
        }
        let figures = FIGURES.into_iter().filter(|it| it.name() != picture.metric.name).collect();
        Self { picture, axis: picture.axes.get(index_of_axis(picture)), series, figures }
    }

    pub fn chart_count(&self) -> u32 {
        1 + self.figures.len() as u32
    }

    /// Writes the cells from this row down, and returns the charts, the metric's first.
    pub fn charts(&self, sheet: &mut Worksheet, top: u32) -> Result<Vec<Chart>, XlsxError> {
        let cells = self.write_cells(sheet, top)?;
        let mut charts = vec![self.chart_of_metric(&cells)];
        for (column, &figure) in (FIRST_FIGURE..).zip(&self.figures) {
            let mut chart = self.chart(column, &cells);
            set_title(&mut chart, &label(figure));
            chart.y_axis().set_name("Mean of a game");
            charts.push(chart);
        }
        Ok(charts)
    }

    fn write_cells(&self, sheet: &mut Worksheet, top: u32) -> Result<Cells, XlsxError> {
        // The title may hold users' names. Given as text, one such as `a!B2` would be a reference.
        let title = self.axis.map(|axis| fitted(axis_title(axis)));
        sheet.write_with_format(top, 0, title, &text_format())?;
        sheet.write_row_with_format(top + 1, SERIES, self.header(), &heading_format())?;

        let mean_format = Format::new().set_num_format("0.00");
        let share_format = Format::new().set_num_format("0.00##%");
        let metric_format = if self.picture.metric.is_share { &share_format } else { &mean_format };
        let mut cells = Cells { axis_title: top, series: Vec::new() };
        let mut row = top + 1;
        for Series { name, points } in &self.series {
            cells.series.push(row + 1..=row + points.len() as u32);
            for SeriesPoint { position, metric, summary } in points {
                row += 1;
                let below = metric.low.map(|low| metric.value - low);
                let above = metric.high.map(|high| high - metric.value);
                let means = self.figures.iter().map(|&figure| summary.get(figure).mean);
                sheet.write_string_with_format(row, SERIES, name, &label_format())?;
                sheet.write(row, POSITION, *position)?;
                let estimate = [Some(metric.value), below, above];
                sheet.write_row_with_format(row, METRIC, estimate, metric_format)?;
                sheet.write_row_with_format(row, FIRST_FIGURE, means, &mean_format)?;
            }
        }
        Ok(cells)
    }

    fn header(&self) -> Vec<String> {
        let metric = &self.picture.metric;
        let statistic = if metric.is_share { "share" } else { "mean" };
        let metric = format!("{}_{statistic}", metric.name);
        let position = self.axis.map_or("", |axis| axis.name);
        let first = ["series", position, &metric, "to_ci_low", "to_ci_high"].map(str::to_owned);
        first.into_iter().chain(self.figures.iter().map(|it| format!("{it}_mean"))).collect()
    }

    fn is_marked(&self) -> bool {
        self.series.iter().all(|series| series.points.len() <= MOST_MARKED)
    }

    fn chart_of_metric(&self, cells: &Cells) -> Chart {
        let mut chart = self.chart(METRIC, cells);
        let intervals = if self.is_marked() { ", with 95% intervals" } else { "" };
        set_title(&mut chart, &format!("{}{intervals}", self.picture.metric.title));
        if !self.picture.metric.is_share {
            chart.y_axis().set_name("Mean of a game");
            return chart;
        }
        let mut estimates = self.series.iter().flat_map(|it| &it.points).map(|it| it.metric);
        if estimates.all(|share| share.high.unwrap_or(share.value) < SMALL_SHARE) {
            chart.y_axis().set_num_format("0.0###%");
        } else {
            chart.y_axis().set_num_format("0%").set_max(1);
        }
        chart.y_axis().set_name("Share of games");
        chart
    }

    /// A chart of one column of the cells, with no title yet.
    fn chart(&self, column: u16, cells: &Cells) -> Chart {
        let (chart_type, categories) = match self.picture.shape {
            Shape::Point => (ChartType::Column, SERIES),
            Shape::Scatter => (ChartType::Scatter, POSITION),
            Shape::Curve | Shape::Course | Shape::Map => (ChartType::ScatterStraight, POSITION),
        };
        let mut ranges = cells.series.clone();
        if let (Shape::Point, [first, .., last]) = (self.picture.shape, &cells.series[..]) {
            // To a spreadsheet, the bars are one series that has a category for each.
            ranges = vec![*first.start()..=*last.end()];
        }

        let mut chart = Chart::new(chart_type);
        for (rows, colour) in ranges.iter().zip(COLOURS) {
            let range = |column| {
                ChartRange::new_from_range(SHEET, *rows.start(), column, *rows.end(), column)
            };
            let series = chart.add_series().set_name((SHEET, *rows.start(), SERIES));
            series.set_values(&range(column)).set_categories(&range(categories));
            self.style(series, colour);
            if column == METRIC && self.is_marked() {
                let mut interval = ChartErrorBars::new();
                interval.set_type(ChartErrorBarsType::Custom(range(ABOVE), range(BELOW)));
                series.set_y_error_bars(interval.set_format(ChartLine::new().set_color(colour)));
            }
        }
        if let Some(axis) = self.axis {
            chart.x_axis().set_name((SHEET, cells.axis_title, 0));
            chart.x_axis().set_num_format(axis_format(axis.unit));
        }
        chart.y_axis().set_min(0).set_major_gridlines_line(&gridline());
        match ranges.len() {
            1 => chart.legend().set_hidden(),
            _ => chart.legend().set_position(ChartLegendPosition::Bottom),
        };
        chart
    }

    fn style(&self, series: &mut ChartSeries, colour: &str) {
        let mut line = ChartLine::new();
        line.set_color(colour).set_width(1.75);
        match self.picture.shape {
            Shape::Point => {
                let mut value = ChartDataLabel::new();
                value.show_value().set_position(ChartDataLabelPosition::InsideBase);
                series
                    .set_format(ChartSolidFill::new().set_color(BAR_COLOUR))
                    .set_data_label(&value)
            }
            Shape::Scatter => series.set_marker(&dot(colour)),
            _ if self.is_marked() => series.set_format(&mut line).set_marker(&dot(colour)),
            _ => series.set_format(&mut line),
        };
    }
}

/// The charts run along a picture's first axis or, for a map, along the one that goes up.
fn index_of_axis(picture: &Picture) -> usize {
    if picture.shape == Shape::Map { 1 } else { 0 }
}

/// The point at this index of a group.
fn point<'a>(picture: &'a Picture, group: &PictureGroup, index: usize) -> SeriesPoint<'a> {
    SeriesPoint {
        position: group.positions.get(index_of_axis(picture)).map(|positions| positions[index]),
        metric: group.values[index],
        summary: &picture.summaries[group.rows[index]],
    }
}

/// Cuts through a heat map: a curve along each of some evenly spaced columns.
fn cuts<'a>(picture: &'a Picture, group: &PictureGroup) -> Vec<Series<'a>> {
    let (across, up) = (&group.positions[0], &group.positions[1]);
    let mut columns = across.clone();
    columns.order_by(f64::total_cmp);
    columns.dedup();

    let mut cuts = Vec::new();
    for column in spaced_items(&columns, MOST_CUTS.min(COLOURS.len() / picture.groups.len())) {
        let mut indices: Vec<usize> =
            (0..across.len()).filter(|&it| across[it] == column).collect();
        indices.order_by(|&a, &b| up[a].total_cmp(&up[b]));
        let level = format!("{} {column}{}", picture.axes[0].name, picture.axes[0].unit);
        let name = match &group.label {
            Some(label) => format!("{label}, {level}"),
            None => level,
        };
        let points = indices.into_iter().map(|index| point(picture, group, index)).collect();
        cuts.push(Series { name, points });
    }
    cuts
}

/// An axis of names has numbers for its positions, and its title says what they stand for.
fn axis_title(axis: &PictureAxis) -> String {
    let mut title = axis.title.clone();
    for (position, name) in axis.names.iter().enumerate() {
        title += &format!("; {position} is {name}");
    }
    title
}

fn dot(colour: &str) -> ChartMarker {
    let mut format = ChartFormat::new();
    format.set_solid_fill(ChartSolidFill::new().set_color(colour)).set_no_border();
    let mut marker = ChartMarker::new();
    marker.set_type(ChartMarkerType::Circle).set_size(4).set_format(&mut format);
    marker
}
