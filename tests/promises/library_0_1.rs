//! A program written against release 0.1.0, which uses each of its public items. Never edit it.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::ops::ControlFlow;

use zombie_sweep::{
    Cell, Counter, Distribution, Event, Game, Interval, Kind, Map, Outcome, Plan, PlanBuilder,
    PlanError, Point, Row, Rules, Run, Setup, SetupError, Summary, UnknownRules,
};

fn is_plain<T: Copy + std::fmt::Debug + Eq + Ord + std::hash::Hash + Send + Sync>() {}
fn is_shared<T: Clone + std::fmt::Debug + Send + Sync>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

#[test]
fn the_types_keep_their_traits() {
    is_plain::<(Kind, Outcome, Counter, Rules, Setup, Point)>();
    is_shared::<(Game, Map, Event, Run, Plan, PlanBuilder, Summary, Row, Distribution, Interval)>();
    is_error::<SetupError>();
    is_error::<PlanError>();
    is_error::<UnknownRules>();
    assert_eq!(HashSet::from([Cell { x: 1, y: 2 }, Cell { x: 1, y: 2 }]).len(), 1);
    assert_eq!(Distribution::default().sd, None);
}

#[test]
fn the_lists_keep_their_names_and_order() {
    let rules: Vec<_> = Rules::ALL.iter().map(|rules| rules.name()).collect();
    assert_eq!(rules[..4], ["statement", "one-try", "pursuit", "original"]);
    let named = [Rules::Statement, Rules::OneTry, Rules::Pursuit, Rules::Original];
    assert_eq!(named.map(|rules| rules as u32), [0, 1, 2, 3]);
    assert_eq!((Rules::default(), Rules::OneTry.to_string()), (named[0], "one-try".to_owned()));
    assert_eq!("One_Try".parse(), Ok(Rules::OneTry));
    assert!("chess".parse::<Rules>().unwrap_err().to_string().contains("chess"));

    let letters = Kind::ALL.map(|kind| match kind {
        Kind::Zombie | Kind::Victim | Kind::Hunter => kind.letter(),
    });
    assert_eq!(letters, ['Z', 'V', 'H']);
    let outcomes = Outcome::ALL.map(|outcome| match outcome {
        Outcome::HumansWin | Outcome::ZombiesWin | Outcome::Undecided => outcome.name(),
    });
    assert_eq!(outcomes, ["humans_win", "zombies_win", "undecided"]);
    assert_eq!(Outcome::Undecided.to_string(), "undecided");

    let counters = [
        (Counter::SingleKills, "single_kills"),
        (Counter::DoubleKills, "double_kills"),
        (Counter::ZombiesKilled, "zombies_killed"),
        (Counter::VictimsBitten, "victims_bitten"),
        (Counter::HuntersBitten, "hunters_bitten"),
        (Counter::ZombiesLeft, "zombies_left"),
        (Counter::VictimsLeft, "victims_left"),
        (Counter::HuntersLeft, "hunters_left"),
        (Counter::TurnsPlayed, "turns_played"),
    ];
    assert_eq!(Vec::from_iter(Counter::ALL.iter().map(|&c| (c, c.name()))), counters);
    assert_eq!(Counter::TurnsPlayed.to_string(), "turns_played");
}

#[test]
fn setups_and_points_keep_their_json() {
    let setup = Setup::new(Rules::OneTry, 9, 1, 2, 3).unwrap();
    let point: Point = Game::new(setup, 1).play_until(4).point();
    let json = r#"{"rules":"one-try","map_size":9,"zombies":1,"victims":2,"hunters":3}"#;
    assert_eq!(serde_json::to_string(&setup).unwrap(), json);
    assert_eq!(serde_json::from_str::<Setup>(json).unwrap(), setup);
    assert_eq!(serde_json::from_str::<Setup>(&json.replace('}', r#","a":1}"#)).unwrap(), setup);
    assert!(serde_json::from_str::<Setup>(&json.replace('9', "2")).is_err());
    assert!(serde_json::from_str::<Setup>(&json.replace(r#""map_size":9,"#, "")).is_err());
    let json = format!(r#"{{"setup":{json},"turns":4}}"#);
    assert_eq!(serde_json::to_string(&point).unwrap(), json);
    assert_eq!(serde_json::from_str::<Point>(&json).unwrap(), point);
    assert_eq!(serde_json::to_string(&Rules::OneTry).unwrap(), r#""one-try""#);

    assert_eq!((point.setup(), point.turns()), (setup, 4));
    assert_eq!((setup.rules(), setup.map_size()), (Rules::OneTry, 9));
    assert_eq!(Kind::ALL.map(|kind| setup.population(kind)), [1, 2, 3]);
    assert_eq!(point.to_string(), format!("{setup}, turns 4"));
    assert_eq!(Setup::new(Rules::Statement, 1, 0, 0, 0), Err(SetupError::MapSize(1)));
    assert_eq!(
        Setup::new(Rules::Statement, 2, 1, 2, u32::MAX),
        Err(SetupError::Overfull { map_size: 2, zombies: 1, victims: 2, hunters: u32::MAX })
    );
}

#[test]
fn a_game_can_be_watched() {
    let mut game = Game::new(Setup::new(Rules::Statement, 3, 3, 1, 1).unwrap(), 42);
    let map: Map = game.map().clone();
    assert_eq!((map.size(), map.to_string()), (3, "Z.H\n..V\n.ZZ\n".to_owned()));
    assert_eq!(map.get(Cell { x: 2, y: 1 }), Some(Kind::Victim));
    assert_eq!(map.people().nth(1), Some((Cell { x: 2, y: 0 }, Kind::Hunter)));
    assert!(game.step() && *game.map() != map);
    let [kill, bite] = [Event::Kill, Event::Bite];
    let events = [kill(Cell { x: 1, y: 1 }), kill(Cell { x: 1, y: 0 }), bite(Cell { x: 2, y: 2 })];
    assert_eq!(game.events(), events);
    assert_eq!((game.outcome(), game.get(Counter::DoubleKills)), (Outcome::Undecided, 1));
    let run: Run = game.play_until(1);
    assert_eq!((run.seed(), run.outcome()), (42, Outcome::Undecided));
    assert_eq!(run.get(Counter::VictimsBitten), 1);
}

fn town() -> PlanBuilder {
    let town = Plan::builder().rules([Rules::Statement]).map_size([20]).turns([100]);
    town.zombies([20]).victims([300]).hunters([20, 30, 90]).skip_overfull()
}

#[test]
fn a_plan_can_be_swept() {
    let plan: Plan = town().seeds(1..=20).population([340, 410]).build().unwrap();
    assert_eq!((plan.point_count(), plan.points().count()), (1, 1));
    let mut bitten = Vec::new();
    let flow: ControlFlow<Summary> = plan.run(|row| match row {
        Row::Run(run) => {
            bitten.push(run.get(Counter::VictimsBitten));
            ControlFlow::Continue(())
        }
        Row::Summary(summary) => ControlFlow::Break(summary.clone()),
        _ => ControlFlow::Continue(()),
    });
    let summary = flow.break_value().unwrap();
    assert_eq!(plan.summaries(), std::slice::from_ref(&summary));
    assert_eq!((Some(summary.point()), summary.runs()), (plan.points().next(), 20));
    let share = summary.share(Outcome::Undecided);
    assert_eq!(share, summary.count(Outcome::Undecided) as f64 / 20.0);
    let Interval { low, high } = summary.interval(Outcome::Undecided);
    assert!(low < share && share < high);
    let Distribution { mean, sd, interval, min, p05, median, p95, max, .. } =
        summary.get(Counter::VictimsBitten);
    assert_eq!(mean, f64::from(bitten.iter().sum::<u32>()) / 20.0);
    assert_eq!((Some(&min), Some(&max)), (bitten.iter().min(), bitten.iter().max()));
    assert!(p05 <= median && median <= p95 && sd > Some(0.0) && interval.unwrap().low < mean);

    let precise = town().margin(0.2).runs(500).build().unwrap().summaries();
    assert_eq!(Vec::from_iter(precise.iter().map(Summary::runs)), [100, 100]);
    let sample = town().zombies(0..50).hunters([1]).sample(5, 1).build().unwrap();
    assert_eq!(BTreeSet::from_iter(sample.points()).len(), 5);
    assert!(PlanBuilder::default().build().unwrap_err().to_string().contains("zombies"));
}
