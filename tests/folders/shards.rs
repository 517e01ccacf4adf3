//! `run --shard` and `merge`.

use std::process::Stdio;

use crate::sandbox::{Ran, Sandbox};

const TOWN: &str = "run -x 10 -y 60 -z 2,6 -t 5,200 --runs 21";

fn slurm_task(sandbox: &Sandbox, [id, min, max, step, count]: [u32; 5]) -> Ran {
    let mut command = sandbox.command(&format!("{TOWN} -o out --shard slurm"));
    for (name, value) in [("ID", id), ("MIN", min), ("MAX", max), ("STEP", step), ("COUNT", count)]
    {
        command.env(format!("SLURM_ARRAY_TASK_{name}"), value.to_string());
    }
    command.env("SLURM_CPUS_PER_TASK", "1").output().unwrap().into()
}

#[test]
fn shards_that_run_at_once_merge_into_the_undisturbed_results() {
    let many_points = "run -x 1-7 -y 0-6 -z 0-6 -t 9 --map-size 5 --runs 2";
    let margin = "run -x 4 -y 4 -z 0-6 -t 3,50 --map-size 5 --margin 0.05";
    let fewer_games_than_shards = "run -x 5 -y 5 -z 5 -t 5 --runs 2";
    let sample = "run -x 1-30 -y 0-99 -z 0-9 -t 9,20 --sample 9 --runs 5";
    for plan in [TOWN, many_points, margin, fewer_games_than_shards, sample] {
        for plan in [plan.to_owned(), format!("{plan} --summary-only")] {
            let sandbox = Sandbox::new();
            let start = |number| {
                sandbox
                    .command(&format!("{plan} -o out --shard {number}/4"))
                    .stderr(Stdio::null())
                    .spawn()
            };
            for child in [1, 2, 3, 4].map(start) {
                assert!(child.unwrap().wait().unwrap().success());
            }
            assert!(
                sandbox
                    .contents("out")
                    .keys()
                    .all(|path| !path.ends_with("runs.csv") && !path.ends_with("summary.csv"))
            );
            sandbox.succeed("merge out");
            sandbox.succeed(&format!("{plan} -o expected"));
            sandbox.assert_same_results("out", "expected");
            for again in [
                "merge out".to_owned(),
                format!("{plan} -o out"),
                format!("{plan} -o out --shard 2/4"),
            ] {
                sandbox.run(&again).expect(0, &["already complete"]);
            }
        }
    }
}

#[test]
fn missing_unfinished_and_foreign_shards_are_named() {
    let sandbox = Sandbox::new();
    sandbox.refuse("merge out", &["no shards"]);
    for number in [1, 2, 4] {
        sandbox.succeed(&format!("{TOWN} -o out --shard {number}/8"));
    }
    sandbox.succeed(&format!("{} -o out --shard 3/8", TOWN.replace("21", "22")));
    sandbox.succeed(&format!("{TOWN} -o out --shard 1/2"));
    std::fs::remove_file(sandbox.path("out/shard-4-of-8/manifest.json")).unwrap();
    let named = [
        "missing: 5-8 of 8",
        "unfinished: 4 of 8",
        "foreign: shard-3-of-8",
        "1-21 there, 1-22 here",
        "foreign: shard-1-of-2",
    ];
    sandbox.run("merge out").expect(1, &named);
    assert!(!sandbox.path("out/summary.csv").exists());
    sandbox.refuse(&format!("{TOWN} -o out"), &["move the foreign shards away"]);
    for foreign in ["out/shard-3-of-8", "out/shard-1-of-2"] {
        std::fs::remove_dir_all(sandbox.path(foreign)).unwrap();
    }
    sandbox.refuse(&format!("{TOWN} -o out"), &["zombie-sweep run out --shard 3/8"]);
}

#[test]
fn an_edited_shard_is_not_merged() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out --shard 1/1"));
    let path = "out/shard-1-of-1/shard-runs.csv";
    sandbox.write(path, sandbox.read(path).replacen(",5,1,", ",5,0,", 1));
    sandbox.run("merge out").expect(1, &["shard-runs.csv is damaged"]);
}

#[test]
fn a_slurm_array_may_start_anywhere_and_a_task_may_be_submitted_again() {
    for (min, step) in [(0, 1), (1, 1), (10, 5)] {
        let sandbox = Sandbox::new();
        let [first, failed, last] = [0, 1, 2].map(|place| min + place * step);
        for id in [first, last] {
            slurm_task(&sandbox, [id, first, last, step, 3]).expect(0, &["on 1 thread"]);
        }
        sandbox.run("merge out").expect(1, &["missing: 2 of 3"]);
        slurm_task(&sandbox, [99, 99, 99, 1, 1]).expect(2, &["not part of it"]);
        slurm_task(&sandbox, [failed, failed, failed, 1, 1]).expect(0, &["shard-2-of-3"]);
        sandbox.succeed("merge out");
        sandbox.succeed(&format!("{TOWN} -o expected"));
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn an_evenly_spaced_list_is_an_array_and_a_second_array_is_told_how_to_join() {
    let sandbox = Sandbox::new();
    for id in [0, 4, 8] {
        slurm_task(&sandbox, [id, 0, 12, 1, 4]).expect(0, &[&format!("shard-{}-of-4", id / 4 + 1)]);
    }
    slurm_task(&sandbox, [1, 1, 2, 1, 2]).expect(2, &["not part of it", "give `shard` the part"]);
    sandbox.succeed(&format!("{TOWN} -o out --shard 4/4"));
    sandbox.succeed("merge out");
}

#[test]
fn slurm_shards_need_an_evenly_spaced_array() {
    let sandbox = Sandbox::new();
    sandbox.refuse(&format!("{TOWN} --shard slurm"), &["SLURM_ARRAY_TASK_ID", "sbatch --array"]);
    slurm_task(&sandbox, [4, 1, 9, 1, 3]).expect(2, &["evenly spaced"]);
}

#[test]
fn a_refused_slurm_task_leaves_no_trace() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o out");
    let before = sandbox.contents("out");
    slurm_task(&sandbox, [1, 1, 4, 1, 4]).expect(2, &["a different plan"]);
    assert!(sandbox.contents("out") == before);
}

#[test]
fn a_shards_folder_is_not_taken_for_another_part_or_for_the_whole() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out --shard 1/2"));
    sandbox.refuse(&format!("{TOWN} -o out/shard-1-of-2"), &["shard 1/2, not a whole sweep"]);
    std::fs::rename(sandbox.path("out/shard-1-of-2"), sandbox.path("out/shard-2-of-2")).unwrap();
    sandbox.refuse(&format!("{TOWN} -o out --shard 2/2"), &["shard 1/2, not shard 2/2"]);
}

#[test]
fn merging_a_folder_with_no_shards_writes_a_missing_report_and_tells_of_damage() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&format!("{TOWN} -o out --no-report"));
    sandbox.run("merge out").expect(0, &["already complete"]);
    assert!(sandbox.path("out/report.html").exists());
    sandbox.write("out/manifest.json", sandbox.read("out/manifest.json").replace("21", "22"));
    sandbox.run("merge out").expect(1, &["manifest.json is damaged"]);
}

#[test]
fn the_threads_come_from_the_flag_then_rayon_then_slurm_then_openmp() {
    let sandbox = Sandbox::new();
    let cores = std::thread::available_parallelism().unwrap().get();
    let names =
        ["RAYON_NUM_THREADS", "SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "OMP_NUM_THREADS"];
    let cases = [
        ("-j 4", ["3", "2", "", "1"], 4),
        ("", ["3", "2", "", "1"], 3),
        ("", ["0", "2", "", "1"], cores.min(2)),
        ("", ["", "", "", "1,4"], 1),
        ("", ["", "", "", "many"], cores),
    ];
    for (flag, values, expected) in cases {
        let mut command = sandbox.command(&format!("{TOWN} -o out --overwrite --no-report {flag}"));
        let ran = Ran::from(command.envs(names.into_iter().zip(values)).output().unwrap());
        ran.expect(0, &[&format!(" on {expected} thread")]);
    }
}
