//! Output of release 0.1.0. The files of `data/pins` are never made again.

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
