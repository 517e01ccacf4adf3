//! Output of releases. The files of `data/pins` and `data/pins-*` are never made again.

use crate::sandbox::Sandbox;

fn with_pins() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("pins", "pins");
    sandbox
}

#[test]
fn samples_margins_and_maps_of_every_kind_give_the_released_bytes() {
    let sandbox = with_pins();
    let commands = sandbox.read("pins/commands.tsv");
    assert_eq!(commands.lines().count(), 8);
    for (file, command) in commands.lines().map(|line| line.split_once('\t').unwrap()) {
        for engine in ["auto", "portable", "reference"] {
            let printed = sandbox.succeed(&format!("{command} --engine {engine}")).stdout;
            assert!(printed == sandbox.read(&format!("pins/{file}")), "{file} on {engine}");
        }
    }
}

#[test]
fn shards_that_take_whole_points_take_the_released_ones() {
    let sandbox = with_pins();
    for k in 1..=3 {
        sandbox.succeed(&format!("run -x 1-14 -y 1-14 -z 1 -t 2 --runs 1 --shard {k}/3 -o out"));
        assert_eq!(
            sandbox.read(&format!("out/shard-{k}-of-3/shard-runs.csv")),
            sandbox.read(&format!("pins/whole-points-shard-{k}-of-3.csv"))
        );
    }
}

/// Runs each command of a release's `commands.tsv`, and expects the file that is named beside it.
fn check_pins_of(release: &str, expected_count: usize) {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("pins-{release}"), "pins");
    sandbox.copy_in("format-2/grid", "grid");
    let commands = sandbox.read("pins/commands.tsv");
    assert_eq!(commands.lines().count(), expected_count);
    for (file, command) in commands.lines().map(|line| line.split_once('\t').unwrap()) {
        let engines: &[&str] = match command.starts_with("run") {
            true => &["--engine auto", "--engine portable", "--engine reference"],
            false => &[""],
        };
        for engine in engines {
            let printed = sandbox.succeed(&format!("{command} {engine}")).stdout;
            assert!(printed == sandbox.read(&format!("pins/{file}")), "{file} {engine}");
        }
    }
}

#[test]
fn assumptions_densities_searches_and_comparisons_give_the_bytes_of_release_0_2() {
    check_pins_of("0.2", 9);
}

#[test]
fn readings_maps_and_scenarios_give_the_bytes_of_release_0_3() {
    check_pins_of("0.3", 6);
}
