//! What only a workbook has: sheets, formulas, formats and an archive around them.

use super::*;

fn replaced(workbook: &[u8], part: &str, from: &str, to: &str) -> Vec<u8> {
    let mut parts = parts(workbook);
    let (_, text) = parts.iter_mut().find(|(name, _)| name == part).unwrap();
    *text = str::from_utf8(text).unwrap().replace(from, to).into_bytes();
    packed(&parts)
}

#[test]
fn a_workbook_gives_the_points_of_its_first_sheet() {
    for bytes in [
        workbook(|sheet| sheet.write(2, 4, " 1 000 ")),
        workbook(|sheet| sheet.write(2, 4, 1000.0000000000001)),
        workbook(|sheet| Ok(sheet.write_formula(2, 4, "=10^3")?.set_formula_result(2, 4, "1000"))),
        workbook(|sheet| sheet.write_blank(1_048_575, 16_383, &Format::new().set_bold())),
    ] {
        assert_reads(bytes, TWO_POINTS, "read the sheet `Sheet1`, and not `Sheet2`");
    }
}

#[test]
fn a_sheet_of_notes_on_the_parameters_is_passed_over() {
    let notes = [["zombies", "how many at the start"], ["turns", "the limit"]];
    let bytes = workbook(|sheet| {
        *sheet = Worksheet::new();
        sheet.set_name("Notes")?.write_row_matrix(0, 0, notes)
    });
    assert_reads(bytes, "7", "read the sheet `Sheet2`, and not `Notes`");
}

#[test]
fn a_cell_that_shows_a_percentage_is_one() {
    for code in ["0%", "0.0 %", "0%\" of map\""] {
        let percent = Format::new().set_num_format(code);
        let bytes = workbook(|sheet| sheet.write_with_format(2, 1, 0.07, &percent));
        assert_eq!(accepted(bytes).0, "7% 20 5 1000, 20 300 20 100");
    }
    for code in ["0\"%\"", "0\\%", "0\" % of map\"", "0_%"] {
        let text = Format::new().set_num_format(code);
        let bytes = workbook(|sheet| sheet.write_with_format(2, 1, 1, &text));
        assert_eq!(accepted(bytes).0, "1 20 5 1000, 20 300 20 100");
    }
    for bytes in [
        &include_bytes!("../../../../tests/data/inputs/percentages.ods")[..],
        &include_bytes!("../../../../tests/data/inputs/percentages.xls")[..],
    ] {
        assert_eq!(accepted(bytes).0, "5% 5% 1, 5% 5% 1, 100% 0 2.5%");
    }
}

#[test]
fn a_formula_may_give_zero_once_the_workbook_has_been_calculated() {
    let saved_by_script = workbook(|sheet| sheet.write_formula(3, 1, "=SUM(B$3:B3)-5"));
    assert_says(&refusal(&saved_by_script), &["line 4:", "never calculated"]);
    let calculated = replaced(&saved_by_script, "xl/workbook.xml", r#"fullCalcOnLoad="1""#, "");
    assert_eq!(accepted(&calculated).0, "5 20 5 1000, 0 300 20 100");
    assert_says(&refusal(replaced(&calculated, SHEET, "<v>0</v>", "<v/>")), &["never calculated"]);
}

#[test]
fn a_doubtful_cell_of_a_sheet_is_refused() {
    let date = Format::new().set_num_format("d-mmm");
    let total = Formula::new("=SUM(B3:B3)").set_result("5");
    for (bytes, cause) in [
        (workbook(|sheet| sheet.write(3, 4, 1.125)), "not a whole number"),
        (workbook(|sheet| sheet.write(3, 4, "1,000")), "could be 1 or 1000"),
        (workbook(|sheet| sheet.write(3, 4, true)), "not a number"),
        (workbook(|sheet| sheet.write_with_format(3, 4, 45_000, &date)), "a date"),
        (workbook(|sheet| Ok(sheet.clear_cell(3, 2))), "`victims` is empty"),
        (workbook(|sheet| sheet.write_formula(3, 1, total)), "row of totals"),
    ] {
        assert_says(&refusal(bytes), &["t, line 4:", cause]);
    }
    let far_off = workbook(|sheet| sheet.write(1_048_575, 16_383, 1));
    assert_says(&refusal(far_off), &["line 1048576:", "is empty"]);
}

#[test]
fn what_only_looks_like_a_workbook_is_refused() {
    let whole = workbook(|sheet| Ok(sheet));
    assert_says(&refusal(&whole[..whole.len() / 2]), &["cannot be read as a workbook"]);
    assert_says(&refusal(replaced(&whole, SHEET, "\"C4\"", "\"B4\"")), &["out of order"]);
    assert_says(&refusal(packed(&[("content.xml".into(), vec![])])), &["as CSV"]);
    assert_says(&refusal([0xd0, 0xcf, 0x11, 0xe0, 0xa1]), &["no password"]);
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
