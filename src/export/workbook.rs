//! The workbook: a sheet for each table, one that says how they were made, and the charts.

use std::any::Any;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;

use csv::StringRecord;
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};

use super::about::{self, Fact};
use super::charts::Charts;
use super::destination::Destination;
use super::request::{Export, Exported};
use super::schema_order::copy_in_order;
use super::table::{CsvFile, holds_names};
use crate::engine::check;
use crate::error::{Context, Error};
use crate::folder::Results;
use crate::folder::atomic::parent_of;
use crate::folder::names::SUMMARY;
use crate::model::{Domain, Outcome, Parameter};
use crate::report::wording::grouped;

/// The rows that a sheet holds under its header.
const SHEET_ROWS: u64 = 1_048_575;
/// A cell takes under 60 bytes, so this keeps within the 4 GiB of a plain zip file. It is also
/// about as much as a spreadsheet can open.
const MOST_CELLS: u64 = 60_000_000;

impl Export<'_> {
    pub fn workbook(self) -> Result<Exported, Error> {
        let path = [self.to.to_owned()];
        let destination = Destination::prepare(Some(self.folder), &path, self.overwrite)?;
        let (tables, left_out) = those_that_fit(self.files()?, MOST_CELLS)?;
        let charts = match self.sweep {
            Some(results) if results.file(SUMMARY).is_some() => Charts::of(results, self.task)?,
            _ => None,
        };

        let mut facts: Vec<Fact> = Vec::new();
        if let Some(notice) = self.sweep.and_then(Results::partial_notice) {
            facts.push(("state".to_owned(), notice.into()));
        }
        facts.extend(about::facts(self.manifest, &self.record()?));
        facts.extend(left_out.iter().map(|why| ("left out".to_owned(), why.as_str().into())));

        let file = destination.draft(0);
        let written =
            catch_write_panic(|| self.fill(file, &tables, &facts, charts.as_ref(), SHEET_ROWS));
        // Cancelling makes the writing fail too, and it is the cause to report.
        self.task.check()?;
        let sheets = written.context("write", self.to)??;
        destination.commit(self.task)?;
        Ok(Exported { parts: sheets, warnings: left_out })
    }

    /// Writes the workbook, and returns the names of its sheets.
    fn fill(
        self,
        file: &File,
        tables: &[CsvFile],
        facts: &[Fact],
        charts: Option<&Charts>,
        sheet_rows: u64,
    ) -> Result<Vec<String>, Error> {
        let failed = |error| {
            let source = match error {
                XlsxError::IoError(error) => error,
                other => io::Error::other(other),
            };
            Error::io("write", self.to, source)
        };
        let mut book = Workbook::new();
        // Rows wait in temporary files. The system's folder for those is often small, or in memory.
        book.set_tempdir(parent_of(self.to)).map_err(failed)?;
        let after_row = self.row_counter(tables);
        for table in tables {
            let mut sheets = Sheets::new(&mut book, table, sheet_rows)?;
            sheets.begin_next().map_err(failed)?;
            table.each_row(&mut |row| {
                sheets.push(row).map_err(failed)?;
                after_row()
            })?;
        }
        about::write(book.add_worksheet(), facts).map_err(failed)?;
        // The charts come last, so that a program that reads the first sheet still gets a table.
        if let Some(charts) = charts {
            charts.write(book.add_worksheet()).map_err(failed)?;
        }

        self.task.begin("packing the workbook");
        let packed = tempfile::tempfile_in(parent_of(self.to)).context("write", self.to)?;
        let mut sink = Sink::new(&packed, self.task.stop);
        book.save_to_writer(&mut sink).map_err(failed)?;
        sink.finish().context("write", self.to)?;

        let mut sink = Sink::new(file, self.task.stop);
        copy_in_order(&packed, &mut sink).and_then(|()| sink.finish()).context("write", self.to)?;
        Ok(book.worksheets().iter().map(Worksheet::name).collect())
    }
}

/// The tables that fit in so many cells, and a message for each of the others.
fn those_that_fit(
    tables: Vec<CsvFile>,
    mut cells_left: u64,
) -> Result<(Vec<CsvFile>, Vec<String>), Error> {
    let (mut fitting, mut left_out) = (Vec::new(), Vec::new());
    for table in tables {
        let cells = table.rows.saturating_mul(table.header()?.len() as u64);
        match cells_left.checked_sub(cells) {
            Some(left) => {
                cells_left = left;
                fitting.push(table);
            }
            None => left_out.push(format!(
                "{} is left out: its {} rows would take the workbook past {} cells. \
                 An export as CSV has no such limit",
                table.name,
                grouped(table.rows),
                grouped(MOST_CELLS)
            )),
        }
    }
    if fitting.is_empty() {
        let reasons = left_out.join("\n");
        return Err(Error::refused(format!("the workbook would be empty\n{reasons}")));
    }
    Ok((fitting, left_out))
}

/// The sheets of one table: `runs`, `runs 2` and so on.
struct Sheets<'a> {
    book: &'a mut Workbook,
    table: &'a CsvFile,
    header: StringRecord,
    sheet_rows: u64,
    rows_written: u64,
    sheets_begun: u64,
    name_format: Format,
    whole_format: Format,
    /// For each column, the format of its real numbers, or none if it holds names.
    real_formats: Vec<Option<Format>>,
}

impl<'a> Sheets<'a> {
    fn new(book: &'a mut Workbook, table: &'a CsvFile, sheet_rows: u64) -> Result<Self, Error> {
        let format = |code| Format::new().set_num_format(code);
        let header = table.header()?;
        let format_of_reals = |column| (!holds_names(column)).then(|| format(real_format(column)));
        Ok(Self {
            real_formats: header.iter().map(format_of_reals).collect(),
            // With this format a name such as 007 stays text even when its cell is edited.
            name_format: format("@").set_indent(1),
            // The general format would show a long seed with an exponent.
            whole_format: format("0"),
            book,
            table,
            header,
            sheet_rows,
            rows_written: 0,
            sheets_begun: 0,
        })
    }

    fn begin_next(&mut self) -> Result<(), XlsxError> {
        self.sheets_begun += 1;
        let stem = self.table.name.trim_end_matches(".csv");
        let name = if self.sheets_begun == 1 {
            stem.to_owned()
        } else {
            format!("{stem} {}", self.sheets_begun)
        };
        let rows = self.table.rows.saturating_sub(self.rows_written).min(self.sheet_rows);
        let sheet = self.book.add_worksheet_with_constant_memory()?;
        sheet.set_name(name)?.set_freeze_panes(1, 0)?;
        sheet.autofilter(0, 0, rows as u32, self.header.len().saturating_sub(1) as u16)?;
        let heading = Format::new().set_bold().set_border_bottom(FormatBorder::Thin);
        for (column, name) in (0..).zip(&self.header) {
            // A heading is aligned like its cells, and indented to clear the filter's button.
            let heading = match holds_names(name) {
                true => heading.clone().set_indent(1),
                false => heading.clone().set_align(FormatAlign::Right).set_indent(2),
            };
            sheet.set_column_width(column, width(name))?;
            sheet.write_string_with_format(0, column, name, &heading)?;
        }
        Ok(())
    }

    fn push(&mut self, cells: &StringRecord) -> Result<(), XlsxError> {
        if self.rows_written == self.sheets_begun * self.sheet_rows {
            self.begin_next()?;
        }
        let row = (self.rows_written % self.sheet_rows + 1) as u32;
        self.rows_written += 1;
        let last = self.book.worksheets().len() - 1;
        let sheet = self.book.worksheet_from_index(last)?;
        for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            match (&self.real_formats[usize::from(column)], cell.parse::<f64>()) {
                (Some(real_format), Ok(number)) => {
                    let format = if cell.contains('.') { real_format } else { &self.whole_format };
                    sheet.write_number_with_format(row, column, number, format)?
                }
                _ => sheet.write_string_with_format(row, column, cell, &self.name_format)?,
            };
        }
        Ok(())
    }
}

fn real_format(column: &str) -> &'static str {
    let is_share = ["share", "target"].contains(&column)
        || Outcome::ALL.iter().any(|outcome| column.starts_with(outcome.name()));
    // A threshold and its bracket are real numbers only where a search varies a chance.
    let is_chance = Parameter::named(column).is_some_and(|it| it.domain() == Domain::Chance)
        || ["threshold", "low", "high"].contains(&column);
    match (is_share, is_chance) {
        (true, _) => "0.0000",
        (_, true) => "0.00####",
        _ => "0.00",
    }
}

/// A column is wide enough for its heading beside the filter's button, and for its longest cell.
fn width(column: &str) -> f64 {
    let longest = match column {
        "scenario" => 28,
        _ if column == "seed" || holds_names(column) => 17,
        _ => 11,
    };
    (column.len() + 5).max(longest) as f64
}

/// Fails once if the work is stopped or the disk fails, and then takes whatever comes: a zip file
/// that is dropped tries to finish itself, and prints a complaint if it cannot.
struct Sink<'a> {
    file: Option<BufWriter<&'a File>>,
    stop: &'a AtomicBool,
}

impl<'a> Sink<'a> {
    fn new(file: &'a File, stop: &'a AtomicBool) -> Self {
        Self { file: Some(BufWriter::new(file)), stop }
    }

    /// Fails unless everything has reached the file.
    fn finish(self) -> io::Result<()> {
        self.file.ok_or_else(|| io::Error::other("an earlier write failed"))?.flush()
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(mut file) = self.file.take() {
            check(self.stop).map_err(|_| io::Error::other("stopped"))?;
            file.write_all(bytes)?;
            self.file = Some(file);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_mut().map_or(Ok(()), Write::flush)
    }
}

/// rust_xlsxwriter panics when it cannot write the files in which rows wait, as on a full disk.
fn catch_write_panic<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    let caught = panic::catch_unwind(AssertUnwindSafe(work));
    caught.map_err(|payload| match write_failure(&*payload) {
        Some(cause) => io::Error::other(cause),
        None => panic::resume_unwind(payload),
    })
}

/// The system's own words, if a panic quotes an `io::Error`. A workbook's export turns such a
/// panic into an error, so a panic hook can leave it unprinted.
pub fn write_failure(payload: &(dyn Any + Send)) -> Option<&str> {
    let (_, error) = payload.downcast_ref::<String>()?.split_once(": Os {")?;
    error.split('"').nth(1)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use calamine::{Reader, Xlsx};

    use super::*;
    use crate::folder::{Folder, Kind, Manifest};
    use crate::{Plan, Work};

    /// A table of two columns, whose rows are numbered from 1.
    fn table(folder: &Path, name: &'static str, rows: u64) -> CsvFile {
        let lines: String = (1..=rows).map(|row| format!("{row},0.5\n")).collect();
        std::fs::write(folder.join(name), format!("seed,share\n{lines}")).unwrap();
        CsvFile { name, path: folder.join(name), rows }
    }

    #[test]
    fn rows_past_a_sheet_go_on_in_the_next_under_the_same_header() {
        let folder = tempfile::tempdir().unwrap();
        let tables = [table(folder.path(), "summary.csv", 6), table(folder.path(), "runs.csv", 4)];
        let (to, folder) = (&folder.path().join("book.xlsx"), &Folder::new(folder.path()));
        let plan =
            Plan::builder().zombies([1]).victims([1]).hunters([1]).turns([1]).build().unwrap();
        let names = Work::default().run(|task| {
            let manifest = &Manifest::new(Kind::Sweep, plan.record(), &plan, task.engine);
            let export = Export { folder, manifest, sweep: None, to, overwrite: false, task };
            export.fill(&File::create(to).unwrap(), &tables, &[], None, 3)
        });
        let names = names.unwrap();
        assert_eq!(names, ["summary", "summary 2", "runs", "runs 2", "about"]);

        let mut book: Xlsx<_> = calamine::open_workbook(to).unwrap();
        let first_columns = book.worksheets().into_iter().map(|(_, cells)| {
            cells.rows().map(|row| row[0].to_string()).collect::<Vec<_>>().join(" ")
        });
        let expected = ["seed 1 2 3", "seed 4 5 6", "seed 1 2 3", "seed 4", ""];
        assert_eq!(first_columns.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_table_that_does_not_fit_is_left_out_whole_and_named() {
        let folder = tempfile::tempdir().unwrap();
        let fit = |cells| {
            let tables = [("summary.csv", 2), ("runs.csv", 5)];
            those_that_fit(
                tables.map(|(name, rows)| table(folder.path(), name, rows)).into(),
                cells,
            )
        };
        assert_eq!(fit(14).unwrap().0.len(), 2);
        let (fitting, left_out) = fit(13).unwrap();
        assert_eq!(fitting.len(), 1);
        assert!(left_out[0].starts_with("runs.csv is left out: its 5 rows"));
        assert_eq!(fit(3).err().map(|error| error.kind()), Some(crate::ErrorKind::Refused));
    }
}
