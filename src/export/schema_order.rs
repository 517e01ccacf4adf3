//! Puts the elements of a workbook's charts in the order that the file format demands.
//!
//! In a scatter series, rust_xlsxwriter writes `marker` before `spPr`. The schema, `dml-chart.xsd`,
//! has them the other way round, and a strict reader may refuse the whole workbook for that.

use std::fs::File;
use std::io::{self, BufReader, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Copies a workbook. Only its charts are unpacked, and their elements put in order.
pub fn copy_in_order(workbook: &File, to: impl Write) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(workbook))?;
    let mut copy = ZipWriter::new_stream(to);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = entry.name()?.into_owned();
        if name.starts_with("xl/charts/chart") {
            let chart = io::read_to_string(entry)?;
            copy.start_file(name, SimpleFileOptions::DEFAULT)?;
            copy.write_all(with_markers_after_lines(&chart).as_bytes())?;
        } else {
            copy.raw_copy_file(entry)?;
        }
    }
    copy.finish()?;
    Ok(())
}

/// Swaps each `marker` with an `spPr` that follows it at once.
///
/// Neither element can hold another of its own name, and users' text has its `<` escaped. So
/// searching for the tags is exact. Our charts format no single point, where the order differs.
fn with_markers_after_lines(chart: &str) -> String {
    let mut ordered = String::new();
    let mut rest = chart;
    while let Some(start) = rest.find("<c:marker>") {
        ordered += &rest[..start];
        let (marker, after_marker) = split_after(&rest[start..], "</c:marker>");
        rest = after_marker;
        if rest.starts_with("<c:spPr>") {
            let (line, after_line) = split_after(rest, "</c:spPr>");
            ordered += line;
            rest = after_line;
        }
        ordered += marker;
    }
    ordered + rest
}

/// The text up to the end of the first such tag, and what comes after it.
fn split_after<'a>(text: &'a str, tag: &str) -> (&'a str, &'a str) {
    text.split_at(text.find(tag).map_or(text.len(), |start| start + tag.len()))
}
