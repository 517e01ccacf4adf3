//! Drawn maps and readings as parameters of a plan.

use crate::sandbox::{Sandbox, rows};

/// Four cells a side, of which 13 are not walls. The hunters have a zone of three.
const YARD: &str = "Z.#h\n..#h\nV..h\nVV#H\n";
/// It is filled out to five cells a side.
const LANE: &str = "Z...V\n.....\n";

fn with_maps() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maps/yard.txt", YARD);
    sandbox.write("maps/lane.txt", LANE);
    sandbox
}

/// Each point's map, its size and its three populations.
fn points(sandbox: &Sandbox, plan: &str) -> Vec<String> {
    let summary = sandbox.succeed(&format!("run {plan} -t 5 --runs 1 --stdout summary")).stdout;
    let names = ["map", "map_size", "zombies", "victims", "hunters"];
    rows(&summary).iter().map(|row| names.map(|name| &*row[name]).join(" ")).collect()
}

#[test]
fn a_zone_that_stays_empty_for_want_of_a_number_is_told() {
    let sandbox = with_maps();
    sandbox.write("zones.txt", "zz.V\n....\n");
    let notes = |plan| sandbox.succeed(&format!("run {plan} -t 5 --runs 1 --stdout runs")).stderr;
    let note = "nobody starts on the `z` cells of the map `zones`: set `zombies`";
    assert!(notes("--map maps/lane.txt,zones.txt").contains(note));
    for plan in ["--map zones.txt -x 0", "--map zones.txt -x 2", "--map maps/yard.txt"] {
        assert!(!notes(plan).contains("nobody starts"), "{plan}");
    }
}

#[test]
fn maps_keep_their_order_and_give_their_size_and_their_people() {
    let sandbox = with_maps();
    let expected = ["yard 4 1 3 1", "lane 5 1 1 0"];
    assert_eq!(points(&sandbox, "--map maps/yard.txt,maps/lane.txt"), expected);
    assert_eq!(points(&sandbox, "--map maps/yard.txt --map maps/lane.txt"), expected);
    sandbox.write("maps/study.toml", "map = ['lane.txt', 'yard.txt', 'lane.txt']");
    assert_eq!(points(&sandbox, "maps/study.toml"), [expected[1], expected[0]]);
}

#[test]
fn a_density_is_a_share_of_the_cells_that_are_not_walls() {
    let found = points(&with_maps(), "--map maps/yard.txt,maps/lane.txt -y 50%");
    assert_eq!(found, ["yard 4 1 7 1", "lane 5 1 5 0"]);
}

#[test]
fn the_open_square_has_no_name_and_its_own_sizes() {
    let sandbox = with_maps();
    sandbox
        .write("both.toml", "map = ['maps/lane.txt', '']\nmap_size = [3, 8]\nx = 2\ny = 2\nz = 1");
    assert_eq!(points(&sandbox, "both.toml"), [" 3 2 2 1", " 8 2 2 1", "lane 5 2 2 1"]);

    let sections = "[scenarios.open]\n[scenarios.walled]\nmap = 'maps/yard.txt'\n\
                    [scenarios.both]\nmap = ['maps/yard.txt', 'maps/lane.txt']";
    sandbox.write("study.toml", format!("map_size = 9\nx = 2\ny = 3\nz = 1\n{sections}"));
    let expected = [" 9 2 3 1", "yard 4 2 3 1", "yard 4 2 3 1", "lane 5 2 3 1"];
    assert_eq!(points(&sandbox, "study.toml"), expected);
}

#[test]
fn a_map_counts_by_its_cells_and_not_by_its_name_or_its_file() {
    let sandbox = with_maps();
    sandbox.write("court.txt", YARD.replace('\n', "\r\n"));
    sandbox.write("inline.toml", format!("map.court = '''\n{YARD}'''"));
    let runs =
        |plan| sandbox.succeed(&format!("run {plan} -z 3 -t 20 --runs 20 --stdout runs")).stdout;
    let expected = runs("--map maps/yard.txt").replace("yard", "court");
    assert_eq!(runs("--map court.txt"), expected);
    assert_eq!(runs("inline.toml"), expected);
}

#[test]
fn what_does_not_fit_its_zone_or_the_open_cells_is_overfull() {
    let sandbox = with_maps();
    let plan = "--map maps/yard.txt -y 3,8,9 -z 4,5";
    sandbox.refuse(&format!("run {plan} -t 5"), &["4 are to start on the `h` cells", "has 3"]);
    let fitting = points(&sandbox, &format!("{plan} --overfull skip"));
    assert_eq!(fitting, ["yard 4 1 3 4", "yard 4 1 8 4"]);
    let crowded = "run --map maps/yard.txt -y 8 --obstacles 1 -t 5";
    sandbox.refuse(crowded, &["6 are to start on the `.` cells", "has 5"]);
}

#[test]
fn what_contradicts_a_map_is_refused_even_where_points_are_skipped() {
    let sandbox = with_maps();
    sandbox.write("other/yard.txt", LANE);
    sandbox.write("=sum.txt", LANE);
    for (flags, phrase) in [
        ("maps/yard.txt -y 2-4", "has 3 drawn on it"),
        ("maps/yard.txt --map-size 20", "settles `map_size`"),
        ("maps/yard.txt --outbreak scattered,centre", "settles `outbreak`"),
        ("maps/yard.txt,other/yard.txt", "two different maps are called `yard`"),
        ("./=sum.txt", "cannot name a map"),
        ("maps/absent.txt", "absent.txt"),
    ] {
        sandbox.refuse(&format!("run -t 5 --overfull skip --map {flags}"), &[phrase]);
    }
    assert_eq!(points(&sandbox, "--map maps/yard.txt --map-size 4"), ["yard 4 1 3 1"]);
}

#[test]
fn a_reading_has_a_column_only_if_it_is_named_and_never_goes_with_the_original_rules() {
    let sandbox = Sandbox::new();
    let town = "run -x 2 -y 5 -z 1 -t 5 --runs 1 --stdout summary";
    let readings =
        "--new-zombies wait --bite-limit 4 --aim random --panic turn-start --move-order random";
    let named = sandbox.succeed(&format!("{town} --bite-chance 1 {readings}")).stdout;
    let columns = "bite_chance,move_order,panic,aim,bite_limit,new_zombies,zombies";
    assert!(named.starts_with(&format!("rules,map_size,{columns},")), "{named}");

    let mixed = format!("{town} --rules statement,original --aim random,sides");
    sandbox.refuse(&mixed, &["original rules cannot go with another `aim`", "--overfull skip"]);
    let kept = sandbox.run(&format!("{mixed} --overfull skip")).expect(0, &["1 point"]);
    let kept: Vec<_> =
        rows(&kept.stdout).iter().map(|it| format!("{} {}", it["rules"], it["aim"])).collect();
    assert_eq!(kept, ["statement random", "statement sides", "original random"]);
}
