//! The charts that set scenarios or assumptions against their baseline.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartAxisLabelPosition, ChartErrorBars, ChartErrorBarsType,
    ChartRange, ChartSolidFill, ChartType, Format, Worksheet, XlsxError,
};

use super::{
    CHART_ROWS, SHEET, axis_format, gridline, heading_format, label_format, set_title, text_format,
};
use crate::report::picture::IntervalChart;

// The columns of its cells.
const LABEL: u16 = 0;
const VALUE: u16 = 1;
const BELOW: u16 = 2;
const ABOVE: u16 = 3;
const IN_WORDS: u16 = 4;

/// The rows of the sheet that a chart's title and its axis take.
const FRAME_ROWS: u32 = 7;

/// The rows of the sheet that its chart covers.
pub fn height(comparison: &IntervalChart) -> u32 {
    CHART_ROWS.max(comparison.rows.len() as u32 + FRAME_ROWS)
}

/// Writes the cells at `next_row`, moves that on, and returns a chart that is bound to them.
///
/// Each case has a bar from the baseline to its own value, with its interval at the end.
pub fn chart(
    sheet: &mut Worksheet,
    comparison: &IntervalChart,
    next_row: &mut u32,
) -> Result<Chart, XlsxError> {
    let header_row = *next_row;
    let last_row = header_row + comparison.rows.len() as u32;
    write_cells(sheet, comparison, header_row)?;
    *next_row = last_row + 2;

    let cells =
        |column| ChartRange::new_from_range(SHEET, header_row + 1, column, last_row, column);
    let mut interval = ChartErrorBars::new();
    interval.set_type(ChartErrorBarsType::Custom(cells(ABOVE), cells(BELOW)));
    let mut chart = Chart::new(ChartType::Bar);
    chart
        .add_series()
        .set_name((SHEET, header_row, VALUE))
        .set_categories(&cells(LABEL))
        .set_values(&cells(VALUE))
        .set_format(ChartSolidFill::new().set_color("#56B4E9"))
        .set_x_error_bars(&interval);
    set_title(&mut chart, &comparison.title);
    chart.legend().set_hidden();
    // In a bar chart the y axis is that of the cases. The first goes at the top, and their labels
    // stay at the left edge, wherever the baseline is.
    chart
        .y_axis()
        .set_reverse()
        .set_label_position(ChartAxisLabelPosition::Low)
        .set_crossing(ChartAxisCrossing::Max);
    chart
        .x_axis()
        .set_name(&comparison.axis_title)
        .set_num_format(axis_format(comparison.unit))
        .set_major_gridlines_line(&gridline())
        .set_crossing(ChartAxisCrossing::AxisValue(comparison.reference));
    if let Some((least, most)) = axis_range(comparison) {
        chart.x_axis().set_min(least).set_max(most);
    }
    Ok(chart)
}

/// Round ends that hold every interval. Left to itself, a spreadsheet may fit only the values.
fn axis_range(comparison: &IntervalChart) -> Option<(f64, f64)> {
    let (mut least, mut most) = (comparison.reference, comparison.reference);
    for case in &comparison.rows {
        least = least.min(case.low.unwrap_or(case.value));
        most = most.max(case.high.unwrap_or(case.value));
    }
    if least == most {
        return None;
    }
    let step = 10_f64.powf(((most - least) / 2.0).log10().floor());
    Some(((least / step).floor() * step, (most / step).ceil() * step))
}

fn write_cells(
    sheet: &mut Worksheet,
    comparison: &IntervalChart,
    header_row: u32,
) -> Result<(), XlsxError> {
    let header = ["case", comparison.name, "to_ci_low", "to_ci_high"];
    sheet.write_row_with_format(header_row, LABEL, header, &heading_format())?;
    let number_format = Format::new().set_num_format("0.00##");
    for (row, case) in (header_row + 1..).zip(&comparison.rows) {
        // An open end leaves its cell empty, and the words beside it say so.
        let below = case.low.map(|low| case.value - low);
        let above = case.high.map(|high| high - case.value);
        sheet.write_string_with_format(row, LABEL, &case.label, &label_format())?;
        sheet.write_row_with_format(
            row,
            VALUE,
            [Some(case.value), below, above],
            &number_format,
        )?;
        sheet.write_string_with_format(row, IN_WORDS, &case.text, &text_format().set_indent(1))?;
    }
    Ok(())
}
