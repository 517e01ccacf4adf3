use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;
use crate::input::tests::{assert_says, damaged, soup};
use crate::testing::seeded;

const TWO_POINTS: [[u32; 6]; 2] = [[0, 0, 5, 20, 5, 1000], [0, 0, 20, 300, 20, 100]];
const SHEET: &str = "xl/worksheets/sheet1.xml";

fn first_six(codes: &Codes) -> [u32; 6] {
    use Parameter::*;
    [Rules, MapSize, Zombies, Victims, Hunters, Turns]
        .map(|it| if it.default() == Some(codes[it]) { 0 } else { codes[it] })
}

/// The rows' values, and the notes.
fn accepted(bytes: impl AsRef<[u8]>) -> (Vec<[u32; 6]>, String) {
    let mut notes = Vec::new();
    let table = parse("t", bytes.as_ref(), &mut notes).unwrap_or_else(|error| panic!("{error}"));
    (table.rows.iter().map(|row| first_six(&row.values)).collect(), notes.join("\n"))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    parse("t", bytes.as_ref(), &mut Vec::new()).unwrap_err().to_string()
}

/// The two points in B3 to E4 below a title and a header, and then whatever `edit` writes.
fn workbook(edit: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Zombies").unwrap().write_row(1, 1, ["X", "Victimes ", "z", "t"]).unwrap();
    sheet.write_row_matrix(2, 1, TWO_POINTS.map(|point| point[2..].to_vec())).unwrap();
    edit(sheet).unwrap();
    workbook.add_worksheet().write_column(0, 0, ["turns", "7"]).unwrap();
    workbook.save_to_buffer().unwrap()
}

fn parts(workbook: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let part = |index| {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut bytes).unwrap();
        (part.name().unwrap().to_string(), bytes)
    };
    (0..ZipArchive::new(Cursor::new(workbook)).unwrap().len()).map(part).collect()
}

fn packed(parts: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in parts {
        archive.start_file(name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn with_sheet_text(workbook: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut parts = parts(workbook);
    let (_, sheet) = parts.iter_mut().find(|(name, _)| name == SHEET).unwrap();
    *sheet = str::from_utf8(sheet).unwrap().replace(from, to).into_bytes();
    packed(&parts)
}

#[test]
fn untidy_files_give_the_same_points() {
    for text in [
        "x,y,z,t\r5,20,5,1000\r20,300,20,100",
        "\n\n t ; z ; y ; x \n1e3;5,0;20;5\n ;; \n   \n100;20;300;20\n\u{1a}",
        "\"sep=|\"\nx|y|z|t\n5|20|5|1 000\n20|300|20|100\n",
        "# x\ty\tz\tt\n5\t20\t5\t1.000000e+03\n20\t300\t20\t100\n",
        "\"x\", \"y\", \"z\", \"t\"\n5, \"20\", 5, 1000\n20, 300, 20, 100\n",
        "```csv\nx,y,z,t\n5,２０,5,1000\n20,300,20,100\n```\n",
        "x,y,z,t\n5,20,5,1000,,\n20,300,20,100\n",
        "x,y,z,t\n5,20,5,1000\n\u{feff}x,y,z,t\n20,300,20,100\n",
    ] {
        assert_eq!(accepted(text), (TWO_POINTS.into(), String::new()), "{text:?}");
    }
}

#[test]
fn whatever_is_left_out_is_named_in_a_note() {
    for (text, note) in [
        ("Zombies\nturns,100\n\nx,y,z,t\n5,20,5,1000\n20,300,20,100", "lines 1 to 2"),
        (",x,y,z,t\n0,5,20,5,1000\n1,20,300,20,100", "the unnamed column 1"),
        ("x,y,z,t,why\n5,20,5,1000,\"a,\n\"\"b\"\"\"\n20,300,20,100,", "`why`"),
        ("x,y,z,t,why\n5,20,5,1000,a,\n20,300,20,100,,", "`why`"),
        ("x,y,z,t,% victims\n5,20,5,1000,1\n20,300,20,100", "line 3 has fewer cells"),
        ("x,y,z,t,rule\n5,20,5,1000,pursuit\n20,300,20,100,pursuit", "if `rule` means `rules`"),
    ] {
        let (points, notes) = accepted(text);
        assert_eq!(points, TWO_POINTS, "{text:?}");
        assert_says(&notes, &[note]);
    }
}

#[test]
fn a_table_may_have_any_of_the_six_columns() {
    let table = parse("t", b"Map Size,rules\n\n9,One-Try\n", &mut Vec::new()).unwrap();
    assert_eq!(table.columns, [Parameter::Rules, Parameter::MapSize]);
    let values = Codes::default().with(Parameter::Rules, 1).with(Parameter::MapSize, 9);
    assert_eq!(table.rows, [DesignRow { line: 3, values, ..DesignRow::default() }]);
    assert_eq!(accepted("turns,5\nturns\n\"1,000\"\n").0, [[0, 0, 0, 0, 0, 1000]]);
}

#[test]
fn a_doubtful_row_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("x;t\n1;1.000", 2, "could be 1 or 1000"),
        ("x\tt\n1\t1,000", 2, "could be 1 or 1000"),
        ("x,t\n1,1.500", 2, "not a whole number"),
        ("x,t\r\n\r\n\r\n1,-5", 4, "negative"),
        ("sep=;\nx;t;why\n1;2;\"a\nb\"\n1;NaN;", 5, "`NaN`, which is not a number"),
        ("x,t\n1,1e10", 2, "from 0 to 1000000000"),
        ("map_size\n1", 2, "from 2 to 256"),
        ("rules\nchase", 2, "not a rule set"),
        ("x,t,why\n1,2,\n,,the end", 3, "`zombies` is empty"),
        ("x,t\n1,1,000", 2, "3 cells, but the header has 2"),
        ("x,t,why\n1,1,500,\n1,2,", 3, "line 2 has 4 cells, but line 3 has 3"),
        ("x,t,why\n1,2,\"big\n3,4\n", 2, "quote"),
        ("x,t,why\n1,2,\"\n3,4,\"\n5,6,", 2, "quote"),
        (",x,t\na,1,2\nTotal:,1,2", 3, "totals"),
        ("1,2\nx,t\n3,4", 1, "above the header"),
        ("x,t\n1,2\nt,x\n3,4", 3, "not a number"),
        ("X,zombies\n1,2", 1, "two columns, `X` and `zombies`"),
        ("x y z t\n1 2 3 4", 1, "no header"),
        ("x,t\n,\n", 1, "no point"),
        ("x,t\n1,\0", 2, "not text"),
    ] {
        assert_says(&refusal(text), &[&format!("t, line {line}:"), cause]);
    }
    assert_says(&refusal(" \n"), &["t is empty"]);
}

#[test]
fn the_limits_of_a_text_file_are_kept() {
    let rows = format!("x\n{}", "1\n".repeat(MAX_LISTED_POINTS + 1));
    assert_says(&refusal(rows), &[&format!("line {}:", MAX_LISTED_POINTS + 2), "at most"]);
    assert_says(&refusal(format!("x\n1{}", ",".repeat(MAX_COLUMNS))), &["line 2", "columns"]);
    assert_says(&refusal(format!("x\n{}", "1".repeat(2 << 20))), &["line 2", "1 MiB"]);
}

#[test]
fn a_workbook_gives_the_points_of_its_first_sheet() {
    for bytes in [
        workbook(|sheet| sheet.write(2, 4, " 1 000 ")),
        workbook(|sheet| sheet.write(2, 4, 1000.0000000000001)),
        workbook(|sheet| Ok(sheet.write_formula(2, 4, "=10^3")?.set_formula_result(2, 4, "1000"))),
        workbook(|sheet| sheet.write_blank(1_048_575, 16_383, &Format::new().set_bold())),
    ] {
        assert_eq!(
            accepted(bytes),
            (TWO_POINTS.into(), "t: left out line 1, above the header".into())
        );
    }
}

#[test]
fn a_doubtful_cell_of_a_sheet_is_refused() {
    let date = Format::new().set_num_format("d-mmm");
    let formulas = workbook(|sheet| sheet.write_formula(3, 1, "=B3+1"));
    for (bytes, cause) in [
        (workbook(|sheet| sheet.write(3, 4, 1.125)), "not a whole number"),
        (workbook(|sheet| sheet.write(3, 4, "1,000")), "could be 1 or 1000"),
        (workbook(|sheet| sheet.write(3, 4, true)), "not a number"),
        (workbook(|sheet| sheet.write_with_format(3, 4, 45_000, &date)), "a date"),
        (workbook(|sheet| Ok(sheet.clear_cell(3, 2))), "`victims` is empty"),
        (with_sheet_text(&formulas, "<v>0</v>", "<v/>"), "never calculated"),
    ] {
        assert_says(&refusal(bytes), &["t, line 4:", cause]);
    }
    let far_off = workbook(|sheet| sheet.write(1_048_575, 16_383, 1));
    assert_says(&refusal(far_off), &["line 1048576:", "is empty"]);
}

#[test]
fn what_only_looks_like_a_workbook_is_refused() {
    let whole = workbook(|sheet| Ok(sheet));
    assert_says(&refusal(&whole[..whole.len() / 2]), &["cannot be read as an xlsx"]);
    assert_says(&refusal(with_sheet_text(&whole, "\"C4\"", "\"B4\"")), &["out of order"]);
    assert_says(&refusal(packed(&[("content.xml".into(), vec![])])), &["as CSV"]);
    assert_says(&refusal([0xd0, 0xcf, 0x11, 0xe0, 0xa1]), &["xls workbook"]);
}

#[test]
fn a_small_workbook_that_unpacks_past_the_limit_is_refused() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("0", SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 8 << 20]).unwrap();
    let mut archive = ZipWriter::new_append(archive.finish().unwrap()).unwrap();
    (1..=64).for_each(|copy| archive.deep_copy_file("0", &copy.to_string()).unwrap());
    assert_says(&refusal(archive.finish().unwrap().into_inner()), &["512 MiB"]);
}

const PIECES: &[&str] = &[
    "x", "t", "rules", "pursuit", "sep=", ",", ",", ";", "\t", "\n", "\n", "\r", "\"", " ", "1",
    "000", ".", "e", "-", "é", "\u{feff}", "total",
];

/// A workbook with one of its parts damaged, so that the archive's checksums hold.
fn damaged_inside() -> impl Strategy<Value = Vec<u8>> {
    let mut parts = parts(&workbook(|sheet| sheet.write_formula(3, 1, "=B3+1")));
    parts.retain(|(name, _)| !name.contains("docProps") && !name.contains("theme"));
    (0..parts.len()).prop_flat_map(move |index| {
        let parts = parts.clone();
        damaged(parts[index].1.clone()).prop_map(move |bytes| {
            let mut parts = parts.clone();
            parts[index].1 = bytes;
            packed(&parts)
        })
    })
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_bytes_give_points_in_range_or_an_error(bytes in prop_oneof![
        prop::collection::vec(any::<u8>(), 0..64),
        soup(PIECES).prop_map(String::into_bytes),
        soup(PIECES).prop_map(|rows| format!("x,t,why\n1,{rows}").into_bytes()),
        damaged(include_bytes!("../../../tests/data/inputs/excel-french.csv").into()),
        damaged(include_bytes!("../../../tests/data/inputs/excel-unicode.txt").into()),
        damaged(workbook(|sheet| Ok(sheet))),
        damaged_inside(),
    ]) {
        match parse("t", &bytes, &mut Vec::new()) {
            Ok(Design { columns, rows, .. }) => for column in columns {
                let mut values = rows.iter().map(|row| row.values[column]);
                prop_assert!(values.all(|value| column.range().contains(&value)));
            },
            Err(error) => prop_assert!(error.to_string().starts_with('t')),
        }
    }
}
