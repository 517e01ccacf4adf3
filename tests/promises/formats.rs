//! Folders that releases wrote. Every later one must open them, and write the same files.

use crate::sandbox::Sandbox;

const FORMAT_1: [(&str, &str); 3] = [
    ("table", "run --points design.csv --overfull skip -t 100,10000 --runs 40"),
    ("sample", "run -x 18-22 -y 280-300 -z 18-26 -t 10000 --sample 3 --sample-seed 5 --runs 40"),
    ("margin", "run -x 20 -y 300 -z 20,22 -t 10000 --margin 0.07"),
];

#[test]
fn a_table_a_sample_and_a_margin_of_format_1_open_resume_and_are_written_alike() {
    for (name, command) in FORMAT_1 {
        let sandbox = Sandbox::new();
        sandbox.copy_in("pins/design.csv", "design.csv");
        sandbox.copy_in(&format!("format-1/{name}-finished"), "finished");
        sandbox.copy_in(&format!("format-1/{name}-interrupted"), "interrupted");

        sandbox.succeed("verify finished");
        sandbox.succeed("report finished");
        sandbox.run(&format!("{command} -o finished")).expect(0, &["already complete"]);
        sandbox.run(&format!("{command} -o interrupted")).expect(0, &["going on after"]);
        sandbox.succeed(&format!("{command} -o fresh"));

        for folder in ["interrupted", "fresh"] {
            sandbox.assert_same_results(folder, "finished");
            assert_eq!(facts(&sandbox, folder), facts(&sandbox, "finished"), "{name}, {folder}");
        }
    }
}

const FORMAT_2: [(&str, &str); 3] = [
    (
        "grid",
        "run -x 5% -y 50% -z 4%,6% --map-size 9,12 -t 20,2000 --generator pcg64 --edges wrap --obstacles 5% --outbreak centre --kill-limit 3 --kill-chance 0.9 --bite-chance 0.75 --peak --runs 15",
    ),
    ("table", "run --points table-rows.csv -y 50% -t 2000 --by-row --runs 60"),
    (
        "threshold",
        "threshold -x 12 -y 30 -z 1 -t 2000 --map-size 8 --vary bite_chance --target 0.5 --max-runs 2000",
    ),
];

#[test]
fn folders_of_format_2_open_and_are_written_alike() {
    for (name, command) in FORMAT_2 {
        let sandbox = Sandbox::new();
        sandbox.copy_in("format-2/table/table-rows.csv", "table-rows.csv");
        sandbox.copy_in(&format!("format-2/{name}"), "stored");
        for reader in ["verify stored --all", "show stored", "report stored"] {
            sandbox.succeed(reader);
        }
        sandbox.run(&format!("{command} -o stored")).expect(0, &["already complete"]);
        sandbox.succeed(&format!("{command} -o fresh"));
        assert_eq!(facts(&sandbox, "fresh"), facts(&sandbox, "stored"), "{name}");
    }
}

#[test]
fn unfinished_work_and_shards_of_format_2_go_on() {
    for (name, whole, commands) in [
        ("table-interrupted", "table", &["run out"][..]),
        ("grid-shard", "grid", &["run out --shard 2/2", "merge out"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&format!("format-2/{name}"), "out");
        sandbox.copy_in(&format!("format-2/{whole}"), "whole");
        commands.iter().for_each(|command| drop(sandbox.succeed(command)));
        assert_eq!(sandbox.read("out/summary.csv"), sandbox.read("whole/summary.csv"));
    }
}

/// All that a manifest says of a folder's plan and files.
fn facts(sandbox: &Sandbox, folder: &str) -> [serde_json::Value; 5] {
    let manifest = sandbox.read(&format!("{folder}/manifest.json"));
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    ["format_version", "plan", "census", "totals", "files"].map(|key| manifest[key].clone())
}

/// Complete folders of release 0.2.0, each with the command that made it.
const MORE_OF_FORMAT_2: [(&str, &str); 6] = [
    (
        "margin",
        "run -x 4 -y 12 -z 0-5 -t 300 --map-size 6 --edges wrap --bite-chance 0.5 --margin 0.07 --summary-only",
    ),
    (
        "sample",
        "run -x 5%-15%:1% -y 12 -z 2-6 -t 300 --map-size 6-9 --kill-chance 0.5-1:0.01 --outbreak scattered,centre --sample 5 --sample-seed 3 --runs 8",
    ),
    (
        "summary-only",
        "run -x 4 -y 12 -z 1-4 -t 300 --map-size 6 --edges wrap --peak --runs 30 --summary-only",
    ),
    ("large", "run -x 4 -y 12 -z 1-4 -t 300 --map-size 6 --edges wrap --runs 12"),
    (
        "table-threshold",
        "threshold --points rows.csv -t 300 --map-size 6 --vary hunters --target 0.5,0.8 --max-runs 1000",
    ),
    (
        "density-threshold",
        "threshold -x 10% -y 30% -t 300 --map-size 6,7 --vary hunters --goal victims_saved --target 0.5 --max-runs 1000 --peak",
    ),
];

#[test]
fn every_kind_of_plan_in_format_2_opens_and_is_written_alike() {
    for (name, command) in MORE_OF_FORMAT_2 {
        let sandbox = Sandbox::new();
        sandbox.write("rows.csv", "zombies,victims,edges\n6,10,wrap\n3,12,walls\n");
        sandbox.copy_in(&format!("format-2/{name}"), "stored");
        for reader in ["verify stored", "show stored", "report stored"] {
            sandbox.succeed(reader);
        }
        sandbox.run(&format!("{command} -o stored")).expect(0, &["already complete"]);
        sandbox.succeed(&format!("{command} -o fresh --no-report"));
        assert_eq!(facts(&sandbox, "fresh"), facts(&sandbox, "stored"), "{name}");
    }
}

#[test]
fn a_folder_of_format_2_goes_on_from_every_state() {
    let other_shard = &["run out --shard 2/2", "merge out"][..];
    let states = [
        ("margin-interrupted", "interrupted", &["run out"][..], "margin"),
        ("margin-shard", "shards", other_shard, "margin"),
        ("sample-interrupted", "interrupted", &["run out"], "sample"),
        ("summary-only-interrupted", "interrupted", &["run out"], "summary-only"),
        ("summary-only-shard", "shards", other_shard, "summary-only"),
        ("small", "complete", &["run out -z 1-4 --runs 12 --extend"], "large"),
        ("extension-interrupted", "interrupted", &["run out"], "large"),
        ("extension-moving", "interrupted", &["run out"], "large"),
        ("overwrite-interrupted", "interrupted", &["run out"], "large"),
        ("moving", "interrupted", &["run out"], "large"),
        (
            "shard-interrupted",
            "shards",
            &["run out/shard-1-of-2", "run out --shard 2/2", "merge out"],
            "large",
        ),
    ];
    for (name, state, commands, whole) in states {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&format!("format-2/{name}"), "out");
        sandbox.copy_in(&format!("format-2/{whole}"), "whole");
        let shown = sandbox.succeed("show out --json").stdout;
        assert!(shown.contains(&format!(r#""state":"{state}""#)), "{name}: {shown}");
        for command in commands {
            sandbox.succeed(&format!("{command} --no-report"));
        }
        sandbox.assert_same_results("out", "whole");
        assert_eq!(facts(&sandbox, "out"), facts(&sandbox, "whole"), "{name}");
    }
}

/// Complete folders of release 0.3.0, each with the command that made it.
const FORMAT_3: [(&str, &str); 4] = [
    ("study", "run pins/study.toml"),
    ("summary-only", "run pins/study.toml --summary-only"),
    ("table", "run --points pins/labelled.csv --label case -y 3 -t 30 --by-row --runs 3"),
    (
        "threshold",
        "threshold --map pins/yard.txt -x 3 -y 4 -t 200 --aim sides --vary hunters --target 0.5 --max-runs 500 --first-seed 9",
    ),
];

#[test]
fn folders_of_format_3_open_without_their_maps_and_are_written_alike() {
    for (name, command) in FORMAT_3 {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&format!("format-3/{name}"), "stored");
        for reader in ["verify stored --all", "show stored", "report stored"] {
            sandbox.succeed(reader);
        }
        sandbox.copy_in("pins-0.3", "pins");
        sandbox.run(&format!("{command} -o stored")).expect(0, &["already complete"]);
        sandbox.succeed(&format!("{command} -o fresh --no-report"));
        assert_eq!(facts(&sandbox, "fresh"), facts(&sandbox, "stored"), "{name}");
        assert_eq!(facts(&sandbox, "stored")[0], 3);
    }
}

#[test]
fn a_folder_of_format_3_goes_on_from_every_state() {
    let other_shard = &["run out --shard 2/2", "merge out"][..];
    let states = [
        ("interrupted", &["run out"][..], "study"),
        ("moving", &["run out"], "study"),
        ("small", &["run study -o out --extend"], "study"),
        ("extension-interrupted", &["run out"], "study"),
        ("shard", other_shard, "study"),
        ("summary-only-shard", other_shard, "summary-only"),
    ];
    for (name, commands, whole) in states {
        let sandbox = Sandbox::new();
        sandbox.copy_in(&format!("format-3/{name}"), "out");
        sandbox.copy_in(&format!("format-3/{whole}"), whole);
        for command in commands {
            sandbox.succeed(&format!("{command} --no-report"));
        }
        sandbox.assert_same_results("out", whole);
        assert_eq!(facts(&sandbox, "out"), facts(&sandbox, whole), "{name}");
    }
}
