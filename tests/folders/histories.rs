//! Folders with scenarios and drawn maps. Whatever has happened to one, it ends with the bytes of
//! one undisturbed run.

use std::fs;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::sandbox::{Sandbox, rows};

const MAPS: [(&str, &str); 3] = [
    ("lane", "Z....\n.###.\n.....\n..vv.\n..vvH\n"),
    ("NA", "......\n..#...\n..#...\n......\n"),
    ("a, \"b\"", "zz...\nzz...\n##.##\n.....\n....V\n"),
];

/// Each scenario's name, and its own keys.
const SCENARIOS: [(&str, &str); 4] = [
    ("today", ""),
    ("007", "kill_chance = 0.5"),
    ("a, \"b\" <i>", "victims = [2, 4]\nturns = [2, 40]"),
    ("1.0", "zombies = 3"),
];

/// A plan that can grow. Its scenarios and maps are indices into the lists above.
#[derive(Clone, Debug)]
struct Study {
    scenarios: Vec<usize>,
    maps: Vec<usize>,
    runs: u32,
    turns: Vec<u32>,
    /// Keys that stay as they are.
    other_keys: &'static str,
}

impl Study {
    fn first(other_keys: &'static str) -> Self {
        Self { scenarios: vec![0, 2], maps: vec![2, 0], runs: 5, turns: vec![6], other_keys }
    }

    /// Writes its config, and the maps that it names.
    fn write(&self, sandbox: &Sandbox) {
        let mut paths = Vec::new();
        for &map in &self.maps {
            let (name, picture) = MAPS[map];
            sandbox.write(&format!("drawn/{name}.txt"), picture);
            paths.push(format!("drawn/{name}.txt"));
        }
        let Self { runs, turns, other_keys, .. } = self;
        let mut config = format!("map = {paths:?}\nzombies = 2\nvictims = 3\nturns = {turns:?}\n");
        config += &format!("runs = {runs}\nkill_chance = 1\n{other_keys}\n");
        for &scenario in &self.scenarios {
            let (name, keys) = SCENARIOS[scenario];
            config += &format!("[scenarios.{name:?}]\n{keys}\n");
        }
        sandbox.write("study.toml", config);
        sandbox.write("rows.csv", "hunters\n2\n1\n2\n");
    }

    /// Adds to it in one way, and may put its scenarios and maps in another order.
    fn grow(&mut self, random: &mut Pcg64Mcg) {
        let add_one = |list: &mut Vec<usize>, count: usize, random: &mut Pcg64Mcg| {
            if let Some(new) = (0..count).find(|index| !list.contains(index)) {
                list.insert(random.random_range(0..=list.len()), new);
            }
        };
        match random.random_range(0..5) {
            0 => self.runs += 3,
            // A scenario has turn limits of its own, so a sample may not draw among others.
            1 if self.other_keys.contains("sample") => self.runs += 1,
            1 => self.turns.push(10 * self.turns.last().unwrap()),
            2 => add_one(&mut self.scenarios, SCENARIOS.len(), random),
            3 => add_one(&mut self.maps, MAPS.len(), random),
            _ => {
                self.scenarios.shuffle(random);
                self.maps.reverse();
            }
        }
    }
}

fn with_study(other_keys: &'static str) -> Sandbox {
    let sandbox = Sandbox::new();
    Study::first(other_keys).write(&sandbox);
    sandbox.succeed("run study.toml -o out --no-report");
    sandbox
}

fn lose_drawings(sandbox: &Sandbox) {
    fs::remove_dir_all(sandbox.path("drawn")).unwrap();
}

/// Plays the study in shards, of which only the first has the config and the drawings.
fn play_in_shards(sandbox: &Sandbox, count: u32) {
    sandbox.succeed(&format!("run study.toml -o out --shard 1/{count}"));
    lose_drawings(sandbox);
    for number in 2..=count {
        sandbox.succeed(&format!("run out --shard {number}/{count}"));
    }
    sandbox.succeed("merge out --no-report");
    for number in 1..=count {
        fs::remove_dir_all(sandbox.path(format!("out/shard-{number}-of-{count}"))).unwrap();
    }
}

#[test]
fn random_histories_of_shards_extensions_and_lost_files_give_the_plain_runs_bytes() {
    let kinds = [
        "hunters = [1, 2]",
        "hunters = 1\nmargin = 0.2\nfirst_seed = 40",
        "points = 'rows.csv'\nby_row = true",
        "hunters = '1-3'\nsample = 4",
        "hunters = [1, 2]\nsummary_only = true",
    ];
    for (seed, other_keys) in (0..10).zip(kinds.into_iter().cycle()) {
        let (sandbox, mut random) = (Sandbox::new(), Pcg64Mcg::seed_from_u64(seed));
        let mut study = Study::first(other_keys);
        study.write(&sandbox);
        play_in_shards(&sandbox, random.random_range(1..=3));

        let can_extend = !other_keys.contains("sample") && !other_keys.contains("summary_only");
        let how = if can_extend { "--extend" } else { "--overwrite" };
        for _ in 0..3 {
            let files = sandbox.contents("out");
            let is_data = |path: &&std::path::PathBuf| {
                path.starts_with("maps") && path.extension().is_some()
                    || path.ends_with("summary.csv")
            };
            let data: Vec<_> = files.keys().filter(is_data).collect();
            fs::remove_file(sandbox.path("out").join(data.choose(&mut random).unwrap())).unwrap();
            sandbox.run("run out --no-report").expect(0, &["making", "again"]);
            assert_eq!(sandbox.contents("out").len(), files.len());

            study.grow(&mut random);
            study.write(&sandbox);
            sandbox.succeed(&format!("run study.toml -o out {how} --no-report"));
            sandbox.succeed("run study.toml -o expected --overwrite --no-report");
            lose_drawings(&sandbox);
            sandbox.assert_same_results("out", "expected");
        }
        sandbox.succeed("verify out --all");
    }
}

#[test]
#[cfg(unix)]
fn a_study_and_its_extension_survive_being_killed_again_and_again() {
    use super::interruptions::harass;

    let sandbox = Sandbox::new();
    let mut study = Study { runs: 1000, turns: vec![60], ..Study::first("hunters = [1, 2]") };
    study.write(&sandbox);
    harass(&sandbox, "run study.toml -o out", 1, || ());
    (study.scenarios, study.maps) = (vec![2, 1, 0], vec![0, 1, 2]);
    study.write(&sandbox);
    sandbox.succeed("run study.toml -o expected --no-report");
    lose_drawings(&sandbox);
    harass(&sandbox, "run expected -o out --extend", 2, || ());
    sandbox.assert_same_results("out", "expected");
    sandbox.succeed("verify out");
}

#[test]
fn an_extension_reuses_every_stored_game_in_whatever_order_the_names_now_come() {
    let sandbox = with_study("hunters = [1, 2]");
    let first = Study::first("hunters = [1, 2]");
    Study { scenarios: vec![2, 3, 0], maps: vec![0, 1, 2], ..first }.write(&sandbox);
    sandbox.refuse("run study.toml -o out", &["scenario: 1.0 only here", "map: NA only here"]);
    let extended = sandbox.run("run study.toml -o out --extend");
    extended.expect(0, &["120 games (60 of them already stored)"]);
}

#[test]
fn a_plain_sweep_becomes_the_first_scenario_of_its_extension() {
    let sandbox = Sandbox::new();
    let plain = "x = 2\ny = 3\nz = 1\nt = 9\nruns = 5\n";
    sandbox.write("plain.toml", plain);
    sandbox.write("study.toml", format!("{plain}[scenarios.today]\n[scenarios.more]\nz = 2\n"));
    sandbox.succeed("run plain.toml -o out");
    sandbox.run("run study.toml -o out --extend").expect(0, &["(5 of them already stored)"]);
    sandbox.succeed("run study.toml -o expected");
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn a_folder_serves_once_its_maps_are_gone() {
    let sandbox = with_study("hunters = [1, 2]");
    lose_drawings(&sandbox);
    assert_eq!(sandbox.read("out/maps/lane.txt"), MAPS[0].1);
    assert!(sandbox.read("out/manifest.json").contains("\"format_version\": 3"));
    sandbox.run("run out").expect(0, &["already complete"]);
    sandbox.succeed("verify out --all");

    let runs = rows(&sandbox.read("out/runs.csv"));
    let played = sandbox.succeed(&format!("play out --row {} --json", runs.len())).stdout;
    let played: serde_json::Value = serde_json::from_str(&played).unwrap();
    for column in ["scenario", "map", "outcome"] {
        assert_eq!(played[column], runs.last().unwrap()[column]);
    }
    sandbox.succeed("run --points out/summary.csv --label scenario --runs 5 -o again");
    assert_eq!(sandbox.read("again/runs.csv"), sandbox.read("out/runs.csv"));
}

#[test]
fn an_edited_map_is_another_plan_and_an_edited_copy_is_damage() {
    let sandbox = with_study("hunters = 1");
    sandbox.write("drawn/lane.txt", MAPS[0].1.replace('\n', "\r\n"));
    sandbox.run("run study.toml -o out").expect(0, &["already complete"]);

    let edited = MAPS[0].1.replace(".###.", ".##..");
    sandbox.write("drawn/lane.txt", &edited);
    for flag in ["", "--extend"] {
        sandbox.refuse(&format!("run study.toml -o out {flag}"), &["lane", "has been edited"]);
    }
    sandbox.write("out/maps/lane.txt", &edited);
    for command in ["verify out", "run out"] {
        sandbox.run(command).expect(1, &["lane.txt is damaged"]);
    }
    sandbox.succeed("run study.toml -o out --overwrite");
    sandbox.succeed("verify out");
}

#[test]
fn a_users_own_map_is_never_replaced_or_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("out/maps/lane.txt", MAPS[0].1);
    let on_it = "run --map out/maps/lane.txt -y 3 -t 9 --runs 2 -o out --overwrite";
    sandbox.refuse(on_it, &["lane.txt is in the way"]);

    sandbox.write("yard.txt", MAPS[0].1);
    sandbox.succeed(&on_it.replace("out/maps/lane", "yard"));
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o out --overwrite");
    assert_eq!(sandbox.contents("out/maps").len(), 1);
    assert_eq!(sandbox.read("out/maps/lane.txt"), MAPS[0].1);
}

#[test]
fn verify_reads_a_quoted_name_as_one_cell() {
    let sandbox = with_study("points = 'rows.csv'\nby_row = true");
    sandbox.succeed("verify out");
    let by_row = sandbox.read("out/by-row.csv");
    assert!(rows(&by_row).iter().any(|row| row["scenario"] == SCENARIOS[2].0));
    sandbox.write("out/by-row.csv", by_row.replacen("<i>", "<u>", 1));
    sandbox.run("verify out").expect(1, &["by-row.csv is damaged", "<u>\" for scenario"]);
}

#[test]
fn a_dry_run_lists_the_size_of_each_scenario() {
    let sandbox = with_study("hunters = [1, 2]");
    let estimate = sandbox.succeed("run study.toml --dry-run").stdout;
    let line_of = |name: &str| -> Vec<&str> {
        estimate
            .lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap()
            .split_whitespace()
            .collect()
    };
    assert_eq!(line_of("today"), ["4", "20"]);
    assert_eq!(line_of(SCENARIOS[2].0), ["16", "40"]);
}
