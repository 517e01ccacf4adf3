//! `bench`: what it times, saves and compares. No test depends on how fast the machine is.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const BRIEFLY: &str = "--repeat 1 --seconds 0.001";
const POINT: &str = "-x 5 -y 20 -z 5 -t 9";

fn measured(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    serde_json::from_str(&sandbox.succeed(&format!("bench {arguments} --json")).stdout).unwrap()
}

/// The values of these keys, an object's joined by slashes.
fn listed(measured: &[Value], keys: &[&str]) -> String {
    let values = |it: &Value| keys.iter().map(|&key| it[key].to_string()).collect::<Vec<_>>();
    let objects: Vec<String> = measured.iter().map(|it| values(it).join("/")).collect();
    objects.join(" ").replace('"', "")
}

#[test]
fn a_point_is_timed_on_each_number_of_threads() {
    let arguments = "-x 400 -y 0 -z 0 -t 9 -j 1-2 --engine reference --repeat 3 --seconds 0.01";
    let found = measured(&Sandbox::new(), arguments);
    let keys = ["threads", "path", "zombies", "turns_per_second"];
    assert_eq!(listed(&found, &keys), "1/reference/400/0.0 2/reference/400/0.0");

    let number = |index: usize, key: &str| found[index][key].as_f64().unwrap();
    assert_eq!(number(0, "runs_per_second"), number(0, "runs") / number(0, "seconds"));
    assert_eq!(number(1, "speedup"), number(1, "runs_per_second") / number(0, "runs_per_second"));
    let mut times: Vec<f64> = serde_json::from_value(found[0]["times"].clone()).unwrap();
    times.sort_by(f64::total_cmp);
    assert_eq!((times.len(), times[1]), (3, number(0, "seconds")));
    assert!(number(0, "spread") > 0.0 && found[0]["cpu_seconds"].is_f64());
    assert_eq!(found[0]["version"], env!("CARGO_PKG_VERSION"));
    assert!(found[0]["date"].as_str().unwrap().ends_with('Z') && found[0]["processor"] != "");
}

#[test]
fn the_standard_workloads_take_any_rules_map_or_assumption() {
    let sandbox = Sandbox::new();
    let timed = |flags, keys| listed(&measured(&sandbox, &format!("{flags} -j 1 {BRIEFLY}")), keys);
    assert_eq!(
        timed("--rules pursuit", &["rules", "victims", "turns"][..]),
        "pursuit/32/100 pursuit/300/100 pursuit/50/100 pursuit/20/1000 pursuit/300/10000 \
         pursuit/100/500 pursuit/100/100"
    );
    assert_eq!(timed("--map-size 40 -t 3", &["victims"]), "128 1200 200 80 1200 1200 1200");
    assert_eq!(timed("--obstacles 50% -t 3", &["obstacles", "hunters"]), "200/96 200/5 8192/30");
}

#[test]
fn a_config_gives_its_points_or_a_spread_of_them() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "x = 1\ny = 1\nz = [1, 2]\nt = 3\nedges = 'wrap'\nruns = 1e9");
    let timed = |flags| measured(&sandbox, &format!("c.toml {flags} -j 1 {BRIEFLY}"));
    assert_eq!(listed(&timed(""), &["edges", "hunters"]), "wrap/1 wrap/2");
    assert_eq!(timed("-z 1-100").len(), 34);
    assert_eq!(measured(&sandbox, &format!("-x 1 -y 1 -z 1-50 -t 3 -j 1 {BRIEFLY}")).len(), 50);
    let table = sandbox.succeed(&format!("bench c.toml -j 1,2 {BRIEFLY}")).stdout;
    assert!(["edges", "wrap", "runs/s", "speed-up"].iter().all(|it| table.contains(it)), "{table}");
}

#[test]
fn a_saved_result_is_a_baseline_that_can_fail_a_script() {
    let sandbox = Sandbox::new();
    let printed = sandbox.succeed(&format!("bench {POINT} -j 1 {BRIEFLY} -o b.json --json")).stdout;
    assert_eq!(sandbox.read("b.json"), printed);
    let mut saved: Value = serde_json::from_str(&printed).unwrap();
    saved[0]["processor"] = json!("an abacus");
    for (speed, code, phrase) in [(1e-3, 0, "an abacus"), (1e15, 1, "below 0.9")] {
        saved[0]["runs_per_second"] = json!(speed);
        sandbox.write("b.json", saved.to_string());
        let command = format!("bench {BRIEFLY} --baseline b.json --fail-below 0.9 --json");
        let found: Vec<Value> =
            serde_json::from_str(&sandbox.run(&command).expect(code, &[phrase]).stdout).unwrap();
        assert_eq!(listed(&found, &["victims", "threads"]), "20/1");
        assert_eq!(
            found[0]["baseline_ratio"],
            found[0]["runs_per_second"].as_f64().unwrap() / speed
        );
    }
    sandbox.refuse("bench --baseline b.json -j 2", &["none of these workloads"]);
}

#[test]
fn a_result_that_is_too_slow_does_not_replace_its_baseline() {
    let sandbox = Sandbox::new();
    let mut saved = measured(&sandbox, &format!("{POINT} -j 1 {BRIEFLY}"));
    let command = format!("bench {BRIEFLY} --baseline b.json --fail-below 0.9 -o");
    saved[0]["runs_per_second"] = json!(1e15);
    let too_fast = json!(saved).to_string();
    sandbox.write("b.json", &too_fast);
    sandbox.run(&format!("{command} ./b.json")).expect(1, &["left as it was", "below 0.9"]);
    sandbox.run(&format!("{command} slow.json")).expect(1, &["below 0.9"]);
    assert_eq!(sandbox.read("b.json"), too_fast);
    assert!(sandbox.read("slow.json").contains("baseline_ratio"));

    saved[0]["runs_per_second"] = json!(1e-3);
    sandbox.write("b.json", json!(saved).to_string());
    sandbox.succeed(&format!("{command} b.json"));
    let replaced: Value = serde_json::from_str(&sandbox.read("b.json")).unwrap();
    assert!(replaced[0]["baseline_ratio"].as_f64().unwrap() > 1.0);
}

#[test]
fn each_engine_is_compared_with_its_own_baseline_or_with_a_warning() {
    let sandbox = Sandbox::new();
    let mut saved = measured(&sandbox, &format!("{POINT} -j 1 {BRIEFLY} --engine auto,reference"));
    assert_eq!(listed(&saved, &["engine", "speedup"]), "auto/1.0 reference/1.0");
    saved[0]["runs_per_second"] = json!(1e15);
    saved[1]["runs_per_second"] = json!(1e-3);
    sandbox.write("both.json", json!(saved).to_string());
    sandbox.write("auto.json", json!(saved[..1]).to_string());
    let command = format!("bench {BRIEFLY} --engine reference --fail-below 1 --baseline");
    let own = sandbox.succeed(&format!("{command} both.json"));
    assert!(!own.stderr.contains("another engine"), "{}", own.stderr);
    sandbox.run(&format!("{command} auto.json")).expect(1, &["another engine", "`reference`"]);
}

#[test]
fn a_table_with_readings_maps_and_a_label_is_a_baseline_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("007.txt", "Z.#\n...\nV.H\n");
    sandbox.write("lane.txt", "Z...H\n");
    let workloads = format!("--map 007.txt,lane.txt --aim random,sides -j 1 {BRIEFLY}");
    sandbox.succeed(&format!("bench {workloads} --label 1.50 -o b.json --format csv"));
    let table = sandbox.read("b.json");
    let lines: Vec<&str> = table.lines().collect();
    assert_eq!(lines.len(), 5);
    assert!(lines[0].starts_with("rules,map,map_size,aim,zombies,victims,hunters,turns,engine,"));
    assert!(lines[1].starts_with("statement,007,3,random,1,1,1,100,auto,"), "{table}");
    assert!(lines[1].contains(",1.50,") && lines[1].ends_with(",Z.#/.../V.H"), "{table}");

    // The maps are found again by their cells, whether they come from the table or from files.
    for flags in [BRIEFLY, &workloads] {
        let found = measured(&sandbox, &format!("{flags} --baseline b.json"));
        assert_eq!(listed(&found, &["map_size", "aim"]), "3/null 3/sides 5/null 5/sides");
        assert_eq!(found[0]["map"]["name"], "007");
        assert!(found.iter().all(|it| it["baseline_ratio"].is_f64()));
    }
    sandbox.write("007.txt", "Z..\n...\nV.H\n");
    sandbox.run(&format!("bench {workloads} --baseline b.json")).expect(0, &["lacks 2 of these 4"]);
}

#[test]
fn json_under_the_name_of_a_table_gets_a_warning() {
    let sandbox = Sandbox::new();
    let command = format!("bench {POINT} -j 1 {BRIEFLY} -o b.csv");
    sandbox.run(&command).expect(0, &["will hold JSON", "--format csv"]);
    assert!(sandbox.read("b.csv").starts_with('['));
    assert!(!sandbox.succeed(&format!("{command} --format csv")).stderr.contains("JSON"));
}

#[test]
fn the_standard_workloads_include_a_sparse_map_and_a_drawn_one() {
    let found = measured(&Sandbox::new(), &format!("--bite-limit 1 -t 2 -j 1 {BRIEFLY}"));
    let [.., sparse, drawn] = &found[..] else { panic!("too few workloads") };
    assert_eq!((&sparse["map_size"], &drawn["map"]["name"]), (&json!(128), &json!("keep")));
    assert!(found.iter().all(|it| it["bite_limit"] == 1));
}

#[test]
fn the_json_of_the_first_release_is_a_baseline() {
    let sandbox = Sandbox::new();
    let saved = json!([{
        "rules": "one-try", "map_size": 9, "zombies": 1, "victims": 2, "hunters": 3, "turns": 4,
        "path": "reference", "threads": 1, "runs": 10, "seconds": 1.0,
        "runs_per_second": 10.0, "turns_per_second": 40.0,
    }]);
    sandbox.write("old.json", saved.to_string());
    let found = measured(&sandbox, &format!("{BRIEFLY} --baseline old.json"));
    assert_eq!(listed(&found, &["rules", "map_size", "turns"]), "one-try/9/4");
    assert!(saved[0].as_object().unwrap().keys().all(|key| !found[0][key].is_null()));
}

#[test]
fn bad_flags_and_files_are_refused_before_anything_is_timed() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.json", "{}");
    sandbox.write("table.csv", "zombies,victims\n1,2\n");
    for (flags, cause) in [
        ("--repeat 0", "from 1 to"),
        ("--seconds 0", "above 0"),
        ("--seconds 1e9", "to 3600"),
        ("-j 0-2", "use 1 to"),
        ("-x 5", "`victims` is missing"),
        ("--map-size 1", "cannot be 1"),
        ("--fail-below 0.9", "--baseline"),
        ("--baseline absent.json", "cannot read"),
        ("--baseline mine.json", "not a saved benchmark"),
        ("-o mine.json", "--overwrite"),
        ("-o -", "--json"),
        ("--format csv", "--output"),
        ("--engine auto,quick", "quick"),
        ("--label =1", "cannot be a label"),
        ("--baseline table.csv", "missing field"),
    ] {
        sandbox.refuse(&format!("bench {flags}"), &[cause]);
    }
    sandbox.succeed(&format!("bench {POINT} {BRIEFLY} -o mine.json --overwrite"));
    sandbox.succeed(&format!("bench {POINT} {BRIEFLY} -o mine.json"));
}
