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

        let facts = |folder: &str| {
            let manifest = sandbox.read(&format!("{folder}/manifest.json"));
            let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
            ["format_version", "plan", "census", "totals", "files"].map(|key| manifest[key].clone())
        };
        for folder in ["interrupted", "fresh"] {
            sandbox.assert_same_results(folder, "finished");
            assert_eq!(facts(folder), facts("finished"), "{name}, {folder}");
        }
    }
}
