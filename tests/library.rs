//! The tasks, as a program that is not the command uses them.

use std::cell::{Cell, RefCell};

use zombie_sweep::{
    Advice, Config, ErrorKind, FolderState, Message, Monitor, Progress, RunOptions, Severity,
    ShowOptions, Work,
};

fn config(keys: &[(&str, &str)]) -> Config {
    keys.iter().fold(Config::new(), |config, (key, value)| config.set(key, value).unwrap())
}

/// Cancels once it has heard three times how many games there are.
#[derive(Default)]
struct Impatient {
    heard: Cell<u32>,
    last: Cell<Option<Progress>>,
    messages: RefCell<Vec<String>>,
}

impl Monitor for Impatient {
    fn is_cancelled(&self) -> bool {
        self.heard.get() >= 3
    }

    fn progress(&self, progress: Option<Progress>) {
        if progress.is_some_and(|progress| progress.unit == "games" && progress.total.is_some()) {
            self.heard.set(self.heard.get() + 1);
            self.last.set(progress);
        }
    }

    fn message(&self, _: Severity, message: &Message) {
        self.messages.borrow_mut().push(message.to_string());
    }
}

#[test]
fn a_game_without_end_shows_progress_and_can_be_cancelled() {
    let endless = [("x", "1"), ("y", "1"), ("z", "0"), ("t", "1e9"), ("map_size", "256")];
    let config = config(&endless).set("runs", 2).unwrap().set("bite_chance", 0.000_001).unwrap();
    let (scratch, monitor) = (tempfile::tempdir().unwrap(), Impatient::default());
    let (folder, mut options, mut work) =
        (scratch.path().join("out"), RunOptions::default(), Work::new(&monitor));
    (options.output, work.threads) = (Some(folder.clone()), Some(4096));

    let error = zombie_sweep::run(&config, &options, &work).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(
        matches!(&error.message().advice[..], [Advice::Do { task: "run", folder: own, .. }] if *own == folder)
    );
    assert_eq!(
        monitor.last.get().map(|progress| (progress.done, progress.total)),
        Some((0, Some(2)))
    );
    assert!(
        work.thread_count() < 4096 && monitor.messages.borrow()[0].contains("hold each other up")
    );
    let status = zombie_sweep::show(&folder, &ShowOptions::default(), &Work::default()).unwrap();
    assert_eq!((status.state, status.points, status.points_done), (FolderState::Interrupted, 1, 0));
}

#[test]
fn a_margin_shows_the_games_that_it_is_likely_to_need() {
    // Humans win about a quarter of these games, so the margin needs about 7 × 10^9 of them.
    let config = config(&[
        ("x", "1"),
        ("y", "0"),
        ("z", "1"),
        ("t", "1"),
        ("map_size", "5"),
        ("margin", "0.00001"),
    ]);
    let monitor = Impatient::default();
    let csv = zombie_sweep::CsvTable::Summary;
    assert!(zombie_sweep::stream(&config, csv, &mut Vec::new(), &Work::new(&monitor)).is_err());
    let Progress { total, is_estimate, .. } = monitor.last.get().unwrap();
    let total = total.expect("games have been played, so there is an estimate");
    assert!(is_estimate && (4e9..9.6e9).contains(&(total as f64)), "{total}");
    let cost =
        zombie_sweep::estimate(&config, &RunOptions::default(), &Work::default()).unwrap().cost;
    assert!((5e9..9e9).contains(&(cost.unwrap().games as f64)), "{cost:?}");
}

#[test]
fn messages_name_keys_and_no_flags() {
    let overfull = config(&[("x", "400"), ("y", "1"), ("z", "1"), ("t", "1")]);
    let error = overfull.plan(&Work::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(
        error.to_string().contains(r#"`overfull = "skip"`"#) && !error.to_string().contains("--")
    );
    assert!(
        Config::new().set("huntres", 1).unwrap_err().to_string().contains("did you mean `hunters`")
    );
}
