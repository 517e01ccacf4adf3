//! Drawn maps as people and spreadsheets save them, and tables that name them.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use crate::sandbox::{Ran, Sandbox, rows};

const TOWN: &str = "z..#.\n.....\nZ#vvH\n";
const PLAY: &str = "-x 2 -y 2 -z 2 -t 9 --runs 8 --stdout runs";

/// Plays the map in the file `town`. A run depends on every cell, so equal rows show equal maps.
fn play(map: impl AsRef<[u8]>) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("town", map);
    sandbox.run(&format!("run --map town {PLAY}"))
}

/// A workbook with a sheet of notes, and then the town with whatever `edit` writes over it.
fn workbook(edit: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row(0, 0, ["#", "a wall"]).unwrap();
    let sheet = workbook.add_worksheet();
    for (row, line) in (0..).zip(TOWN.lines()) {
        for (column, letter) in (0..).zip(line.chars()).filter(|&(_, letter)| letter != '.') {
            sheet.write(row, column, letter.to_string()).unwrap();
        }
    }
    edit(sheet).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn however_a_map_is_saved_it_gives_the_same_games() {
    let expected = play(TOWN).expect(0, &[]).stdout;
    assert_ne!(play(TOWN.replacen('.', "#", 1)).expect(0, &[]).stdout, expected);
    let utf_16: Vec<u8> =
        format!("\u{feff}{TOWN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(play(utf_16).stdout, expected);
    for text in [
        "\u{feff}z..#.\r\n.....\r\nZ#vvH",
        "z..#.\r.....\rZ#vvH\r\u{1a}",
        "\n \nz..#.  \n.....\t\t\nZ#vvH\u{a0}\n\n\t\n",
        "z..#.\n.....\nZ#vvH\n#####\n#####\n",
        "z,,,#,\n,,,,\nZ,#,v,v,H\n",
        "\n\nz; ;.;#;\t\r\n;;;;\r\nZ;#;v;v;H \r\n\r\n",
        "z\t\t\t#\t\n\t\t\t\t\nZ\t#\tv\tv\tH\n",
        "sep=|\nz|||#|\n||||\nZ|#|v|v|H\n",
        "\"z\",\"\",\"\",\"#\",\"\"\n\"\",\"\",\"\",\"\",\"\"\n\"Z\", \"#\", \"v\", \"v\", \"H\"\n",
    ] {
        assert_eq!(play(text).expect(0, &[]).stdout, expected, "{text:?}");
    }
}

#[test]
fn a_sheet_runs_from_its_first_cell_to_the_last_that_are_filled() {
    let expected = play(TOWN).stdout;
    let styled = workbook(|sheet| sheet.write_blank(30, 30, &Format::new().set_bold()));
    for bytes in [
        &styled[..],
        include_bytes!("../data/inputs/town.ods"),
        include_bytes!("../data/inputs/town.xls"),
    ] {
        assert_eq!(play(bytes).expect(0, &["3 rows and 5 columns"]).stdout, expected);
    }
    let larger =
        play(workbook(|sheet| sheet.write(4, 5, "."))).expect(0, &["5 rows and 6 columns"]);
    assert_eq!(larger.stdout, play("z..#..\n......\nZ#vvH.\n......\n......").stdout);
}

#[test]
fn a_line_of_separators_alone_is_a_row_even_at_the_edge() {
    let cells = play(",,\nv,v,\n,,\n").expect(0, &[]);
    assert_eq!(cells.stdout, play("...\nvv.\n...").stdout);
}

#[test]
fn a_flaw_in_a_map_is_refused_with_its_line_and_column() {
    for (text, place, cause) in [
        ("\n....\n...\n....", "line 3: at column 4", "3 wide, but the first is 4"),
        ("Z,,\n,,,\n", "line 2: at column 4", "4 wide, but the first is 3"),
        ("....\n. ..\n", "line 2: at column 2", "a space"),
        (" ...\n....\n", "line 1: at column 1", "a space"),
        ("#\t#\n###\n", "line 1: at column 2", "a tab"),
        ("..,.\n....\n", "line 1: at column 3", "`,`"),
        ("#…#\n###\n", "line 1: at column 2", "U+2026"),
        ("Z,,\n,x,\n", "line 2: at column 2", "`x`"),
        ("Z;;\n;;##\n", "line 2: at column 3", "more than one character"),
        ("...\n\n...\n", "line 2: at column 1", "empty"),
        ("Z,,\n\n,,\n", "line 2: at column 1", "empty"),
        (&".".repeat(257), "line 1: at column 257", "256 columns"),
        (&",".repeat(300), "line 1: at column 257", "256 columns"),
        (&"..\n".repeat(257), "line 257", "256 rows"),
        (" \n\n", "town", "is empty"),
        ("Z", "town", "a side of 2"),
    ] {
        play(text).expect(2, &[place, cause]);
    }
    for (bytes, place, cause) in [
        (workbook(|sheet| sheet.write(1, 2, 1)), "line 2: at column 3", "`1`"),
        (workbook(|sheet| sheet.write(1, 16_000, "#")), "line 2", "256 columns"),
        (workbook(|sheet| sheet.write(1_000_000, 0, "#")), "line 1000001", "256 rows"),
        (workbook(|it| it.merge_range(1, 0, 1, 2, "#", &Format::new())), "line 2", "merged"),
    ] {
        play(bytes).expect(2, &[place, cause]);
    }
}

fn with_maps() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("study/drafts/town.txt", TOWN);
    sandbox.write("study/maps/total.csv", ",,\nv,v,\n,,\n");
    sandbox
}

#[test]
fn a_tables_map_is_a_path_or_a_stem_or_the_open_square() {
    let sandbox = with_maps();
    sandbox.write("study/d.csv", "map\ndrafts/town.txt\n\"\"\ntotal\nmaps/total.csv\n");
    let ran = sandbox.run(&format!("run --points study/d.csv {PLAY}")).expect(0, &["drawn maps"]);
    let runs = rows(&ran.stdout);
    let first_runs = runs.iter().filter(|run| run["seed"] == "1");
    let maps: Vec<_> = first_runs.map(|run| (&*run["map"], &*run["map_size"])).collect();
    assert_eq!(maps, [("", "20"), ("town", "5"), ("total", "3")]);
    assert_eq!(runs[8..16], rows(&play(TOWN).stdout));
}

#[test]
fn a_table_whose_maps_cannot_all_be_read_is_refused() {
    let sandbox = with_maps();
    sandbox.write("study/town.txt", TOWN.replace('z', "."));
    sandbox.write("study/maps/torn.txt", "...\n..\n");
    for (cells, place, cause) in [
        ("totl\ntotal", "d.csv, line 2", "`totl`, which is no file"),
        ("town.txt\ndrafts/town.txt", "d.csv, line 3", "two different maps"),
        ("torn", "torn.txt, line 2", "2 wide"),
    ] {
        sandbox.write("study/d.csv", format!("map\n{cells}\n"));
        sandbox.refuse(&format!("run --points study/d.csv {PLAY}"), &[place, cause]);
    }
}

#[test]
fn our_own_results_are_refused_once_their_maps_are_lost() {
    let sandbox = Sandbox::new();
    let summary = "rules,map,map_size,zombies,victims,hunters,turns\nstatement,town,5,2,2,2,9\n";
    sandbox.write("summary.csv", summary);
    let command = "run --points summary.csv --runs 8 --stdout runs";
    sandbox.refuse(command, &["line 2", "played on the map `town`"]);
    sandbox.write("maps/town.txt", TOWN);
    assert_eq!(sandbox.succeed(command).stdout, play(TOWN).stdout);
}

#[test]
fn an_empty_last_row_or_column_of_cells_is_told() {
    let sandbox = Sandbox::new();
    let notes = |cells: &str| {
        sandbox.write("map.csv", cells);
        sandbox.succeed("run --map map.csv -t 1 --runs 1 --stdout runs").stderr
    };
    assert!(notes("Z,.,\n.,V,\n").contains("2 rows and 3 columns, whose last"));
    assert!(notes("Z,.\n.,V\n,\n").contains("3 rows and 2 columns, whose last"));
    assert!(!notes("Z,,\n,,V\n.,,\n").contains("whose last"));
}
