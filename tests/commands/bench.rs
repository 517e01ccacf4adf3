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
    let values = |it: &Value| Vec::from_iter(keys.iter().map(|&key| it[key].to_string())).join("/");
    Vec::from_iter(measured.iter().map(values)).join(" ").replace('"', "")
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
        "pursuit/32/100 pursuit/300/100 pursuit/50/100 pursuit/20/1000 pursuit/300/10000"
    );
    assert_eq!(timed("--map-size 40 -t 3", &["victims"]), "128 1200 200 80 1200 1200 1200");
    assert_eq!(timed("--obstacles 50% -t 3", &["obstacles", "hunters"]), "200/96 200/5");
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
    ] {
        sandbox.refuse(&format!("bench {flags}"), &[cause]);
    }
    sandbox.succeed(&format!("bench {POINT} {BRIEFLY} -o mine.json --overwrite"));
    sandbox.succeed(&format!("bench {POINT} {BRIEFLY} -o mine.json"));
}
