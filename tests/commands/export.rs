//! `export`: the workbook, the CSV copies, and what it will not touch.

use std::collections::BTreeMap;

use calamine::{Data, Reader, Xlsx};

use crate::sandbox::{Sandbox, rows};

const FRENCH: &str = "--to csv --delimiter ; --decimal ,";
const TARGETS: [&str; 2] = ["--to xlsx -o new/book.xlsx", "--to csv -o new/copies"];

fn sweep(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("run {flags} -o out -q"));
    sandbox
}

/// Three of the points of a grid, with the longest seeds that there are.
fn small_sweep() -> Sandbox {
    sweep("-x 8 -y 10-40 -z 0-12 -t 50 --sample 3 --seeds 1-5,999999999999999 --title =1+1")
}

fn sheets(sandbox: &Sandbox, name: &str) -> Vec<(String, Vec<Vec<Data>>)> {
    let mut book: Xlsx<_> = calamine::open_workbook(sandbox.path(name)).unwrap();
    let sheets = book.worksheets().into_iter();
    sheets.map(|(name, cells)| (name, cells.rows().map(<[_]>::to_vec).collect())).collect()
}

fn cells(csv: &str) -> Vec<Vec<Data>> {
    let cell = |text: &str| match text.parse() {
        Ok(number) => Data::Float(number),
        Err(_) if text.is_empty() => Data::Empty,
        Err(_) => Data::String(text.to_owned()),
    };
    csv.lines().map(|line| line.split(',').map(cell).collect()).collect()
}

fn fact(sheets: &[(String, Vec<Vec<Data>>)], name: &str) -> Data {
    let (_, about) = sheets.iter().find(|(name, _)| name == "about").unwrap();
    about.iter().find(|row| row[0] == name).unwrap()[1].clone()
}

#[test]
fn a_workbook_holds_every_table_as_numbers_and_how_they_were_made() {
    let sandbox = small_sweep();
    sandbox.run("export out --to xlsx -o book.xlsx").expect(0, &["summary, points, runs, about"]);
    let sheets = sheets(&sandbox, "book.xlsx");
    for (name, rows) in &sheets[..3] {
        assert_eq!(*rows, cells(&sandbox.read(&format!("out/{name}.csv"))), "{name}");
    }
    assert_eq!(fact(&sheets, "title"), "=1+1");
    assert_eq!(fact(&sheets, "hunters"), "0-12");
    assert_eq!(fact(&sheets, "rows of runs.csv"), 18.0);
}

#[test]
fn undefined_values_stay_empty_and_summary_only_has_no_sheet_of_runs() {
    let sandbox = sweep("-x 8 -y 10 -z 2 -t 50 --runs 1 --summary-only");
    sandbox.run("export out --to xlsx -o book.xlsx").expect(0, &["has summary, about, charts"]);
    let (_, summary) = &sheets(&sandbox, "book.xlsx")[0];
    assert!(summary[1].contains(&Data::Empty));
    assert_eq!(*summary, cells(&sandbox.read("out/summary.csv")));
}

#[test]
fn a_threshold_search_is_exported_like_a_sweep() {
    let sandbox = Sandbox::new();
    sandbox.succeed("threshold -x 12 -y 0 -t 50 --map-size 5 --vary hunters --target 0.5 -o out");
    sandbox.run("export out --to csv -o copies").expect(0, &["thresholds.csv, probes.csv"]);
    sandbox.run("export out --to xlsx -o book.xlsx").expect(0, &["thresholds, probes, about"]);
    let sheets = sheets(&sandbox, "book.xlsx");
    assert_eq!(sheets[0].1, cells(&sandbox.read("out/thresholds.csv")));
    assert_eq!(fact(&sheets, "vary"), "hunters");
}

#[test]
fn a_value_too_long_for_a_cell_is_cut_and_says_so() {
    let sandbox = Sandbox::new();
    let seeds: Vec<u64> = (1..5000).map(|root| root * root).collect();
    sandbox.write("long.toml", format!("x = 1\ny = 0\nz = 0\nt = 0\nseeds = {seeds:?}"));
    sandbox.succeed("run long.toml -o out -q --summary-only");
    sandbox.succeed("export out --to xlsx -o book.xlsx");
    assert!(fact(&sheets(&sandbox, "book.xlsx"), "seeds").to_string().ends_with("manifest.json)"));
}

#[test]
fn copies_differ_in_the_two_characters_alone() {
    let sandbox = small_sweep();
    let dialects =
        [(FRENCH, ";", ","), ("--to csv --delimiter tab", "\t", "."), ("--to csv", ",", ".")];
    for (flags, delimiter, decimal) in dialects {
        sandbox.succeed(&format!("export out {flags} -o copies --overwrite"));
        assert_eq!(sandbox.contents("copies").len(), 3);
        for name in ["runs.csv", "summary.csv", "points.csv"] {
            let original = sandbox.read(&format!("out/{name}"));
            let expected = original.replace(',', delimiter).replace('.', decimal);
            assert_eq!(sandbox.read(&format!("copies/{name}")), expected);
        }
    }
}

/// In the order of the results. Each looks like something else to a careless reader.
const NAMES: [&str; 7] = ["007", "NA", "1.5", "inf", "a, \"b\" <i>", "x;y", "_x0041_"];
const LANE: &str = "Z.#\n.V.\nH..\n";

fn scenarios_on_a_map() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("2.5.txt", LANE);
    let scenarios = NAMES.map(|name| format!("[scenarios.'{name}']\n")).concat();
    sandbox.write("town.toml", format!("map = '2.5.txt'\nt = 9\nruns = 3\n{scenarios}"));
    sandbox.succeed("run town.toml -o out -q --no-report");
    std::fs::remove_file(sandbox.path("2.5.txt")).unwrap();
    sandbox
}

#[test]
fn names_stay_text_in_a_workbook_which_also_shows_the_maps() {
    let sandbox = scenarios_on_a_map();
    sandbox.succeed("export out --to xlsx -o book.xlsx");
    let sheets = sheets(&sandbox, "book.xlsx");
    let (_, summary) = &sheets[0];
    assert_eq!(summary[0][..3], ["scenario", "rules", "map"]);
    for (row, name) in summary[1..].iter().zip(NAMES) {
        assert_eq!(row[..3], [name, "statement", "2.5"]);
        assert_eq!(row[3], 3.0);
    }
    assert_eq!(summary.len(), 1 + NAMES.len());
    assert_eq!(fact(&sheets, "map 2.5"), LANE.trim_end());
}

#[test]
fn names_keep_their_dots_and_commas_in_a_copy_which_has_the_maps() {
    let sandbox = scenarios_on_a_map();
    sandbox.succeed(&format!("export out {FRENCH} -o copies"));
    let text = sandbox.read("copies/summary.csv");
    let mut copy = csv::ReaderBuilder::new().delimiter(b';').from_reader(text.as_bytes());
    let copied: Vec<BTreeMap<String, String>> = copy.deserialize().map(Result::unwrap).collect();
    let mut expected = rows(&sandbox.read("out/summary.csv"));
    for (column, cell) in expected.iter_mut().flatten() {
        if !["scenario", "map"].contains(&column.as_str()) {
            *cell = cell.replace('.', ",");
        }
    }
    assert_eq!(copied, expected);
    assert_eq!(sandbox.read("copies/maps/2.5.txt"), LANE);

    // The copy can be played as a table, since its maps lie beside it.
    let again = "run --points copies/summary.csv --label scenario --runs 3 --stdout summary";
    assert_eq!(sandbox.succeed(again).stdout, sandbox.read("out/summary.csv"));
    sandbox.refuse("export out --to xlsx -o out/maps/2.5.txt --overwrite", &["a results folder"]);
}

#[test]
fn characters_that_clash_and_flags_that_do_not_apply_are_refused() {
    let sandbox = small_sweep();
    let refuse =
        |flags: &str, phrase| sandbox.refuse(&format!("export out {flags} -o new"), &[phrase]);
    refuse("--to csv --decimal ,", "both the delimiter and the decimal mark");
    for delimiter in ["0", "e", "_", "-", ".", "\"", ";;", "é", ""] {
        refuse(&format!("--to csv --delimiter={delimiter}"), "part of a cell");
    }
    refuse("--to csv --decimal ;", "use '.' or ','");
    refuse("--to xlsx --delimiter ;", "are for `--to csv`");
    refuse("--to xlsx --decimal .", "are for `--to csv`");
}

#[test]
fn an_existing_file_is_replaced_only_with_overwrite() {
    let sandbox = small_sweep();
    for (flags, file) in TARGETS.into_iter().zip(["new/book.xlsx", "new/copies/runs.csv"]) {
        sandbox.write(file, "mine");
        sandbox.refuse(&format!("export out {flags}"), &["exists already", "--overwrite"]);
        sandbox.succeed(&format!("export out {flags} --overwrite"));
        assert_ne!(std::fs::read(sandbox.path(file)).unwrap(), b"mine");
    }
    sandbox.write("new/copies/effects.csv", "older");
    let again = sandbox.run("export out --to csv -o new/copies --overwrite");
    again.expect(0, &["effects.csv was there before"]);
    sandbox.refuse("export out --to xlsx -o new --overwrite", &["not an ordinary file"]);
    sandbox.refuse("export out --to xlsx -o other/", &["not an ordinary file"]);
    sandbox.refuse("export out --to csv -o new/book.xlsx --overwrite", &["a file, not a folder"]);
}

#[test]
fn results_are_never_written_over() {
    let sandbox = small_sweep();
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 --runs 1 -o other -q");
    std::fs::hard_link(sandbox.path("out/runs.csv"), sandbox.path("linked.xlsx")).unwrap();
    let targets = [
        "csv -o out",
        "csv -o out/new/..",
        "csv -o other",
        "xlsx -o out/summary.csv",
        "xlsx -o other/../out/manifest.json",
        "xlsx -o out/unfinished/checkpoint.json",
        "xlsx -o linked.xlsx",
    ];
    for target in targets {
        sandbox.refuse(&format!("export out --overwrite --to {target}"), &["a results folder"]);
    }
    sandbox.succeed("export out --to xlsx -o out/book.xlsx");
    sandbox.succeed(&format!("export out {FRENCH} -o out/fr"));
    sandbox.succeed("verify out");
}

#[test]
fn damaged_or_partial_results_are_not_exported() {
    let sandbox = small_sweep();
    sandbox.write("out/runs.csv", sandbox.read("out/runs.csv").replace(",50,", ",51,"));
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o part --shard 1/2");
    sandbox.write("cut/unfinished/checkpoint.json", "");
    for (folder, phrase) in [("out", "checksum"), ("part", "not merged"), ("cut", "unfinished")] {
        for flags in TARGETS {
            sandbox.run(&format!("export {folder} {flags}")).expect(1, &[phrase]);
            assert!(!sandbox.path("new").exists());
        }
    }
}

#[cfg(unix)]
mod cut_short {
    use std::process::{Command, Stdio};

    use super::*;

    fn with_old_exports(runs: u32) -> Sandbox {
        let sandbox = sweep(&format!("-x 1 -y 0 -z 0 -t 0 --runs {runs}"));
        for file in ["new/book.xlsx", "new/copies/summary.csv", "new/copies/runs.csv"] {
            sandbox.write(file, "old");
        }
        sandbox
    }

    #[test]
    fn a_failed_write_keeps_the_old_files_and_leaves_nothing_else() {
        // The larger fails while rows are written, the smaller while the workbook is packed.
        for runs in [2000, 1] {
            let sandbox = with_old_exports(runs);
            let before = sandbox.contents("new");
            let blocks = if runs == 1 { 1 } else { 64 };
            for flags in TARGETS {
                let script = format!(
                    "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" export out {flags} --overwrite"
                );
                let mut shell = Command::new("sh");
                shell.args(["-c", &script, env!("CARGO_BIN_EXE_zombie-sweep")]);
                let ran: crate::sandbox::Ran =
                    shell.current_dir(sandbox.path("")).output().unwrap().into();
                let ran = ran.expect(1, &["cannot write new/", "too large"]);
                assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
                assert!(sandbox.contents("new") == before);
            }
        }
    }

    #[test]
    fn a_signal_keeps_the_old_file_and_leaves_nothing_else() {
        let sandbox = with_old_exports(400_000);
        let before = sandbox.contents("new");
        let mut export = sandbox.command("export out --to xlsx -o new/book.xlsx --overwrite");
        let mut export = export.stderr(Stdio::null()).spawn().unwrap();
        while std::fs::read_dir(sandbox.path("new")).unwrap().count() == 2 {
            assert_eq!(export.try_wait().unwrap(), None);
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill {}", export.id())]).status().unwrap();
        assert_eq!(export.wait().unwrap().code(), Some(143));
        assert!(sandbox.contents("new") == before);
    }
}
