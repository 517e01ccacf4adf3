//! Every command that the program advises must run, as it is printed, in a real shell.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs;

use crate::sandbox::{Ran, Sandbox};

/// The folder, as the commands below spell it. Its name starts like a flag, and has a space, a
/// quote, a dollar sign and an escape character.
const DIR: &str = r"./$'-d \'$x\e[31m'";
const DIR_NAME: &str = "-d '$x\x1b[31m";
const TOWN: &str = "-x 2 -y 4 -z 1,2 --map-size 4 --runs 3";

const SCENARIOS: &str = r#"
x = 2
y = 4
z = 1
t = 1
runs = 3
map = { "a, b" = "....\n.#..\n....\n...." }
[scenarios.true]
[scenarios.'a, "b"']
z = 2
"#;

/// A folder in some state: a stored one to start from, and a command to give first.
fn states() -> Vec<(Option<&'static str>, String)> {
    let made = |flags: &str| (None, format!("zombie-sweep run {flags} -o {DIR}"));
    let stored = |name| (Some(name), format!("zombie-sweep show {DIR}"));
    vec![
        made(&format!("{TOWN} -t 1")),
        made(&format!("{TOWN} -t 1 --summary-only --title=$'-a\\e \"b\"'")),
        made(&format!("{TOWN} -t 1 --sample 2")),
        made(&format!("{TOWN} -t 99 --margin 0.1 --first-seed 7")),
        made(&format!("{TOWN} -t 99 --shard 2/3")),
        made("--points rows.csv -t 1 --by-row --runs 3"),
        made("scenarios.toml"),
        stored("format-2/sample-interrupted"),
        stored("format-2/extension-interrupted"),
        stored("format-2/extension-moving"),
        stored("format-2/shard-interrupted"),
        stored("format-2/table-threshold"),
    ]
}

/// What a user might try next on any folder.
fn attempts() -> Vec<String> {
    let attempts = [
        format!("show {DIR}"),
        format!("verify {DIR}"),
        format!("merge {DIR} --no-report"),
        format!("export {DIR} --to csv -o copies"),
        format!("run {TOWN} -t 1,99 -o {DIR} --no-report"),
        format!("run {TOWN} -t 2 -o {DIR} --extend --no-report"),
    ];
    attempts.map(|arguments| format!("zombie-sweep {arguments}")).into()
}

/// Every command that an answer advises. Advice that is only flags is added to the command.
fn advised(command: &str, answer: &Ran) -> Vec<String> {
    let mut commands = Vec::new();
    for line in answer.stdout.lines().chain(answer.stderr.lines()) {
        let between = |start: &str| Some(line.split_once(start)?.1.rsplit_once('`')?.0);
        if let Some(whole) = line.strip_prefix("Command: ") {
            commands.push(whole.replace("--shard K/", "--shard 1/"));
        } else if let Some(whole) = between(", use `zombie-sweep") {
            commands.push(format!("zombie-sweep{whole}"));
        } else if let Some(flags) = between(", give `--") {
            commands.push(format!("{command} --{flags}"));
        }
    }
    commands
}

/// Gives a command, and then each command that it advises, unless that has been `seen` already.
fn check_advice(sandbox: &Sandbox, command: &str, seen: &mut BTreeSet<String>) {
    let answer = sandbox.paste(command);
    assert!(matches!(answer.code, Some(0..=2)), "{command}\n{}", answer.stderr);
    for text in [&answer.stdout, &answer.stderr] {
        assert!(!text.contains('\x1b'), "`{command}` printed an escape character:\n{text:?}");
    }
    for advice in advised(command, &answer) {
        if seen.insert(advice.clone()) {
            let followed = sandbox.duplicate().paste(&advice);
            assert_eq!(followed.code, Some(0), "{command}\nadvised {advice}\n{}", followed.stderr);
        }
    }
}

fn check_state(stored: Option<&str>, first_command: &str, deleted: Option<&str>) {
    let sandbox = Sandbox::new();
    sandbox.write("rows.csv", "x,y,z\n50,200,1\n40,200,1\n");
    sandbox.write("scenarios.toml", SCENARIOS);
    if let Some(stored) = stored {
        sandbox.copy_in(stored, DIR_NAME);
    }
    let mut seen = BTreeSet::new();
    check_advice(&sandbox, first_command, &mut seen);
    if let Some(name) = deleted {
        fs::remove_file(sandbox.path(DIR_NAME).join(name)).unwrap();
        seen.clear();
    }
    for attempt in attempts() {
        check_advice(&sandbox.duplicate(), &attempt, &mut seen);
    }
    assert!(seen.len() >= 2, "too little advice was found after `{first_command}`: {seen:?}");
}

#[test]
fn whatever_is_advised_about_a_folder_in_any_state_runs() {
    for (stored, first_command) in states() {
        check_state(stored, &first_command, None);
    }
}

#[test]
fn whatever_is_advised_about_a_deleted_file_runs() {
    let scenarios = format!("zombie-sweep run scenarios.toml -o {DIR}");
    check_state(None, &scenarios, Some("maps/a, b.txt"));
    let show = format!("zombie-sweep show {DIR}");
    check_state(Some("format-2/small"), &show, Some("runs.csv"));
    check_state(Some("format-2/table-threshold"), &show, Some("probes.csv"));
}

#[test]
fn advice_on_longer_games_stays_within_the_limit_on_turn_limits_and_spares_other_folders() {
    let sandbox = Sandbox::new();
    sandbox.write("out-longer/notes.txt", "mine");
    let slow = "-x 1 -y 1 -z 0 --bite-chance 0.000001 --runs 1 --summary-only --no-report";
    let command = format!("zombie-sweep run {slow} -t 0-20000 -o out");
    let mut seen = BTreeSet::new();
    check_advice(&sandbox, &command, &mut seen);
    assert_eq!(seen, ["zombie-sweep run out --turns 200000 -o out-longer-2".to_owned()].into());
}

#[test]
fn the_command_in_a_report_makes_the_same_files_from_inside_its_folder() {
    let plans = [
        "scenarios.toml",
        "--map 'a, b.txt' --map '' -x 2 -y 4 -z 1 -t 9 --first-seed 5 --runs 3 --title true",
        "--points rows.csv -t 1 --by-row --runs 3",
    ];
    for plan in plans {
        let sandbox = Sandbox::new();
        sandbox.write("rows.csv", "x,y,z\n5,20,1\n4,20,1\n");
        sandbox.write("scenarios.toml", SCENARIOS);
        sandbox.write("a, b.txt", "....\n.#..\n....\n....\n");
        sandbox.paste(&format!("zombie-sweep run {plan} -o out")).expect(0, &[]);

        let page = sandbox.read("out/report.html");
        let (_, commands) = page.split_once(r#"id="commands""#).unwrap();
        let (_, first) = commands.split_once("<code>").unwrap();
        let (escaped, _) = first.split_once("</code>").unwrap();
        let command = escaped.replace("&#x27;", "'").replace("&#x2f;", "/");
        sandbox.paste(&format!("cd out; {command}")).expect(0, &[]);
        let again = if command.contains("-o again") { "out/again" } else { "out/results/sweep" };
        sandbox.assert_same_results(again, "out");
    }
}
