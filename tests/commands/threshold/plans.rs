//! Searches that a config holds, and those with scenarios, drawn maps, readings or other seeds.

use super::cells;
use crate::sandbox::{Sandbox, rows};

const SMALL: &str = "zombies = 3\nvictims = 8\nturns = 200\nmap_size = 5\n";
const SEARCH: &str = "--vary hunters --target 0.8 --max-runs 1000";
const ANSWER: &[&str] = &["threshold", "low", "high", "status", "runs"];

#[test]
fn a_config_may_hold_the_search_and_flags_override_it() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", SMALL);
    let table = "[threshold]\nvary = 'hunters'\ntarget = [0.5, 0.9]\ngoal = 'victims_saved'\nmax_runs = 500\nwithin = 2";
    sandbox.write("search.toml", format!("{SMALL}{table}"));
    let csv = |arguments: &str| sandbox.succeed(&format!("threshold {arguments} --stdout")).stdout;

    let flags = "plain.toml --vary hunters --max-runs 500";
    assert_eq!(
        csv("search.toml"),
        csv(&format!("{flags} --target 0.5,0.9 --goal victims_saved --within 2"))
    );
    let other = "--target 0.7 --goal humans_win --within 1";
    assert_eq!(csv(&format!("search.toml {other}")), csv(&format!("{flags} {other}")));

    sandbox.write(
        "wrong.toml",
        format!("{SMALL}[threshold]\nvary = 'hunters'\ntarget = 0.5\nmax_runs = 3"),
    );
    sandbox.refuse("threshold wrong.toml", &["cannot be 3", "wrong.toml"]);
}

#[test]
fn a_scenarios_answers_are_those_of_the_plain_search_with_its_values() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", SMALL);
    let scenarios = "[scenarios.NA]\n[scenarios.'a, \"b\" <i>']\nzombies = 6\n[scenarios.007]\nhunters = '2-12:2'\n";
    sandbox.write("town.toml", format!("{SMALL}{scenarios}"));
    let search = format!("threshold town.toml {SEARCH}");
    assert_eq!(cells(&sandbox, &search, &["scenario"]), ["NA", "a, \"b\" <i>", "007"]);

    let plain = ["", "-x 6", "-z 2-12:2"].map(|flags| {
        cells(&sandbox, &format!("threshold plain.toml {flags} {SEARCH}"), ANSWER).concat()
    });
    assert_eq!(cells(&sandbox, &search, ANSWER), plain);
    assert_eq!(cells(&sandbox, &format!("{search} --scenario 007"), ANSWER), plain[2..]);

    let printed = sandbox.succeed(&format!("{search} -o out")).stdout;
    assert!(!sandbox.read("out/report.html").contains("\" <i>"));
    sandbox.succeed("verify out");
    assert_eq!(sandbox.run("threshold out").expect(0, &["already complete"]).stdout, printed);

    sandbox
        .write("fixed.toml", format!("{SMALL}[scenarios.today]\n[scenarios.guard]\nhunters = 4\n"));
    sandbox.refuse(&format!("threshold fixed.toml {SEARCH}"), &["only one candidate", "guard"]);
}

#[test]
fn candidates_on_a_drawn_map_run_from_those_drawn_to_all_that_fit() {
    let sandbox = Sandbox::new();
    sandbox.write("yard.txt", "Z.V.\n.#..\nHH.Z\n....\n");
    sandbox.write("lane.txt", "Z.Vh\n###.\n");
    let search = format!("threshold --map yard.txt,lane.txt -t 50 {SEARCH}");
    sandbox.succeed(&format!("{search} -o out"));
    let probes = rows(&sandbox.read("out/probes.csv"));
    for (map, ends) in [("yard", ["2", "12"]), ("lane", ["0", "1"])] {
        let tried: Vec<&str> =
            probes.iter().filter(|it| it["map"] == map).map(|it| &*it["hunters"]).collect();
        assert_eq!([tried[0], tried[tried.len() - 1]], ends);
    }
    sandbox.refuse(&format!("{search} -z 0-1"), &["has 2 drawn"]);
    sandbox.run(&format!("{search} -z 0-1 --overfull skip")).expect(0, &["skipping 2 candidates"]);

    sandbox.write("lane.txt", "Z.Vh\n##..\n");
    sandbox.refuse(&format!("{search} -o out"), &["different search"]);
    for file in ["yard.txt", "lane.txt"] {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    assert!(sandbox.read("out/maps/lane.txt").contains("###."));
    sandbox.succeed("verify out");
    assert_eq!(
        sandbox.succeed("threshold out --stdout").stdout,
        sandbox.read("out/thresholds.csv")
    );
}

#[test]
fn scenarios_may_set_a_drawn_map_against_the_open_square() {
    let sandbox = Sandbox::new();
    sandbox.write("yard.txt", "Z.V..\n.#...\nHH.Z.\n.....\n");
    sandbox.write(
        "town.toml",
        format!("{SMALL}[scenarios.open]\n[scenarios.walled]\nmap = 'yard.txt'\n"),
    );
    sandbox.succeed(&format!("threshold town.toml {SEARCH} -o out"));
    let probes = rows(&sandbox.read("out/probes.csv"));
    let least =
        |scenario| &probes.iter().find(|probe| probe["scenario"] == scenario).unwrap()["hunters"];
    assert_eq!([least("open"), least("walled")], ["0", "2"]);
}

#[test]
fn readings_are_swept_and_varied_like_any_parameter() {
    let sandbox = Sandbox::new();
    let search = "threshold -x 3 -y 8 -z 2 -t 50 --map-size 5 --aim sides,corners --vary bite_limit --target 0.01";
    assert_eq!(
        cells(&sandbox, search, &["aim", "bite_limit", "status"]),
        ["sides,,always", "corners,,always"]
    );
}

#[test]
fn the_seeds_of_each_probe_start_at_the_first_seed_which_a_folder_keeps() {
    let sandbox = Sandbox::new();
    sandbox.write("town.toml", SMALL);
    let search = format!("threshold town.toml {SEARCH} --first-seed random -o out");
    let told = sandbox.succeed(&search).stderr;
    let seed = told.split_once("the first seed is ").unwrap().1.lines().next().unwrap();

    let probe = &rows(&sandbox.read("out/probes.csv"))[1];
    let (hunters, runs) = (&probe["hunters"], &probe["runs"]);
    let again =
        format!("run town.toml -z {hunters} --runs {runs} --first-seed {seed} --stdout summary");
    assert_eq!(&rows(&sandbox.succeed(&again).stdout)[0], probe);
    sandbox.succeed("verify out");
    sandbox.run(&search).expect(0, &["already complete", seed]);
    sandbox.refuse(&format!("threshold town.toml {SEARCH} -o out"), &["first_seed"]);
}
