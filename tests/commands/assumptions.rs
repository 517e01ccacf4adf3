//! Assumptions, densities and peaks, wherever the first six parameters work.

use std::collections::BTreeSet;

use crate::sandbox::{Sandbox, rows};

const TOWN: &str = "run -x 6 -y 30 -z 4 -t 40 --map-size 8 --runs 5";

fn runs(sandbox: &Sandbox, command: &str) -> String {
    sandbox.succeed(&format!("{command} --stdout runs")).stdout
}

fn format_of(sandbox: &Sandbox, folder: &str) -> serde_json::Value {
    let manifest = sandbox.read(&format!("{folder}/manifest.json"));
    serde_json::from_str::<serde_json::Value>(&manifest).unwrap()["format_version"].clone()
}

#[test]
fn a_named_assumption_has_a_column_and_its_default_changes_no_game() {
    let sandbox = Sandbox::new();
    let defaults = "--bite-chance 100% --kill-chance 1 --kill-limit 2 --outbreak scattered --obstacles 0 --edges walls --generator xoshiro256";
    let named = runs(&sandbox, &format!("{TOWN} {defaults}"));
    let header = ",generator,edges,obstacles,outbreak,kill_limit,kill_chance,bite_chance,zombies";
    let without =
        named.replace(header, ",zombies").replace(",xoshiro256,walls,0,scattered,2,1.0,1.0", "");
    assert!(named.starts_with(&format!("rules,map_size{header},")));
    assert_eq!(without, runs(&sandbox, TOWN));

    for (flags, format) in [("", 1), ("--edges walls", 2), ("--peak", 2), ("--obstacles 0%", 2)] {
        sandbox.succeed(&format!("{TOWN} {flags} -o out --overwrite --no-report"));
        assert_eq!(format_of(&sandbox, "out"), format, "{flags}");
    }
}

#[test]
fn rows_sort_by_their_columns_and_names_in_their_own_order() {
    let flags =
        "--bite-chance 0.2-0.3:0.05 --edges torus,walls --generator pcg64,xoshiro256 --runs 1";
    let printed = runs(&Sandbox::new(), &format!("run -x 1 -y 1 -z 1,2 -t 0 {flags}"));
    let mut expected = Vec::new();
    for town in ["xoshiro256,walls", "xoshiro256,wrap", "pcg64,walls", "pcg64,wrap"] {
        for chance in ["0.2", "0.25", "0.3"] {
            expected.extend([1, 2].map(|z| format!("statement,20,{town},{chance},1,1,{z},0,1,")));
        }
    }
    assert_eq!(printed.lines().count(), 1 + expected.len());
    printed
        .lines()
        .skip(1)
        .zip(expected)
        .for_each(|(line, start)| assert!(line.starts_with(&start), "{line}"));
}

#[test]
fn densities_give_the_rows_of_their_counts_with_halves_rounded_up() {
    let sandbox = Sandbox::new();
    let both = runs(
        &sandbox,
        "run -x 5% -y 50% -z 2.5%,2.6% --obstacles 1% --map-size 10,30 -t 9 --runs 2",
    );
    let small = runs(&sandbox, "run -x 5 -y 50 -z 3 --obstacles 1 --map-size 10 -t 9 --runs 2");
    let large = runs(&sandbox, "run -x 45 -y 450 -z 23 --obstacles 9 --map-size 30 -t 9 --runs 2");
    assert_eq!(both, small + large.split_once('\n').unwrap().1);

    sandbox.succeed("run -x 5% -y 50% -z 2%,4% --map-size 10,20 -t 9 --runs 2 -o out");
    let sources =
        rows(&sandbox.read("out/effects.csv")).into_iter().map(|row| row["source"].clone());
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(sources)),
        ["chance", "hunters", "interactions", "map_size"]
    );
    let sample =
        rows(&runs(&sandbox, "run -x 10% -y 1 -z 1 --map-size 10-50:10 -t 0 --sample 5 --runs 1"));
    assert_eq!(
        sample.iter().map(|row| &row["zombies"]).collect::<Vec<_>>(),
        ["10", "40", "90", "160", "250"]
    );
}

#[test]
fn the_peak_is_that_of_the_time_course() {
    let sandbox = Sandbox::new();
    let course = rows(&runs(&sandbox, &format!("{} --peak", TOWN.replace("40", "0-40"))));
    for game in course.chunks(41) {
        let zombies =
            game.iter().map(|row| row["zombies_left"].parse::<u32>().unwrap()).collect::<Vec<_>>();
        for (turn, row) in game.iter().enumerate() {
            let peak = zombies[..=turn].iter().max().unwrap();
            let first = zombies.iter().position(|count| count == peak).unwrap();
            assert_eq!(
                [&row["peak_zombies"], &row["peak_turn"]],
                [&peak.to_string(), &first.to_string()]
            );
        }
    }
    let summary = sandbox.succeed(&format!("{TOWN} --peak --stdout summary")).stdout;
    let header = summary.lines().next().unwrap();
    assert!(
        header.contains("turns_played_max,peak_zombies_mean") && header.ends_with("peak_turn_max")
    );
}

#[test]
fn they_work_with_shards_margins_samples_and_verifying() {
    let new = "--peak --kill-limit 4 --kill-chance 0.5,0.75 --obstacles 5% --outbreak center --generator pcg64";
    for flags in ["", "--summary-only", "--margin 0.2", "--sample 2"] {
        let (sandbox, plan) = (Sandbox::new(), format!("{TOWN} {new} {flags} --no-report"));
        sandbox.succeed(&format!("{plan} -o expected"));
        sandbox.succeed(&format!("{plan} -o out --shard 1/2"));
        for command in ["run out --shard 2/2", "merge out", "verify out --all"] {
            sandbox.succeed(command);
        }
        sandbox.assert_same_results("out", "expected");
    }
}

#[test]
fn a_folder_of_the_first_release_is_extended_by_an_assumption_or_by_peaks() {
    let stored = "run -x 20 -y 300 -z 20,24 -t 100,10000 --runs 30";
    for (flags, reuse) in
        [("--kill-limit 2,3", "120 games (60 of them already stored)"), ("--peak", "60 games in")]
    {
        let sandbox = Sandbox::new();
        sandbox.copy_in("format-1/finished", "out");
        sandbox.run(&format!("run out {flags} --extend")).expect(0, &[reuse]);
        sandbox.succeed(&format!("{stored} {flags} -o expected"));
        sandbox.assert_same_results("out", "expected");
        sandbox.refuse(&format!("{stored} -o out --extend"), &["cannot be extended"]);
    }
}

#[test]
fn any_number_can_be_searched() {
    let sandbox = Sandbox::new();
    let search = "threshold -x 12 -y 30 -z 1 -t 2000 --map-size 8 --target 0.5 --max-runs 4000";
    sandbox.succeed(&format!("{search} --vary bite_chance -o out"));
    let found = &rows(&sandbox.read("out/thresholds.csv"))[0];
    let [low, best, high] =
        ["low", "threshold", "high"].map(|it| found[it].parse::<f64>().unwrap());
    assert!(
        found["bite_chance"].is_empty() && 0.0 < low && low <= best && best <= high && high < 1.0
    );
    for probe in rows(&sandbox.read("out/probes.csv")) {
        let [chance, share] =
            ["bite_chance", "humans_win_share"].map(|it| probe[it].parse::<f64>().unwrap());
        assert!(probe["bite_chance"].len() <= "0.01".len());
        assert!(
            (low..=high + 0.01).contains(&chance) || (share > 0.5) == (chance < low),
            "{probe:?}"
        );
    }
    for command in ["verify out", "report out", "show out", "export out --to xlsx -o a.xlsx"] {
        sandbox.succeed(command);
    }

    let by_density = "threshold -x 5% -y 20% -z 0%-20%:10% --map-size 10,20 -t 500 --vary z --target 0.9 --stdout";
    let found = rows(&sandbox.succeed(by_density).stdout);
    assert!(
        ["10", "20"].contains(&&*found[0]["threshold"])
            && ["40", "80"].contains(&&*found[1]["threshold"])
    );
    for (vary, most) in [("kill_limit", 8), ("obstacles", 21)] {
        sandbox.succeed(&format!("{search} --vary {vary} -o {vary}"));
        assert_eq!(
            rows(&sandbox.read(&format!("{vary}/probes.csv"))).last().unwrap()[vary],
            most.to_string()
        );
    }
}

#[test]
fn bad_values_are_refused_with_their_cure() {
    let sandbox = Sandbox::new();
    let cases: [(&str, &[&str]); 6] = [
        ("--bite-chance 1.5", &["1.5", "help:"]),
        ("--bite-chance 0.1234567", &["decimals"]),
        ("--kill-limit 9", &["use 1 to 8"]),
        ("--obstacles 398", &["need 401 cells", "--overfull skip"]),
        ("--obstacles 101%", &["100%"]),
        ("--edges walls,wrap --map-size 2,9 --overfull skip", &["side of 3 or more"]),
    ];
    for (flags, phrases) in cases {
        sandbox.refuse(&format!("run -x 1 -y 1 -z 1 -t 1 {flags}"), phrases);
    }
    sandbox.refuse("play 1 1 1 1 --edges wrap --map-size 2", &["side of 3 or more"]);
    sandbox.refuse("play 1 1 1 1 --obstacles 398", &["--map-size 21"]);
}

#[test]
fn a_density_that_rounds_to_nobody_is_told() {
    let run = |keys| Sandbox::new().succeed(&format!("run {keys} -y 2 -z 1 -t 9 --runs 2")).stderr;
    assert!(run("-x 0%,0.1%,5%").contains("0.1% of a 20×20 map rounds to no zombies"));
    assert!(!run("-x 0%,0.125%").contains("rounds to no"));
}
