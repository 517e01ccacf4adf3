//! The sheet of an xlsx, ods or xls workbook that holds the table.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::panic::catch_unwind;

use calamine::{
    Dimensions, Reader, SheetType, SheetVisible, Sheets, Style, Xlsx, XlsxError,
    XlsxFormulaMetadata,
};
use zip::ZipArchive;

use super::points::{self, Source};
use super::row::{HEADER_ROWS, Row, some_of};
use super::sheet::{self, Stored};
use super::{header, values};
use crate::input::file::MIB;
use crate::input::names::quoted;
use crate::plan::{Design, PlanError};

const MAX_UNPACKED_BYTES: u64 = 512 * MIB;

type Bytes<'a> = Cursor<&'a [u8]>;
type Cells<'a> = Box<dyn Iterator<Item = Result<Stored, calamine::Error>> + 'a>;

pub fn parse(
    name: &str,
    bytes: &[u8],
    round: bool,
    notes: &mut Vec<String>,
) -> Result<Design, PlanError> {
    let unreadable = |why: &dyn Display| {
        PlanError::new(format!("{name} cannot be read as a workbook: {why}"))
            .help("save the table as an xlsx workbook with no password, or as CSV")
    };
    let is_archive = bytes.starts_with(b"PK");
    if is_archive && !unpacks_within_limit(bytes).map_err(|error| unreadable(&error))? {
        let limit = MAX_UNPACKED_BYTES / MIB;
        return Err(PlanError::new(format!(
            "{name} unpacks to more than the limit of {limit} MiB"
        ))
        .help("save its sheet as CSV"));
    }
    // calamine can panic on a damaged xls file, which it reads whole as it opens it.
    let opened = catch_unwind(|| calamine::open_workbook_auto_from_rs(Cursor::new(bytes)));
    let opened = opened.unwrap_or(Err("it is damaged".into()));
    let mut workbook = opened.map_err(|error| unreadable(&error))?;
    let sheet = choose_sheet(&mut workbook, notes).map_err(|error| unreadable(&error))?;

    let merged = merged_cells(&mut workbook, &sheet);
    let is_merged = |line: u64, column: usize| {
        merged.iter().any(|cells| cells.contains(line as u32 - 1, column as u32))
    };
    let cells = cells(&mut workbook, &sheet).map_err(|error| unreadable(&error))?;
    let rows = sheet::rows(cells, asks_to_be_recalculated(bytes).unwrap_or(false));
    let source = Source { name, delimiter: None, is_merged: &is_merged, round };
    points::read(&source, rows.map(|row| row.map_err(|error| unreadable(&error))), notes)
}

/// Counts the bytes, since the sizes that an archive declares may be false.
fn unpacks_within_limit(bytes: &[u8]) -> io::Result<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut size = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?.take(MAX_UNPACKED_BYTES + 1 - size);
        size += io::copy(&mut part, &mut io::sink())?;
        if size > MAX_UNPACKED_BYTES {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Scripts set this mark on an xlsx workbook, and spreadsheet programs clear it.
fn asks_to_be_recalculated(bytes: &[u8]) -> io::Result<bool> {
    let xml = io::read_to_string(ZipArchive::new(Cursor::new(bytes))?.by_name("xl/workbook.xml")?)?;
    let value = xml.split_once("fullCalcOnLoad=").and_then(|(_, rest)| rest.get(1..));
    Ok(value.is_some_and(|value| value.starts_with(['1', 't'])))
}

/// The first visible worksheet with a header and values below it. Failing that, the one that comes
/// nearest, so that the error is about it.
fn choose_sheet(
    workbook: &mut Sheets<Bytes>,
    notes: &mut Vec<String>,
) -> Result<String, calamine::Error> {
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let mut best: Option<(Likeness, &String)> = None;
    for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let top = sheet::rows(cells(workbook, &sheet.name)?, false).take(HEADER_ROWS);
        let likeness = likeness(&top.collect::<Result<Vec<_>, _>>()?);
        if best.is_none_or(|(best, _)| likeness > best) {
            best = Some((likeness, &sheet.name));
        }
        if likeness == Likeness::Table {
            break;
        }
    }
    let (_, chosen) = best.ok_or("it shows no worksheet")?;
    let others: Vec<_> = sheets.iter().filter(|sheet| sheet.name != *chosen).collect();
    if !others.is_empty() {
        let others = some_of(others.iter().map(|sheet| quoted(&sheet.name)));
        notes.push(format!("read the sheet {}, and not {others}", quoted(chosen)));
    }
    Ok(chosen.clone())
}

/// How much a sheet looks like a table of points.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    /// It names a parameter, as a sheet of notes may.
    Header,
    Table,
}

fn likeness(top: &[Row]) -> Likeness {
    let Some((index, _)) = header::find(top) else { return Likeness::None };
    let has_values = top[index].cells.iter().any(|name| {
        let mut below = top[index + 1..].iter().filter_map(|row| row.get(name.column));
        name.parameter().is_some_and(|it| below.any(|cell| values::is_meant_for(it, cell)))
    });
    if has_values { Likeness::Table } else { Likeness::Header }
}

/// They only make an error clearer, so a workbook that does not tell has none.
fn merged_cells(workbook: &mut Sheets<Bytes>, sheet: &str) -> Vec<Dimensions> {
    match workbook {
        Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        _ => Vec::new(),
    }
}

fn cells<'a>(workbook: &'a mut Sheets<Bytes>, sheet: &str) -> Result<Cells<'a>, calamine::Error> {
    if let Sheets::Xlsx(xlsx) = workbook {
        return Ok(xlsx_cells(xlsx, sheet)?);
    }
    let (values, formulas) = (workbook.worksheet_range(sheet)?, workbook.worksheet_formula(sheet)?);
    let (top, left) = values.start().unwrap_or_default();
    let stored = |(row, column, value): (usize, usize, &calamine::Data)| {
        let position = (top + row as u32, left + column as u32);
        let formula = formulas.get_value(position).filter(|text| !text.is_empty()).cloned();
        Ok(Stored { position, value: value.clone(), formula, is_percentage: false })
    };
    Ok(Box::new(values.used_cells().map(stored).collect::<Vec<_>>().into_iter()))
}

/// One at a time: a whole range would take memory for every cell up to the farthest one.
fn xlsx_cells<'a>(xlsx: &'a mut Xlsx<Bytes>, sheet: &str) -> Result<Cells<'a>, XlsxError> {
    let percentages = percentages(xlsx, sheet)?;
    let mut reader = xlsx.worksheet_cells_reader(sheet)?;
    let records = std::iter::from_fn(move || reader.next_cell_with_formula_metadata().transpose());
    let mut last = None;
    Ok(Box::new(records.map(move |record| {
        let record = record?;
        if last.replace(record.pos) >= Some(record.pos) {
            return Err("its cells are out of order".into());
        }
        let formula = record.formula.map(|formula| match formula {
            XlsxFormulaMetadata::Normal { formula }
            | XlsxFormulaMetadata::Shared { formula, .. } => formula,
            _ => String::new(),
        });
        let is_percentage = percentages.contains(&record.pos);
        Ok(Stored { position: record.pos, value: record.value.into(), formula, is_percentage })
    })))
}

/// The positions of the cells that show 0.05 as 5%.
fn percentages(xlsx: &mut Xlsx<Bytes>, sheet: &str) -> Result<BTreeSet<(u32, u32)>, XlsxError> {
    let mut reader = xlsx.worksheet_cells_reader(sheet)?;
    // In quotes or after a backslash, the sign is mere text.
    let is_percent =
        |code: &str| code.contains('%') && !code.contains("\\%") && !code.contains("%\"");
    let shows_percent =
        |it: &Style| it.number_format.as_ref().is_some_and(|it| is_percent(&it.format_code));
    let styles: Vec<bool> = reader.styles().iter().map(shows_percent).collect();
    let mut positions = BTreeSet::new();
    while styles.contains(&true)
        && let Some((row, column, style)) = reader.next_style_id()?
    {
        positions.extend(styles[style].then_some((row, column)));
    }
    Ok(positions)
}
