//! A search keeps its finished answers through real signals.
#![cfg(unix)]

use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use zombie_sweep::{LoadOptions, Work, load_search};

use crate::sandbox::{Ran, Sandbox};

const JOURNAL: &str = "out/unfinished/answers.jsonl.part";

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Sends a signal once a condition holds, or once the command has ended by itself.
fn end_when(mut child: Child, signal: &str, condition: impl Fn() -> bool) -> Ran {
    for _ in 0..120_000 {
        if child.try_wait().unwrap().is_some() {
            return child.wait_with_output().unwrap().into();
        }
        if condition() {
            break;
        }
        sleep(Duration::from_millis(1));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    child.wait_with_output().unwrap().into()
}

fn journal_bytes(sandbox: &Sandbox) -> u64 {
    sandbox.path(JOURNAL).metadata().map_or(0, |file| file.len())
}

fn finished_answers(sandbox: &Sandbox) -> usize {
    let mut options = LoadOptions::default();
    options.partial = true;
    load_search(&sandbox.path("out"), &options, &Work::default()).map_or(0, |it| it.rows().count())
}

#[test]
fn a_search_goes_on_to_the_same_bytes_after_ctrl_c_and_a_kill() {
    let sandbox = Sandbox::new();
    let towns: String =
        (1..=40).map(|index| format!("{},{}\n", 1 + index % 4, 2 + index / 4)).collect();
    sandbox.write("towns.csv", format!("x,y\n{towns}"));
    let search = "threshold --points towns.csv -t 30 --map-size 5 --vary z --goal victims_saved \
                  --target 0.3,0.6666666666666666 --max-runs 1500";
    sandbox.succeed(&format!("{search} -o whole"));

    // The reference engine gives the same games, slowly enough for the signals to come in time.
    let slowly = format!("{search} -o out -j 1 --engine reference");
    let told = end_when(start(&sandbox, &slowly), "INT", || journal_bytes(&sandbox) > 0);
    let told = told.expect(130, &["of 80 answers kept in out"]);
    let (kept, saved_bytes) = (finished_answers(&sandbox), journal_bytes(&sandbox));
    assert!(kept > 0 && told.stderr.contains(&format!("with {kept} of")), "{}", told.stderr);
    sandbox
        .refuse(&format!("{search} --within 1 -o out"), &["unfinished work of a different search"]);

    let killed =
        end_when(start(&sandbox, &slowly), "KILL", || journal_bytes(&sandbox) > saved_bytes);
    assert_eq!(killed.code, None);
    assert!(finished_answers(&sandbox) >= kept);
    std::fs::remove_file(sandbox.path("towns.csv")).unwrap();
    sandbox.follow(&told, "go on", "").expect(0, &["going on with"]);

    let [mut found, mut expected] = ["out", "whole"].map(|folder| sandbox.contents(folder));
    for files in [&mut found, &mut expected] {
        // It says how long the search took.
        files.remove(std::path::Path::new("manifest.json")).unwrap();
    }
    assert!(found == expected);
    sandbox.succeed("verify out");
}

#[test]
fn an_answer_is_saved_while_the_next_takes_for_ever() {
    let sandbox = Sandbox::new();
    let search = "threshold -x 1 -y 1 -z 0-1 -t 1,1000000000 --map-size 256 --kill-chance 0 --bite-chance 0.000001 \
                  --vary z --target 0.5 -j 1 -o out";
    end_when(start(&sandbox, search), "KILL", || finished_answers(&sandbox) > 0);
    assert_eq!(finished_answers(&sandbox), 1);
    assert!(sandbox.succeed("show out").stdout.contains("never"));
    sandbox.run("report out").expect(1, &["unfinished"]);
    sandbox.succeed("report out --partial");
    assert!(sandbox.read("out/report.html").contains("Partial: these are 1 of"));
}
