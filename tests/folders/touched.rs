//! Folders that people and other tools have touched, and the user's own files in them.

use std::fs;

use crate::sandbox::Sandbox;

const TOWN: &str = "run -x 10 -y 60 -z 2,6 -t 5,200 --runs 20";
const TABLE: &str = "run --points design.csv -t 50 --runs 5 --by-row";
const SEARCH: &str =
    "threshold -x 4 -y 9 -z 0-8:2 -t 99 --map-size 6 --vary z --target 0.5 --max-runs 500";

/// A command's results in `out`, and again in `expected`.
fn with(command: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("design.csv", "x,y,z\n5,20,10\n5,20,5\n5,20,10\n");
    for folder in ["out", "expected"] {
        sandbox.succeed(&format!("{command} -o {folder}"));
    }
    sandbox
}

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.contents(folder).into_keys().map(|path| path.display().to_string()).collect()
}

#[test]
fn stray_files_do_not_keep_a_folder_from_being_used() {
    let sandbox = Sandbox::new();
    let strays =
        [".DS_Store", ".gitkeep", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints/a", "nohup.out"];
    strays.iter().for_each(|name| sandbox.write(&format!("out/{name}"), "theirs"));
    sandbox.write("out/log.txt", "an earlier line\n");
    let log = fs::File::options().append(true).open(sandbox.path("out/log.txt")).unwrap();
    let mut command = sandbox.command(&format!("{TOWN} -q -o out"));
    assert!(command.stderr(log).status().unwrap().success());
    strays.iter().for_each(|name| assert_eq!(sandbox.read(&format!("out/{name}")), "theirs"));
    sandbox.succeed("verify out");
}

#[test]
fn what_a_file_manager_or_a_kill_left_is_cleared_by_the_next_command() {
    let sandbox = with(TOWN);
    for name in ["unfinished/.DS_Store", ".zombie-sweep-a1b2c3.draft"] {
        sandbox.write(&format!("out/{name}"), "left");
    }
    sandbox.write("out/.lock", "");
    fs::remove_file(sandbox.path("out/report.html")).unwrap();
    sandbox.run(&format!("{TOWN} -o out")).expect(0, &["already complete"]);
    assert_eq!(names(&sandbox, "out"), names(&sandbox, "expected"));

    for command in ["export out --to xlsx -o other/a.xlsx", "play 1 1 1 1 --html other/a.html"] {
        sandbox.write("other/.zombie-sweep-d4e5f6.draft", "left");
        sandbox.succeed(command);
        assert!(!sandbox.path("other/.zombie-sweep-d4e5f6.draft").exists());
    }
}

#[test]
fn a_dash_is_not_taken_for_a_name() {
    let sandbox = with(TOWN);
    for command in [
        &format!("{TOWN} -o -"),
        &format!("{SEARCH} -o -"),
        "export out --to xlsx -o -",
        "play 1 1 1 1 --html -",
    ] {
        sandbox.refuse(command, &["standard output"]);
    }
}

#[test]
fn a_users_files_with_names_like_ours_are_never_lost_unasked() {
    let sandbox = Sandbox::new();
    let one = "run -x 10 -y 60 -z 2 -t 5 --runs 20 -o out";
    sandbox.succeed(&format!("{one} --no-report"));
    let mine = [
        "g.html.draft",
        "out/report.html.draft",
        "out/effects.csv",
        "out/report.html",
        "out/thresholds.csv",
        "out/points.csv",
        "out/.lock",
    ];
    mine.iter().for_each(|name| sandbox.write(name, "mine"));
    let assert_kept =
        |names: &[&str]| names.iter().for_each(|it| assert_eq!(sandbox.read(it), "mine", "{it}"));

    sandbox.succeed("play 1 1 1 1 --html g.html");
    sandbox.refuse(&format!("{} --extend", one.replace("-z 2", "-z 2,3")), &["effects.csv"]);
    let extended =
        sandbox.run(&format!("{} --extend", one.replace("20", "30"))).expect(0, &["no report"]);
    assert_kept(&mine);

    sandbox.follow(&extended, "write it", "");
    assert_kept(&["out/report-1.html"]);
    sandbox.write("out/manifest.json", "{ zombie-sweep");
    sandbox
        .run(&format!("{one} --overwrite"))
        .expect(0, &["points.csv is not part of these results"]);
    assert_kept(&[&mine[..3], &mine[4..]].concat());
    assert!(sandbox.read("out/report.html").contains("</html>"));
}

fn to_windows(sandbox: &Sandbox, folder: &str) {
    for (path, bytes) in sandbox.contents(folder) {
        let text = bytes.map(|bytes| String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
        text.into_iter()
            .for_each(|text| sandbox.write(&format!("{folder}/{}", path.display()), text));
    }
}

#[test]
fn a_folder_with_the_line_ends_of_windows_serves_and_can_be_restored() {
    for command in [TOWN, TABLE] {
        let sandbox = with(command);
        to_windows(&sandbox, "out");
        for reader in ["report out", "export out --to csv -o copies"] {
            sandbox.run(reader).expect(0, &["line ends", ".gitattributes"]);
        }
        assert_eq!(sandbox.read("copies/runs.csv"), sandbox.read("expected/runs.csv"));
        let shown =
            |folder| sandbox.succeed(&format!("show {folder} --where z=5-6 --columns runs")).stdout;
        assert_eq!(shown("out").lines().last(), shown("expected").lines().last());

        let failed = sandbox.run("verify out").expect(1, &["line ends"]);
        sandbox.follow(&failed, "restore them", "");
        sandbox.succeed("verify out");
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn unfinished_work_with_the_line_ends_of_windows_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("format-1/table-interrupted", "out");
    sandbox.copy_in("format-1/table-finished", "expected");
    to_windows(&sandbox, "out");
    sandbox.run("run out").expect(0, &["restored the line ends", "going on after"]);
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn a_deleted_file_is_made_again_and_the_rest_serves_meanwhile() {
    let cases: [(&str, &[&str]); 5] = [
        (TOWN, &["summary.csv"]),
        (TOWN, &["runs.csv"]),
        (TOWN, &["effects.csv"]),
        (TABLE, &["points.csv", "by-row.csv"]),
        ("run --points design.csv -t 50 --runs 5", &["points.csv"]),
    ];
    for (command, deleted) in cases {
        let sandbox = with(command);
        deleted.iter().for_each(|name| fs::remove_file(sandbox.path("out").join(name)).unwrap());
        sandbox.run("report out").expect(0, &[deleted[0], "is missing"]);
        sandbox.run("export out --to csv -o copies").expect(0, &["is missing"]);
        assert_eq!(sandbox.read("copies/summary.csv"), sandbox.read("expected/summary.csv"));
        let failed = sandbox.run("verify out").expect(1, &["missing"]);
        fs::remove_file(sandbox.path("design.csv")).unwrap();
        sandbox.follow(&failed, "make it again", "");
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn a_search_without_its_probes_is_exported_and_shows_the_command_that_makes_them() {
    let sandbox = with(SEARCH);
    fs::remove_file(sandbox.path("out/probes.csv")).unwrap();
    sandbox.run("export out --to csv -o copies").expect(0, &["probes.csv is missing"]);
    assert_eq!(sandbox.read("copies/thresholds.csv"), sandbox.read("expected/thresholds.csv"));
    sandbox.run("report out").expect(1, &["probes.csv is missing"]);
    let no_sweep = sandbox.run("run out").expect(2, &[]);
    let shown = sandbox.follow(&no_sweep, "its command", "");
    let command = shown.stdout.lines().find_map(|it| it.strip_prefix("Command: zombie-sweep "));
    sandbox.succeed(command.unwrap());
    assert_eq!(sandbox.read("out/probes.csv"), sandbox.read("expected/probes.csv"));
}

#[test]
fn the_same_command_makes_every_file_again_and_another_is_still_refused() {
    for command in [TOWN, TABLE, SEARCH] {
        let sandbox = with(command);
        let files =
            Vec::from_iter(names(&sandbox, "out").into_iter().filter(|it| it.ends_with(".csv")));
        files.iter().for_each(|name| fs::remove_file(sandbox.path("out").join(name)).unwrap());
        let other = sandbox.run(&format!("{command} -o out --rules one-try"));
        assert!(other.code != Some(0) && other.stderr.contains("--overwrite"), "{}", other.stderr);
        sandbox.succeed(&format!("{command} -o out"));
        for name in files {
            assert_eq!(
                sandbox.read(&format!("out/{name}")),
                sandbox.read(&format!("expected/{name}"))
            );
        }
    }
}
