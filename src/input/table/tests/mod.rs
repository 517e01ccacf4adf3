mod workbooks;

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::delimited::MAX_COLUMNS;
use super::*;
use crate::input::tests::{assert_says, damaged, soup};
use crate::model::Parameter;
use crate::plan::{MAX_LISTED_POINTS, percentage};
use crate::testing::seeded;

const TWO_POINTS: &str = "5 20 5 1000, 20 300 20 100";
const SHEET: &str = "xl/worksheets/sheet1.xml";

/// The rows' values in the order of the parameters, and the notes.
fn read_with(settings: &Settings, bytes: impl AsRef<[u8]>) -> Result<(String, String), String> {
    let mut notes = Vec::new();
    let design = parse("t", bytes.as_ref(), settings, &mut notes).map_err(|it| it.to_string())?;
    let rows = design.rows.iter().map(|row| {
        let show = |&it: &Parameter| match row.densities.contains(it) {
            true => percentage(row.values[it].into()),
            false => it.show(row.values[it]),
        };
        design.columns.iter().map(show).collect::<Vec<_>>().join(" ")
    });
    Ok((
        rows.collect::<Vec<_>>().join(", "),
        notes.iter().map(|note| format!("{note}\n")).collect(),
    ))
}

fn accepted(bytes: impl AsRef<[u8]>) -> (String, String) {
    read_with(&Settings::default(), bytes).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read_with(&Settings::default(), bytes).unwrap_err()
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, points: &str, note: &str) {
    let (found, notes) = accepted(bytes);
    assert_eq!(found, points);
    assert_says(&notes, &[note]);
}

/// The two points in B3 to E4 below a title and a header, and then whatever `edit` writes.
fn workbook(edit: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Zombies").unwrap().write_row(1, 1, ["X", "Victimes ", "z", "t"]).unwrap();
    sheet.write_row_matrix(2, 1, [[5, 20, 5, 1000], [20, 300, 20, 100]]).unwrap();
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

#[test]
fn untidy_files_give_the_same_points() {
    for text in [
        "x,y,z,t\r5,20,5,1000\r20,300,20,100",
        "\n\n t ; z ; y ; x \n1e3;5,0;20;5\n ;; \n   \n100;20;300;20\n\u{1a}",
        "\"sep=|\"\nx|y|z|t\n5|20|5|1 000\n20|300|20|100\n",
        "# x\ty\tz\tt\n5\t20\t5\t1.000000e+03\n20\t300\t20\t100\n",
        "\"x\", \"y\", \"z\", \"t\"\n5, \"20\", 5, 1000\n20, 300, 20, 100\n",
        "```csv\nx,y,z,t\n5,２０,5,1000\n20,300,20,100\n```\n",
        "  x   y  z     t\n  5  20  5  1000 \n 20 300 20   100\n",
        "x|y|z|t\n5|20|5,0|1000\n20|300|20|100\n",
        "x:y:z:t\n5:20:5.0:1000\n20:300:20:100\n",
        "| x | y | z | t |\n|--:|---|---|---|\n| 5 | 20 | 5 | 1000 |\n| 20 | 300 | 20 | 100 |\n",
        "x,y,z,t\n5,20,5,1000\n\"\"\n,,,\n20,300,20,100\n",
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
        ("turns: 100\nx y z t\n5 20 5 1000\n20 300 20 100", "left out line 1"),
        ("scenario,x,y,z,t\na,5,20,5,1000\nb,20,300,20,100", "label = \"scenario\""),
        (",x,y,z,t\n0,5,20,5,1000\n1,20,300,20,100", "the unnamed column 1"),
        ("x,y,z,t,why\n5,20,5,1000,\"a,\n\"\"b\"\"\"\n20,300,20,100,", "`why`"),
        ("x,y,z,t,why\n5,20,5,1000,a,\n20,300,20,100,,", "`why`"),
        ("x,y,z,t,% victims\n5,20,5,1000,1\n20,300,20,100", "line 3 has fewer cells"),
        ("x,y,z,t,rule\n5,20,5,1000,pursuit\n20,300,20,100,pursuit", "if `rule` means `rules`"),
        ("x,y,z,t\n5,20,5,1000\n#6,20,5,1000\n####\n20,300,20,100", "comment: line 3, 4"),
        ("id,x,y,z,t\n#1,5,20,5,1000\n#2,20,300,20,100", "left out `id`"),
        ("a,b,c,d\n0,19,0,19\nx,y,z,t\n5,20,5,1000\n20,300,20,100", "the header on line 3"),
        ("T,x,y,z,turns\n9,5,20,5,1000\n9,20,300,20,100", "left out `T`"),
        ("X,victims,z,t\n5,20,5,1000\n20,300,20,100", "`X` as zombies, `z` as hunters"),
    ] {
        assert_reads(text, TWO_POINTS, note);
    }
}

#[test]
fn a_table_may_have_any_columns() {
    assert_eq!(accepted("Map Size,rules\n\n9,One-Try\n"), ("one-try 9".into(), String::new()));
    assert_eq!(accepted("turns,5\nturns\n\"1,000\"\n").0, "1000");
    assert_eq!(accepted("Outbreak\nhunters\n4").0, "4");
    let text = "edges;x;bite-chance\nTorus;2,5 %;0,250\nwrap;7;1.000\nwrap;0%;12.5%";
    assert_reads(text, "wrap 0.25 2.5%, wrap 1 7, wrap 0.125 0%", "`edges` as that assumption");
}

#[test]
fn a_column_that_only_shares_an_assumptions_name_is_left_out() {
    for (name, first, second) in [
        ("edges", "120", "96"),
        ("generator", "lhs", ""),
        ("obstacles", "none", "level 2"),
        ("aim", "find the tipping point", "hunters"),
        ("panic", "high", "low"),
        ("new_zombies", "12", "40"),
        ("map", "the old town", ""),
        ("map", "", ""),
    ] {
        let text = format!("x,y,z,t,{name}\n5,20,5,1000,{first}\n20,300,20,100,{second}");
        assert_reads(text, TWO_POINTS, &format!("left out the column `{name}`, since no cell"));
    }
}

#[test]
fn a_column_with_the_values_of_a_reading_is_that_reading() {
    let text = "x,Aim,bite limit\n1,Corners,1\n2,random,4";
    assert_reads(text, "corners 1 1, random 4 2", "`Aim` as that reading");
}

#[test]
fn a_label_may_be_any_name() {
    let labelled = |column: &str, text| {
        read_with(&Settings { label: Some(column.to_owned().into()), ..Settings::default() }, text)
    };
    for (column, text, points) in [
        ("case", "case,x\nTotal,1\nnull,2\n007,3\nTotal,4", "Total 1, null 2, 007 3, Total 4"),
        ("case", "x,Case\n1,\"\"\"a\"\"\"\n2,\" b\"\n3, \"c\"", "\"a\" 1,  b 2, c 3"),
        ("case", "case,rules\nhunters,pursuit", "hunters pursuit"),
        ("case", "case\nturns\nhunters", "turns, hunters"),
        ("rules", "x,rules\n1,pursuit", "pursuit pursuit 1"),
        ("aim", "x,aim\n1,hold the line", "hold the line 1"),
    ] {
        assert_eq!(labelled(column, text).unwrap().0, points);
    }
    for (text, cause) in [
        ("name,x\na,1", "choose among `name`, `x`"),
        ("case,x\n,1", "line 2: `scenario` is empty"),
        ("x,case\n1,=A1", "line 2: `=A1` cannot name a scenario"),
        ("case,x,why\na,1,total", "row of totals"),
    ] {
        assert_says(&labelled("case", text).unwrap_err(), &[cause]);
    }
}

#[test]
fn under_by_row_no_row_gives_up_its_place_in_silence() {
    let by_row = |text| read_with(&Settings { by_row: true, ..Settings::default() }, text);
    for text in ["x,y\n1,2\n,\n3,4", "x,y\n1,2\n\"\",\"\"\n3,4", "x\ty\n1\t2\n\t\n3\t4"] {
        assert_says(&by_row(text).unwrap_err(), &["line 3: this row is empty"]);
    }
    for text in ["x\n1\n\n3", "x\n1\n \n3", "x\n1\nx\n3"] {
        assert_says(&by_row(text).unwrap().1, &["line 3 holds no point"]);
    }
    assert_eq!(by_row("\n,\nx,y\n1,2\n3,4\n,\n\n").unwrap(), ("1 2, 3 4".into(), String::new()));
}

#[test]
fn the_drift_of_a_computed_float_is_no_fraction() {
    let text = "bite_chance,x\n0.9800000000000006,29.999999999999996\n0.7000000000000004,31";
    assert_eq!(accepted(text).0, "0.98 30, 0.7 31");
}

#[test]
fn the_names_that_r_gives_rows_move_no_column() {
    for text in [
        "\"x\" \"y\" \"z\" \"t\"\n\"a\" 5 20 5 1000\n\"b c\" 20 300 20 100",
        "\"x\",\"y\",\"z\",\"t\",\"why\"\n\"3\",5,20,5,1000,\n\"7\",20,300,20,100,",
        "x\ty\tz\tt\n1\t5\t20\t5\t1000\n2\t20\t300\t20\t100",
    ] {
        assert_reads(text, TWO_POINTS, "taken for its name");
    }
    let spare = "\"x\",\"y\",\"z\",\"t\",\"n\"\n\"5\",\"20\",\"5\",\"1000\",\"1\",\n";
    assert_reads(spare, "5 20 5 1000", "left out `n`");
    assert_reads("x\twhy\n1\t5\t\n2\t6\t", "1, 2", "if the first is the row's name");
}

#[test]
fn a_mark_before_three_digits_is_read_as_the_rest_of_the_table_shows() {
    for (text, turns, note) in [
        ("t\tw\n1.500\t2", "1500", "`1.500` on line 2 as 1500, since it must be a whole"),
        ("t;w\n1,000;2\n2;0,5", "1, 2", "`1,000` on line 2 as 1, since line 3 shows"),
        ("t;w\n1.000;0,5", "1000", "as 1000, since line 2 shows"),
        ("t,w\n1.000,2", "1", "as 1, since the decimal mark is the point"),
    ] {
        assert_reads(text, turns, note);
    }
}

#[test]
fn round_takes_the_nearest_value_that_can_be_played() {
    let rounded = |text| read_with(&Settings { round: true, ..Settings::default() }, text);
    for (text, points) in [
        ("x\n-0.5\n0.49\n2.5\n2.4999999999999996\n5.12345%", "0, 0, 3, 3, 5.1235%"),
        ("kill_limit\n0.2\n8.7", "1, 8"),
        ("bite_chance\n0.1234565\n1.0000004", "0.123457, 1"),
        ("x\ty\n5.660\t126.300", "6 126"),
    ] {
        assert_eq!(rounded(text).unwrap().0, points);
    }
    assert_says(&rounded("x\n1\n1.5\n2.5").unwrap().1, &["2 cells, such as `1.5` on line 3 to 2"]);
    for text in ["kill_limit\n9.2", "bite_chance\n1.5", "x\n-1.5"] {
        assert_says(&rounded(text).unwrap_err(), &["line 2", "out of range"]);
    }
}

#[test]
fn an_order_that_the_results_will_lose_gets_a_note() {
    assert_reads("x\n2\n1", "2, 1", "by_row");
    assert_reads("x\n1\n1\n2", "1, 1, 2", "3 rows give 2");
    let by_row = Settings { by_row: true, ..Settings::default() };
    assert_eq!(read_with(&by_row, "x\n2\n1\n1").unwrap().1, "");
}

#[test]
fn a_last_row_that_adds_up_the_others_gets_a_note() {
    assert_reads("x,y\n5,20\n6,20\n11,40", "5 20, 6 20, 11 40", "line 4 is the sum");
    assert_eq!(accepted("x,y\n5,20\n10,40\n15,60").1, "");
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
        ("rules\nchase", 2, "choose among statement"),
        ("x,t,why\n1,2,\n,,the end", 3, "`zombies` is empty"),
        ("x,t\n1,1,000", 2, "3 cells, but the header has 2"),
        ("x,t,why\n1,1,500,\n1,2,", 3, "line 2 has 4 cells, but line 3 has 3"),
        ("x,t,why\n1,2,\"big\n3,4\n", 2, "quote"),
        ("x,t,why\n1,2,\"\n3,4,\"\n5,6,", 2, "quote"),
        (",x,t\na,1,2\nTotal:,1,2", 3, "totals"),
        ("1,2\nx,t\n3,4", 1, "above the header"),
        ("x,t\n1,2\nt,x\n3,4", 3, "two different headers"),
        ("victims,Victimes\n1,2", 1, "two columns, `victims` and `Victimes`"),
        ("x/y/z/t\n1/2/3/4", 1, "no header"),
        ("\"x;y\"\n\"1;2\"", 1, "each line is one cell"),
        ("x\n1\n\"\"\n3", 3, "`zombies` is empty"),
        ("x\n1\n\"\"\n", 3, "`zombies` is empty"),
        ("x,aim\n1,corner", 2, "choose among random, sides, corners"),
        ("x y z t\n5 2 3 1 000", 2, "5 cells, but the header has 4"),
        ("x y z why\n1 2 3", 2, "3 cells, but the header has 4"),
        ("x,t,rules\n1,2,pursuit\nx,t\n3,4", 3, "two different headers"),
        ("x,5,6\nrules,pursuit,original", 2, "in rows"),
        ("x,t\n1,2\n#N/A,4", 3, "`#N/A`, which is not a number"),
        ("t;w\n1.500;2\n2;0.5", 2, "not a whole number"),
        ("t;v;w\n1.500;0.5;0,5", 2, "could be 1.5 or 1500"),
        ("t\n5%", 2, "not a number"),
        ("x\n101%", 2, "0% to 100%"),
        ("x,bite_chance\n1,50", 2, "25%"),
        ("x,bite_chance\n1,0.1234567", 2, "round = true"),
        ("x,edges\n1,warp", 2, "choose among walls, wrap"),
        ("x,edges\n1,\n2,wrap", 2, "`edges` is empty"),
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

const PIECES: &[&str] = &[
    "x", "t", "rules", "pursuit", "sep=", ",", ",", ";", "\t", "\n", "\n", "\r", "\"", " ", "1",
    "000", ".", "e", "-", "é", "\u{feff}", "total", "#", "%", "edges", "|", ":", "map",
];

const MAP_PIECES: &[&str] =
    &[".", "#", "Z", "h", ",", ";", "\t", "\n", "\n", " ", "\"", "é", "sep="];

/// A workbook with one of its parts damaged, so that the archive's checksums hold.
fn damaged_inside(workbook: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let mut parts = parts(&workbook);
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
        damaged(include_bytes!("../../../../tests/data/inputs/excel-french.csv").into()),
        damaged(include_bytes!("../../../../tests/data/inputs/excel-unicode.txt").into()),
        damaged(workbook(|sheet| Ok(sheet))),
        damaged(include_bytes!("../../../../tests/data/inputs/design.xls").into()),
        damaged_inside(workbook(|sheet| sheet.write_formula(3, 1, "=B3+1"))),
        damaged_inside(include_bytes!("../../../../tests/data/inputs/design.ods").into()),
    ]) {
        match parse("t", &bytes, &Settings::default(), &mut Vec::new()) {
            Ok(Design { columns, rows, .. }) => for column in columns {
                let mut values = rows.iter().map(|row| row.codes()[column]);
                prop_assert!(values.all(|value| column.range().contains(&value)));
            },
            Err(error) => prop_assert!(error.to_string().starts_with('t')),
        }
    }

    #[test]
    fn any_text_gives_a_map_or_an_error(text in soup(MAP_PIECES)) {
        match parse_map("town", text.as_bytes(), &mut Vec::new()) {
            Ok(drawing) => {
                let again = parse_map("town", drawing.to_string().as_bytes(), &mut Vec::new());
                prop_assert_eq!(again, Ok(drawing));
            }
            Err(error) => prop_assert!(error.to_string().contains("town")),
        }
    }
}
