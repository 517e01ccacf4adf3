//! Real signals, kills and write failures, after which the same command must carry on.
#![cfg(unix)]

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use crate::sandbox::{Ran, Sandbox};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Games that take minutes each: two people on the largest map, and a bite that hardly ever works.
const ENDLESS: &str =
    "run -x 1 -y 1 -z 0 -t 1000000000 --map-size 256 --bite-chance 0.000001 -o out";

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn send(child: &Child, signal: &str) {
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
}

fn end_with(child: Child, signal: &str) -> Ran {
    send(&child, signal);
    child.wait_with_output().unwrap().into()
}

fn wait_until(condition: impl Fn() -> bool) {
    let came = (0..60_000).any(|_| {
        sleep(Duration::from_millis(1));
        condition()
    });
    assert!(came, "waited a minute in vain");
}

fn checkpoint(sandbox: &Sandbox) -> Option<serde_json::Value> {
    serde_json::from_slice(&std::fs::read(sandbox.path("out/unfinished/checkpoint.json")).ok()?)
        .ok()
}

/// Harasses the command until it has got through, and has gone on from saved work on the way. On
/// a busy machine every signal may come too early or too late, and then all starts afresh.
pub fn harass(sandbox: &Sandbox, command: &str, seed: u64, after_each: impl Fn()) {
    std::fs::create_dir_all(sandbox.path("out")).unwrap();
    let before = sandbox.contents("out");
    let has_resumed = (0..20).any(|round| {
        std::fs::remove_dir_all(sandbox.path("out")).unwrap();
        for (path, bytes) in &before {
            bytes.iter().for_each(|bytes| sandbox.write(&format!("out/{}", path.display()), bytes));
        }
        end_again_and_again(sandbox, command, 100 * seed + round, &after_each) > 0
    });
    assert!(has_resumed, "`{command}` never went on from saved work");
}

/// Starts the command again and again, and ends it at seeded moments, until it gets through.
/// Returns how often it went on from saved work.
fn end_again_and_again(
    sandbox: &Sandbox,
    command: &str,
    seed: u64,
    after_each: impl Fn(),
) -> usize {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut resumed = 0;
    for attempt in 0.. {
        let child =
            start(sandbox, &format!("{command} --no-report -j {}", random.random_range(1..4)));
        // Moments grow later, so that a slow machine gets through too.
        sleep(Duration::from_millis(random.random_range(0..20 + 8 * attempt)));
        let (signal, code) =
            [("KILL", None), ("TERM", Some(143)), ("INT", Some(130))][attempt as usize % 3];
        let ran = end_with(child, signal);
        resumed += usize::from(ran.stderr.contains("going on after"));
        if ran.code == Some(0) {
            break;
        }
        // A signal that comes before the handlers are set up leaves no exit code.
        assert!(
            ran.code.is_none() || ran.code == code && ran.stderr.contains("same command"),
            "{}",
            ran.stderr
        );
        after_each();
    }
    resumed
}

/// Files named as results are either absent or whole.
fn assert_nothing_partial(sandbox: &Sandbox, wholes: &[&str]) {
    for name in ["runs.csv", "summary.csv"] {
        if let Ok(found) = std::fs::read_to_string(sandbox.path("out").join(name)) {
            assert!(wholes.iter().any(|whole| found == sandbox.read(&format!("{whole}/{name}"))));
        }
    }
}

#[test]
fn a_sweep_that_is_ended_again_and_again_gives_the_same_bytes() {
    let plans = [
        "run -x 20 -y 300 -z 20 -t 10,100 --runs 4000",
        "run -x 20 -y 300 -z 20 -t 0-100 --runs 4000 --summary-only",
        "run -x 1-30 -y 1-30 -z 1-9 -t 100 --runs 2",
        "run -x 20 -y 300 -z 10-40:5 -t 100 --margin 0.025",
    ];
    for (seed, plan) in (0..).zip(plans) {
        let sandbox = Sandbox::new();
        sandbox.succeed(&format!("{plan} -o expected"));
        harass(&sandbox, &format!("{plan} -o out"), seed, || {
            assert_nothing_partial(&sandbox, &["expected"])
        });
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn stored_results_survive_an_extension_that_is_ended_again_and_again() {
    let sandbox = Sandbox::new();
    let (small, large) = (
        "run -x 20 -y 300 -z 20,30 -t 100 --runs 500",
        "run -x 20 -y 300 -z 10-40:10 -t 100 --runs 2000",
    );
    for command in
        [format!("{small} -o out"), format!("{small} -o old"), format!("{large} -o expected")]
    {
        sandbox.succeed(&command);
    }
    harass(&sandbox, &format!("{large} -o out --extend"), 9, || {
        assert_nothing_partial(&sandbox, &["old", "expected"]);
        let is_moving = sandbox.path("out/unfinished/manifest.json.part").exists();
        assert!(is_moving || sandbox.path("out/runs.csv").exists());
    });
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn shards_and_their_merge_each_resume() {
    let sandbox = Sandbox::new();
    let plan = "run -x 3 -y 5 -z 5-9 -t 0-9 --runs 8000";
    sandbox.succeed(&format!("{plan} -o expected"));
    for (seed, command) in (0..).zip([
        &format!("{plan} -o out --shard 1/2"),
        &format!("{plan} -o out --shard 2/2"),
        "merge out",
    ]) {
        harass(&sandbox, command, seed, || assert_nothing_partial(&sandbox, &["expected"]));
    }
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn a_sweep_under_nohup_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_zombie-sweep")).args(ENDLESS.split(' '));
    let child = nohup.current_dir(sandbox.path("")).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = child.spawn().unwrap();
    wait_until(|| checkpoint(&sandbox).is_some());
    send(&child, "HUP");
    sleep(Duration::from_secs(1));
    assert!(child.try_wait().unwrap().is_none());
    end_with(child, "TERM").expect(143, &["same command"]);
}

#[test]
fn checkpoints_come_by_themselves_and_outlive_a_kill() {
    let sandbox = Sandbox::new();
    sandbox.succeed("run -x 1 -y 1 -z 1 -t 1 -o out");
    let old = sandbox.read("out/runs.csv");
    let command = "run -x 20 -y 300 -z 20 -t 100 --runs 1000000000 -o out --overwrite -j 1";
    let games = || {
        checkpoint(&sandbox)
            .and_then(|checkpoint| checkpoint["resume"][0]["games"].as_u64())
            .unwrap_or(0)
    };
    let mut saved = 0;
    for is_first in [true, false] {
        let child = start(&sandbox, command);
        wait_until(|| games() > saved);
        assert_eq!(end_with(child, "KILL").stderr.contains("going on after"), !is_first);
        saved = games();
    }
    assert_eq!(sandbox.read("out/runs.csv"), old);
    sandbox.run(&command.replace("--overwrite", "")).expect(2, &["under way there"]);
}

#[test]
fn a_second_process_is_refused_and_a_signal_reaches_into_a_game() {
    let sandbox = Sandbox::new();
    let child = start(&sandbox, ENDLESS);
    wait_until(|| checkpoint(&sandbox).is_some());
    sandbox.run(ENDLESS).expect(2, &["another zombie-sweep is working in out"]);
    assert!(sandbox.succeed("show out --json").stdout.contains(r#""state":"running""#));
    end_with(child, "TERM").expect(143, &["same command", "`zombie-sweep run out`"]);
    assert!(sandbox.succeed("show out --json").stdout.contains(r#""state":"interrupted""#));
    sandbox.run("verify out").expect(1, &["unfinished"]);
}

#[test]
fn a_failed_write_is_exit_code_1_and_can_be_mended() {
    let sandbox = Sandbox::new();
    let plan = "run -x 5 -y 20 -z 1-20 -t 50 --runs 100";
    sandbox.succeed(&format!("{plan} -o expected"));
    for blocks in [0, 1, 20, 200] {
        let script = format!("ulimit -f {blocks}; exec \"$0\" {plan} -o out");
        let mut limited = Command::new("sh");
        limited
            .args(["-c", &script, env!("CARGO_BIN_EXE_zombie-sweep")])
            .current_dir(sandbox.path(""));
        Ran::from(limited.output().unwrap()).expect(1, &["cannot write", "same command"]);
        assert!(
            !sandbox.path("out/manifest.json").exists() && !sandbox.path("out/runs.csv").exists()
        );
    }
    sandbox.succeed(&format!("{plan} -o out"));
    sandbox.assert_same_results("out", "expected");
}

#[test]
fn a_sweep_whose_folder_is_swapped_fails_and_leaves_the_new_one_alone() {
    let long = "run -x 20 -y 300 -z 20 -t 100 --runs 1000000000 -o out";
    let short = "run -x 20 -y 300 -z 20 -t 100 --runs 2000 -o out --engine reference -j 1";
    // The long one meets the new folder at a checkpoint, and the short one at its commit.
    for (command, is_moved) in [(long, false), (short, true)] {
        let sandbox = Sandbox::new();
        let child = start(&sandbox, command);
        wait_until(|| checkpoint(&sandbox).is_some());
        send(&child, "STOP");
        std::fs::rename(sandbox.path("out"), sandbox.path("moved")).unwrap();
        if !is_moved {
            std::fs::remove_dir_all(sandbox.path("moved")).unwrap();
        }
        let other = start(&sandbox, ENDLESS);
        wait_until(|| checkpoint(&sandbox).is_some());
        let before = sandbox.contents("out");
        end_with(child, "CONT").expect(1, &["moved, deleted or replaced"]);
        assert!(sandbox.contents("out") == before);
        end_with(other, "KILL");
        if is_moved {
            sandbox.succeed("run moved");
            sandbox.succeed("verify moved");
        }
    }
}

/// A copy of the lock file holds no lock, which is what another node sees if locks are local.
#[test]
fn a_folder_is_known_to_be_in_use_where_its_lock_does_not_show() {
    let sandbox = Sandbox::new();
    let child = start(&sandbox, ENDLESS);
    wait_until(|| checkpoint(&sandbox).is_some());
    // The process is stopped so that it cannot notice that its lock file is swapped.
    send(&child, "STOP");
    let holder = sandbox.read("out/.lock");
    std::fs::remove_file(sandbox.path("out/.lock")).unwrap();
    sandbox.write("out/.lock", &holder);

    let shown = sandbox.succeed("show out --json").stdout;
    assert!(shown.contains(r#""state":"running""#) && shown.contains(r#""next":null"#), "{shown}");
    for command in ["run out", "run out --overwrite"] {
        sandbox.refuse(command, &["another zombie-sweep", &format!("process {}", child.id())]);
    }
    end_with(child, "KILL");
    assert!(sandbox.succeed("show out --json").stdout.contains(r#""state":"interrupted""#));
}

#[test]
fn a_process_on_another_node_is_known_by_its_heartbeat() {
    let sandbox = Sandbox::new();
    let child = start(&sandbox, ENDLESS);
    wait_until(|| checkpoint(&sandbox).is_some());
    let last_beat = || sandbox.path("out/.lock").metadata().unwrap().modified().unwrap();
    let first_beat = last_beat();
    wait_until(|| last_beat() != first_beat);
    end_with(child, "KILL");

    // From here on, the test plays the other node's part.
    let mut holder: serde_json::Value = serde_json::from_str(&sandbox.read("out/.lock")).unwrap();
    holder["host"] = "another-node".into();
    sandbox.write("out/.lock", holder.to_string());
    let lock_file = std::fs::File::options().write(true).open(sandbox.path("out/.lock")).unwrap();
    let while_it_beats = |arguments: &str| -> Ran {
        let mut command = sandbox.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            lock_file.set_modified(SystemTime::now()).unwrap();
            sleep(Duration::from_millis(20));
        }
        child.wait_with_output().unwrap().into()
    };
    assert!(while_it_beats("show out --json").stdout.contains(r#""state":"running""#));
    let other_sweep = "run -x 1 -y 1 -z 1 -t 1 -o out --overwrite";
    while_it_beats(other_sweep).expect(2, &["another zombie-sweep", "on another-node"]);

    lock_file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    assert!(sandbox.succeed("show out --json").stdout.contains(r#""state":"interrupted""#));
    sandbox.succeed(other_sweep);
    assert!(!sandbox.path("out/.lock").exists());
}
