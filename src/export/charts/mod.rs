//! The sheet that a sweep's workbook opens on. It renders the report's own [`Picture`].
//!
//! From the top, it has the finding, the charts, the finding's table, and the cells that the charts
//! are bound to. They have cells of their own so that sorting the summary does not disturb them.

mod comparisons;
mod curves;

use rust_xlsxwriter::{Chart, ChartFont, ChartLine, Format, FormatAlign, Worksheet, XlsxError};

use self::curves::Curves;
use super::about::fitted;
use crate::error::Error;
use crate::folder::Results;
use crate::report::picture::Picture;
use crate::report::wording::{TextTable, sentence, wrapped};
use crate::work::Task;

const SHEET: &str = "charts";

// Two charts stand side by side. These sizes are in pixels.
const CHART_WIDTH: u32 = 600;
const COLUMN_WIDTH: u32 = 120;
const ROW_HEIGHT: u32 = 20;
const GAP: u32 = 10;
/// The rows of the sheet that a chart covers, unless it needs more.
const CHART_ROWS: u32 = 18;
/// The columns that the two charts cover.
const COLUMNS: u16 = (2 * CHART_WIDTH / COLUMN_WIDTH) as u16;
/// About how many letters fit on one line of a cell.
const LETTERS_IN_A_COLUMN: usize = 15;
const MOST_LINES_IN_A_ROW: usize = 8;

pub struct Charts {
    title: String,
    /// Says so if the sweep is unfinished.
    notice: Option<String>,
    picture: Picture,
}

impl Charts {
    /// There are no charts if the results have no row.
    pub fn of(results: &Results, task: &Task) -> Result<Option<Self>, Error> {
        let record = results.plan.record();
        let picture = Picture::read(&results.plan, record.metric(), results.summaries()?, task)?;
        let title = record.title.as_deref().unwrap_or("Zombie hunt").to_owned();
        Ok(picture.map(|picture| Self { title, notice: results.partial_notice(), picture }))
    }

    pub fn write(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        sheet.set_name(SHEET)?.set_active(true).set_screen_gridlines(false);
        sheet.set_print_fit_to_pages(1, 0);
        sheet.set_column_range_width_pixels(0, COLUMNS - 1, COLUMN_WIDTH)?;
        let mut row = self.write_words(sheet)? + 1;

        let comparisons = &self.picture.comparisons;
        let comparison_rows = comparisons.iter().map(comparisons::height).max().unwrap_or(0);
        let curves = Curves::of(&self.picture);
        let curve_rows = curves.chart_count().div_ceil(2) * CHART_ROWS;
        let mut next_cells = row + comparison_rows + curve_rows + 1;
        if let Some(table) = &self.picture.table {
            next_cells = write_table(sheet, table, next_cells)? + 1;
        }

        for (index, comparison) in (0..).zip(comparisons) {
            let chart = comparisons::chart(sheet, comparison, &mut next_cells)?;
            place(sheet, chart, row, index, comparison_rows)?;
        }
        row += comparison_rows;
        for (index, chart) in (0..).zip(curves.charts(sheet, next_cells)?) {
            place(sheet, chart, row + index / 2 * CHART_ROWS, index % 2, CHART_ROWS)?;
        }
        Ok(())
    }

    /// Writes the title and the finding, and returns the first row that is still free.
    fn write_words(&self, sheet: &mut Worksheet) -> Result<u32, XlsxError> {
        let title_format = text_format().set_bold().set_font_size(14);
        sheet.write_string_with_format(0, 0, fitted(self.title.clone()), &title_format)?;

        let Picture { conditions, finding, comparisons, .. } = &self.picture;
        let mut paragraphs: Vec<String> = self.notice.iter().map(|it| sentence(it)).collect();
        paragraphs.extend([conditions.clone(), finding.clone()]);
        for chart in comparisons {
            paragraphs.push(format!("{}. {}", chart.title, chart.note));
        }
        if !comparisons.is_empty() {
            let legend = "A thick bar starts at the baseline. The thin one is the interval.";
            paragraphs.push(legend.to_owned());
        }
        let mut row = 1;
        for paragraph in paragraphs {
            for line in wrapped(&paragraph).lines() {
                sheet.write_string_with_format(row, 0, line, &text_format())?;
                row += 1;
            }
        }
        Ok(row)
    }
}

/// Writes a table under its caption, and returns the first row that is still free.
fn write_table(sheet: &mut Worksheet, table: &TextTable, top: u32) -> Result<u32, XlsxError> {
    sheet.write_string_with_format(top, 0, &table.caption, &text_format())?;
    let mut row = top + 1;
    for (index, cells) in table.lines().iter().enumerate() {
        // Not every spreadsheet makes a row taller for text that wraps.
        let longest = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let lines = longest.div_ceil(LETTERS_IN_A_COLUMN).clamp(1, MOST_LINES_IN_A_ROW);
        sheet.set_row_height_pixels(row, lines as u32 * ROW_HEIGHT)?;
        for (column, cell) in (0..).zip(cells) {
            let is_label = usize::from(column) < table.labels;
            let side = if is_label { FormatAlign::Left } else { FormatAlign::Right };
            let format = text_format().set_text_wrap().set_align(side);
            let format = if index == 0 { format.set_bold() } else { format };
            sheet.write_string_with_format(row, column, cell, &format)?;
        }
        row += 1;
    }
    Ok(row)
}

/// Puts a chart at a row, in the left half of the sheet (0) or in the right (1).
fn place(
    sheet: &mut Worksheet,
    mut chart: Chart,
    row: u32,
    half: u32,
    rows: u32,
) -> Result<(), XlsxError> {
    chart.set_width(CHART_WIDTH - GAP).set_height(rows * ROW_HEIGHT - GAP);
    sheet.insert_chart(row, half as u16 * COLUMNS / 2, &chart)?;
    Ok(())
}

fn set_title(chart: &mut Chart, title: &str) {
    chart.title().set_name(title).set_font(ChartFont::new().set_size(13).set_bold());
    chart.set_alt_text(title);
}

/// In such a cell, a user's text does not become a number or a formula even when it is edited.
fn text_format() -> Format {
    Format::new().set_num_format("@")
}

/// The format of the cell that names a row of a chart's cells.
fn label_format() -> Format {
    text_format().set_shrink().set_align(FormatAlign::Right)
}

fn heading_format() -> Format {
    label_format().set_bold()
}

fn gridline() -> ChartLine {
    let mut line = ChartLine::new();
    line.set_color("#E4E7EB");
    line
}

/// The number format of an axis whose positions have this unit: "%" or nothing.
fn axis_format(unit: &str) -> &'static str {
    if unit.is_empty() { "General" } else { "General\\%" }
}
