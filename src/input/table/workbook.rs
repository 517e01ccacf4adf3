//! An xlsx, ods or xls workbook, and which of its sheets holds the table.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::panic::catch_unwind;

use calamine::{
    Dimensions, Reader, SheetType, SheetVisible, Sheets, Xlsx, XlsxError, XlsxFormulaMetadata,
};
use zip::ZipArchive;

use super::percentages::{self, Positions};
use super::points::{self, Source};
use super::reader::Contents;
use super::request::{Field, Request};
use super::row::{Cell, HEADER_ROWS, Row, some_of};
use super::sheet::{self, Stored};
use super::{header, values};
use crate::input::file::MIB;
use crate::input::names::quoted;
use crate::message::Message;
use crate::plan::PlanError;

const MAX_UNPACKED_BYTES: u64 = 512 * MIB;

type Bytes<'a> = Cursor<&'a [u8]>;
type Cells<'a> = Box<dyn Iterator<Item = Result<Stored, calamine::Error>> + 'a>;

/// The extension is often wrong. A workbook is a zip archive or, from before 2007, an OLE file.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(&[0xd0, 0xcf, 0x11, 0xe0])
}

pub fn parse(
    request: &Request,
    bytes: &[u8],
    notes: &mut Vec<Message>,
) -> Result<Contents, PlanError> {
    let mut workbook = Workbook::open(request.name, bytes)?;
    let sheet = workbook.choose_sheet(&|top| likeness(request, top), notes)?;
    let merged = workbook.merged_cells(&sheet);
    let is_merged = |line: u64, column: usize| {
        merged.iter().any(|cells| cells.contains(line as u32 - 1, column as u32))
    };
    let source = Source { request, delimiter: None, is_merged: &is_merged };
    points::read(&source, &mut workbook.rows(&sheet)?, notes)
}

/// How much a sheet looks like the one that is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    /// It names a parameter, as a sheet of notes may, but has no value below.
    Partial,
    Full,
}

fn likeness(request: &Request, top: &[Row]) -> Likeness {
    let Some(found) = header::find(request, top) else { return Likeness::None };
    let is_value = |field: Field, cell: &Cell| match field {
        // Any text could be a name, so names do not tell a table from notes.
        Field::SCENARIO | Field::MAP => false,
        Field::Parameter(parameter) => values::is_meant_for(parameter, cell),
        Field::Outcome | Field::Counter(_) => true,
    };
    let has_values = top[found.index].cells.iter().any(|name| {
        let mut below = top[found.index + 1..].iter().filter_map(|row| row.get(name.column));
        below.any(|cell| request.fields(name).any(|field| is_value(field, cell)))
    });
    if has_values { Likeness::Full } else { Likeness::Partial }
}

pub struct Workbook<'a> {
    /// What messages call it.
    name: &'a str,
    bytes: &'a [u8],
    sheets: Sheets<Bytes<'a>>,
}

impl<'a> Workbook<'a> {
    pub fn open(name: &'a str, bytes: &'a [u8]) -> Result<Self, PlanError> {
        let is_archive = bytes.starts_with(b"PK");
        if is_archive && !unpacks_within_limit(bytes).map_err(|error| unreadable(name, &error))? {
            let limit = MAX_UNPACKED_BYTES / MIB;
            let cause = format!("{name} unpacks to more than the limit of {limit} MiB");
            return Err(PlanError::new(cause).help("save its sheet as CSV"));
        }
        // calamine can panic on a damaged xls file, which it reads whole as it opens it.
        let opened = catch_unwind(|| calamine::open_workbook_auto_from_rs(Cursor::new(bytes)));
        let opened = opened.unwrap_or(Err("it is damaged".into()));
        Ok(Self { name, bytes, sheets: opened.map_err(|error| unreadable(name, &error))? })
    }

    /// The first visible worksheet whose first rows are fully like what is wanted. Failing that,
    /// it is the one that comes nearest, so that the error is about it.
    pub fn choose_sheet(
        &mut self,
        likeness: &dyn Fn(&[Row]) -> Likeness,
        notes: &mut Vec<Message>,
    ) -> Result<String, PlanError> {
        let mut sheets = self.sheets.sheets_metadata().to_vec();
        sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let mut best: Option<(Likeness, &String)> = None;
        for sheet in sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible) {
            let top: Vec<Row> =
                self.rows(&sheet.name)?.take(HEADER_ROWS).collect::<Result<_, _>>()?;
            let likeness = likeness(&top);
            if best.is_none_or(|(best, _)| likeness > best) {
                best = Some((likeness, &sheet.name));
            }
            if likeness == Likeness::Full {
                break;
            }
        }
        let (_, chosen) = best.ok_or_else(|| unreadable(self.name, &"it shows no worksheet"))?;
        let others: Vec<_> = sheets.iter().filter(|sheet| sheet.name != *chosen).collect();
        if !others.is_empty() {
            let others = some_of(others.iter().map(|sheet| quoted(&sheet.name)));
            notes.push(format!("read the sheet {}, and not {others}", quoted(chosen)).into());
        }
        Ok(chosen.clone())
    }

    /// The blocks of merged cells. A format that does not tell of them has none.
    pub fn merged_cells(&mut self, sheet: &str) -> Vec<Dimensions> {
        match &mut self.sheets {
            Sheets::Xlsx(xlsx) => xlsx.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
            Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    /// The rows of a sheet that are not empty.
    pub fn rows(
        &mut self,
        sheet: &str,
    ) -> Result<impl Iterator<Item = Result<Row, PlanError>>, PlanError> {
        let name = self.name;
        let is_stale = asks_to_be_recalculated(self.bytes).unwrap_or(false);
        let cells = self.cells(sheet).map_err(|error| unreadable(name, &error))?;
        Ok(sheet::rows(cells, is_stale).map(move |row| row.map_err(|it| unreadable(name, &it))))
    }

    fn cells(&mut self, sheet: &str) -> Result<Cells<'_>, calamine::Error> {
        let index = self.sheets.sheet_names().iter().position(|name| name == sheet).unwrap_or(0);
        let percentages = match self.sheets {
            Sheets::Xlsx(ref mut xlsx) => return Ok(xlsx_cells(xlsx, sheet)?),
            Sheets::Ods(_) => percentages::in_ods(self.bytes, index)?,
            Sheets::Xls(_) => percentages::in_xls(self.bytes, index)?,
            _ => Positions::new(),
        };
        let values = self.sheets.worksheet_range(sheet)?;
        let formulas = self.sheets.worksheet_formula(sheet)?;
        let (top, left) = values.start().unwrap_or_default();
        let mut cells = Vec::new();
        for (row, column, value) in values.used_cells() {
            let position = (top + row as u32, left + column as u32);
            let formula = formulas.get_value(position).filter(|text| !text.is_empty()).cloned();
            let is_percentage = percentages.contains(&position);
            cells.push(Ok(Stored { position, value: value.clone(), formula, is_percentage }));
        }
        Ok(Box::new(cells.into_iter()))
    }
}

fn unreadable(name: &str, cause: &dyn Display) -> PlanError {
    PlanError::new(format!("{name} cannot be read as a workbook: {cause}"))
        .help("save the table as an xlsx workbook with no password, or as CSV")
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

/// Reads one cell at a time, since a whole range would take memory for every cell up to the
/// farthest one.
fn xlsx_cells<'a>(xlsx: &'a mut Xlsx<Bytes>, sheet: &str) -> Result<Cells<'a>, XlsxError> {
    let percentages = percentages::in_xlsx(xlsx, sheet)?;
    let mut reader = xlsx.worksheet_cells_reader(sheet)?;
    let records = std::iter::from_fn(move || reader.next_cell_with_formula_metadata().transpose());
    let mut last_position = None;
    Ok(Box::new(records.map(move |record| {
        let record = record?;
        if last_position >= Some(record.pos) {
            return Err("its cells are out of order".into());
        }
        last_position = Some(record.pos);
        let formula = record.formula.map(|formula| match formula {
            XlsxFormulaMetadata::Normal { formula }
            | XlsxFormulaMetadata::Shared { formula, .. } => formula,
            _ => String::new(),
        });
        let is_percentage = percentages.contains(&record.pos);
        Ok(Stored { position: record.pos, value: record.value.into(), formula, is_percentage })
    })))
}
