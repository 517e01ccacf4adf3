//! Which cells of a sheet show 0.05 as 5%. calamine tells that only of an xlsx workbook, so the
//! other two formats are looked into here.

use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Style, Xlsx, XlsxError};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::delimited::MAX_COLUMNS;

/// Rows and columns, counted from 0.
pub type Positions = HashSet<(u32, u32)>;

/// Whether a number format multiplies by 100. In quotes, or after a character that escapes the
/// next, a percent sign is mere text.
fn shows_percent(format: &str) -> bool {
    let mut is_in_quotes = false;
    let mut letters = format.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '"' => is_in_quotes = !is_in_quotes,
            _ if is_in_quotes => {}
            '%' => return true,
            '\\' | '_' | '*' => {
                letters.next();
            }
            _ => {}
        }
    }
    false
}

pub fn in_xlsx(xlsx: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Positions, XlsxError> {
    let mut reader = xlsx.worksheet_cells_reader(sheet)?;
    let is_percent = |style: &Style| {
        style.number_format.as_ref().is_some_and(|format| shows_percent(&format.format_code))
    };
    let styles: Vec<bool> = reader.styles().iter().map(is_percent).collect();
    let mut positions = Positions::new();
    if !styles.contains(&true) {
        return Ok(positions);
    }
    while let Some((row, column, style)) = reader.next_style_id()? {
        if styles.get(style) == Some(&true) {
            positions.insert((row, column));
        }
    }
    Ok(positions)
}

/// OpenDocument gives such a cell a type of its own. Sheets are counted from 0.
pub fn in_ods(bytes: &[u8], sheet: usize) -> io::Result<Positions> {
    const MAX_ROWS: u32 = 1 << 20;
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml")?));
    let (mut positions, mut buffer) = (Positions::new(), Vec::new());
    // One element may stand for several equal rows, or several equal cells.
    let (mut sheets_begun, mut rows, mut columns) = (0, 0..0, 0..0);
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer).map_err(io::Error::other)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(positions),
            _ => continue,
        };
        let end_after = |start: u32, repeats: &str, limit: u32| {
            let count = attribute(&element, repeats).and_then(|count| count.parse().ok());
            start.saturating_add(count.unwrap_or(1)).min(limit)
        };
        match element.name().0 {
            "table:table" => sheets_begun += 1,
            _ if sheets_begun != sheet + 1 => {}
            "table:table-row" => {
                rows = rows.end..end_after(rows.end, "table:number-rows-repeated", MAX_ROWS);
                columns = 0..0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let limit = MAX_COLUMNS as u32;
                columns =
                    columns.end..end_after(columns.end, "table:number-columns-repeated", limit);
                if attribute(&element, "office:value-type").as_deref() == Some("percentage")
                    && attribute(&element, "office:value").is_some()
                {
                    for row in rows.clone() {
                        positions.extend(columns.clone().map(|column| (row, column)));
                    }
                }
            }
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

/// The kinds of record in an xls workbook that bear on number formats, by their names in
/// Microsoft's specification, MS-XLS.
mod record {
    pub const BOF: u16 = 0x0809;
    pub const EOF: u16 = 0x000a;
    pub const BOUND_SHEET: u16 = 0x0085;
    pub const FORMAT: u16 = 0x041e;
    pub const XF: u16 = 0x00e0;
    pub const NUMBER: u16 = 0x0203;
    pub const RK: u16 = 0x027e;
    pub const MUL_RK: u16 = 0x00bd;
    pub const FORMULA: u16 = 0x0006;
}

/// Each cell of an xls workbook names a style, and each style a number format. Sheets are counted
/// from 0.
pub fn in_xls(bytes: &[u8], sheet: usize) -> io::Result<Positions> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let mut stream = Vec::new();
    file.open_stream("Workbook").or_else(|_| file.open_stream("Book"))?.read_to_end(&mut stream)?;
    percentages_in_stream(&stream, sheet).ok_or_else(|| io::Error::other("it is damaged"))
}

fn percentages_in_stream(stream: &[u8], sheet: usize) -> Option<Positions> {
    // The formats `0%` and `0.00%` are built in.
    let mut is_percent_by_format = HashMap::from([(9, true), (10, true)]);
    let (mut format_by_style, mut sheet_starts) = (Vec::new(), Vec::new());
    let mut is_excel_97 = true;
    for (kind, data) in records(stream) {
        match kind {
            record::BOF => is_excel_97 = word(data, 0)? >= 0x0600,
            record::BOUND_SHEET => sheet_starts.push(u32::from_le_bytes(*data.first_chunk()?)),
            record::XF => format_by_style.push(word(data, 2)?),
            record::FORMAT => {
                let format = format_text(data, is_excel_97)?;
                is_percent_by_format.insert(word(data, 0)?, shows_percent(&format));
            }
            _ => {}
        }
    }

    let mut positions = Positions::new();
    for (kind, data) in records(stream.get(*sheet_starts.get(sheet)? as usize..)?) {
        // After a row and a first column come six bytes for each cell, which start with its style.
        let cells = match kind {
            record::NUMBER | record::RK | record::FORMULA => 1,
            record::MUL_RK => data.len().saturating_sub(6) / 6,
            _ => continue,
        };
        let (row, first_column) = (u32::from(word(data, 0)?), u32::from(word(data, 2)?));
        for index in 0..cells {
            let format = format_by_style.get(usize::from(word(data, 4 + 6 * index)?));
            if format.and_then(|format| is_percent_by_format.get(format)) == Some(&true) {
                positions.insert((row, first_column + index as u32));
            }
        }
    }
    Some(positions)
}

/// The kind and the data of each record, up to the end of the part that starts here.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (word(stream, 0)?, word(stream, 2)?);
        let (data, rest) = stream[4..].split_at_checked(length.into())?;
        stream = rest;
        (kind != record::EOF).then_some((kind, data))
    })
}

/// Since Excel 97, a flag after the text's length says whether a character takes two bytes.
fn format_text(data: &[u8], is_excel_97: bool) -> Option<String> {
    let text = data.get(if is_excel_97 { 5.. } else { 3.. })?;
    let is_wide = is_excel_97 && data[4] & 1 == 1;
    let encoding = if is_wide { encoding_rs::UTF_16LE } else { encoding_rs::WINDOWS_1252 };
    Some(encoding.decode_without_bom_handling(text).0.into_owned())
}

/// The 16-bit number at an offset.
fn word(data: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*data.get(offset..)?.first_chunk()?))
}
