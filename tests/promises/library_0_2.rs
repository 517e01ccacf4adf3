//! A program written against release 0.2.0, which uses each item that it added. Never edit it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use zombie_sweep::{
    Advice, BenchOptions, Cell, Collected, ColumnValues, CompareOptions, Comparison, Config, Cost,
    Counter, CsvTable, Dataset, Engine, Error, ErrorKind, Estimate, Existing, ExportFormat,
    ExportOptions, Findings, Finished, FolderKind, FolderState, FolderStatus, Game, GameChoice,
    Goal, LoadOptions, Measurement, MergeOptions, Message, Monitor, Parameter, Plan, Progress,
    Provenance, ReportOptions, Rules, RunOptions, Setting, Setup, SetupError, Severity, Shard,
    ShardChoice, ShowOptions, Spelling, Table, Threshold, ThresholdOptions, Thresholds, Value,
    Verified, VerifyOptions, Work,
};

fn is_plain<T: Copy + std::fmt::Debug + PartialEq + Send + Sync>() {}
fn is_shared<T: Clone + std::fmt::Debug + Send + Sync>() {}
fn is_sent<T: Send + Sync>() {}
fn is_cloned<T: Clone>() {}
fn is_error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}

#[test]
fn the_types_keep_their_traits() {
    is_plain::<(Engine, ErrorKind, Existing, Severity, Parameter, Value, Goal, Shard, Progress)>();
    is_plain::<(Cost, Estimate, CsvTable, ExportFormat, FolderKind, FolderState, GameChoice)>();
    is_plain::<(ShardChoice, Threshold)>();
    is_shared::<(Advice, Message, Table, ColumnValues, Config, FolderStatus, Thresholds)>();
    is_shared::<(BenchOptions, CompareOptions, ExportOptions, LoadOptions, MergeOptions)>();
    is_shared::<(ReportOptions, RunOptions, ShowOptions, ThresholdOptions, VerifyOptions)>();
    is_shared::<(Measurement, Provenance, Verified)>();
    is_sent::<(Collected, Comparison, Dataset, Findings, Finished)>();
    is_cloned::<(Dataset, Finished, Work)>();
    is_error::<Error>();
}

#[test]
fn the_lists_keep_their_names() {
    let engines: Vec<_> = Engine::ALL.iter().map(|engine| engine.name()).collect();
    assert_eq!(engines[..3], ["auto", "portable", "reference"]);
    let goals: Vec<_> = Goal::ALL.iter().map(|goal| goal.name()).collect();
    assert_eq!(goals[..3], ["humans_win", "zombies_win", "victims_saved"]);
    let tables: Vec<_> = CsvTable::ALL.iter().map(|table| table.name()).collect();
    assert_eq!(tables[..3], ["runs", "summary", "by-row"]);
    assert_eq!(Counter::WITH_PEAK[9..11], [Counter::PeakZombies, Counter::PeakTurn]);

    let parameters = [
        (Parameter::Rules, "rules"),
        (Parameter::MapSize, "map_size"),
        (Parameter::Generator, "generator"),
        (Parameter::Edges, "edges"),
        (Parameter::Obstacles, "obstacles"),
        (Parameter::Outbreak, "outbreak"),
        (Parameter::KillLimit, "kill_limit"),
        (Parameter::KillChance, "kill_chance"),
        (Parameter::BiteChance, "bite_chance"),
        (Parameter::Zombies, "zombies"),
        (Parameter::Victims, "victims"),
        (Parameter::Hunters, "hunters"),
        (Parameter::Turns, "turns"),
    ];
    assert!(parameters.is_sorted());
    for (parameter, name) in parameters {
        assert_eq!((parameter.name(), parameter.to_string().as_str()), (name, name));
        assert!(Parameter::ALL.contains(&parameter) && !parameter.help().is_empty());
        assert!(Config::keys().any(|(key, _help)| key == name));
    }
    assert_eq!(Parameter::Edges.choices(), ["walls", "wrap"]);
    assert_eq!(Config::key_named("z"), Some("hunters"));
}

#[test]
fn a_setup_takes_assumptions() {
    let town = Setup::new(Rules::Statement, 4, 2, 5, 1).unwrap();
    let town = town.with(Parameter::Edges, "wrap").unwrap().with(Parameter::Obstacles, 3).unwrap();
    let town = town.with(Parameter::BiteChance, 0.25).unwrap();
    let described = |value: Value| match value {
        Value::Name(name) => name.to_owned(),
        Value::Whole(whole) => whole.to_string(),
        Value::Real(real) => real.to_string(),
        Value::Undefined => String::new(),
    };
    let asked = [Parameter::Edges, Parameter::Obstacles, Parameter::BiteChance, Parameter::Turns];
    assert_eq!(asked.map(|it| described(town.value(it))), ["wrap", "3", "0.25", ""]);
    let json = r#"{"rules":"statement","map_size":4,"edges":"wrap","obstacles":3,"bite_chance":0.25,"zombies":2,"victims":5,"hunters":1}"#;
    assert_eq!(serde_json::to_string(&town).unwrap(), json);
    assert_eq!(serde_json::from_str::<Setup>(json).unwrap(), town);

    let crowded = SetupError::TooManyObstacles { map_size: 4, people: 8, obstacles: 9 };
    assert_eq!(town.with(Parameter::Obstacles, 9), Err(crowded));
    assert_eq!(town.with(Parameter::MapSize, 2), Err(SetupError::NarrowTorus));
    assert_eq!(town.with(Parameter::KillLimit, 9), Err(SetupError::Value(Parameter::KillLimit)));
    assert_eq!(town.with(Parameter::Turns, 9), Err(SetupError::Turns));

    let game = Game::new(town, 1);
    let cells = (0..16).map(|index| Cell { x: index % 4, y: index / 4 });
    assert_eq!(cells.filter(|&cell| game.map().is_obstacle(cell)).count(), 3);
    let plan = Plan::builder().zombies([1]).victims([1]).hunters([1]).turns([7]);
    let plan = plan.values(Parameter::KillChance, [0.5, 1.0]).build().unwrap();
    assert_eq!(plan.points().next().unwrap().value(Parameter::KillChance), Value::Real(0.5));
}

fn town() -> Config {
    let keys = [("x", "4"), ("y", "12"), ("z", "1-4"), ("t", "300"), ("map_size", "6")];
    let config = keys.iter().fold(Config::new(), |it, (key, value)| it.set(key, value).unwrap());
    config.set("edges", "wrap").unwrap().set("runs", 12).unwrap()
}

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-2").join(name)
}

fn column(table: Table, name: &str) -> ColumnValues {
    table.into_columns().find(|(own, _)| own == name).unwrap().1
}

#[test]
fn a_folder_is_played_in_shards_merged_shown_verified_and_exported() {
    let (scratch, work) = (tempfile::tempdir().unwrap(), Work::default());
    let folder = scratch.path().join("town");
    let mut options = RunOptions::default();
    options.output = Some(folder.clone());
    options.existing = Existing::Keep;
    options.no_report = true;

    let Estimate { points, runs_a_point, games, has_margin, overfull, off_population, .. } =
        zombie_sweep::estimate(&town(), &options, &work).unwrap();
    assert_eq!((points, runs_a_point, games), (4, 12, 48));
    assert_eq!((has_margin, overfull, off_population), (false, 0, 0));
    let first = Shard::new(1, 2).unwrap();
    assert_eq!((first.number(), first.count(), first.to_string().as_str()), (1, 2, "1/2"));
    for shard in [ShardChoice::Shard(first), "2/2".parse().unwrap()] {
        options.shard = Some(shard);
        let finished = zombie_sweep::run(&town(), &options, &work).unwrap();
        assert!(finished.overview().unwrap().is_none());
        assert!(finished.dataset(&work).unwrap().is_none());
    }
    let Estimate { shard, threads, cost, .. } =
        zombie_sweep::estimate(&town(), &options, &work).unwrap();
    assert_eq!((shard, threads), (Shard::new(2, 2).zip(Some(24)), work.thread_count()));
    assert!(matches!(cost, Some(Cost { games: 24, seconds: 0.0.., bytes: 1.., .. })));
    let status = zombie_sweep::show(&folder, &ShowOptions::default(), &work).unwrap();
    assert_eq!((status.state, status.kind), (FolderState::Shards, FolderKind::Shards(2)));
    assert!(matches!(status.next, Some(Advice::Do { task: "merge", .. })));

    let mut merging = MergeOptions::default();
    (merging.overwrite, merging.no_report) = (false, true);
    let finished = zombie_sweep::merge(&folder, &merging, &work).unwrap();
    assert!(finished.overview().unwrap().is_some() && finished.dataset(&work).unwrap().is_some());
    let Finished { files, was_complete, games, reused, seconds, threads, warnings, .. } = &finished;
    assert_eq!(files, &["effects.csv", "runs.csv", "summary.csv"]);
    assert_eq!((&finished.folder, *was_complete, *games, *reused), (&folder, false, 48, 48));
    assert!(*seconds > 0.0 && *threads > 0 && warnings.is_empty());

    let mut showing = ShowOptions::default();
    showing.filters = vec![("z".to_owned(), "2".to_owned())];
    (showing.columns, showing.all) = (vec!["runs".to_owned()], true);
    let status = zombie_sweep::show(&folder, &showing, &work).unwrap();
    let FolderStatus { state, kind, title, points, points_done, games_done, .. } = status;
    assert_eq!((state.name(), kind, title), ("complete", FolderKind::Sweep, None));
    assert_eq!((points, points_done, games_done), (4, 4, 48));
    assert!(status.command.starts_with("zombie-sweep run") && status.warnings.is_empty());
    assert!(status.table.unwrap().contains("12"));

    let mut verifying = VerifyOptions::default();
    verifying.all = true;
    let Verified { files, replayed_file, replayed, rows, .. } =
        zombie_sweep::verify(&folder, &verifying, &work).unwrap();
    assert_eq!((files.len(), replayed_file, replayed, rows), (3, "runs.csv", 48, 48));
    assert_eq!(Verified::TOLERANCE, 2e-9);

    let mut reporting = ReportOptions::default();
    reporting.partial = false;
    assert!(zombie_sweep::report(&folder, &reporting, &work).unwrap().is_file());
    let french = ExportFormat::Csv { delimiter: ';', decimal: ',' };
    for (format, name) in [(ExportFormat::Workbook, "town.xlsx"), (french, "copies")] {
        let mut exporting = ExportOptions::new(format, scratch.path().join(name));
        (exporting.overwrite, exporting.partial) = (true, false);
        let parts: Vec<String> = zombie_sweep::export(&folder, &exporting, &work).unwrap();
        assert!(parts.len() >= 3 && exporting.output.exists() && exporting.format == format);
    }
}

#[test]
fn results_are_streamed_collected_loaded_and_compared() {
    let (folder, work) = (stored("large"), Work::default());
    let mut streamed = Vec::new();
    zombie_sweep::stream(&town(), CsvTable::Runs, &mut streamed, &work).unwrap();
    assert!(streamed == std::fs::read(folder.join("runs.csv")).unwrap());
    assert!(Config::open(&folder).is_from_folder());
    assert_eq!(Config::open(&folder).plan(&work).unwrap().point_count(), 4);

    let Collected { dataset: collected, runs, .. } = zombie_sweep::collect(&town(), &work).unwrap();
    let mut loading = LoadOptions::default();
    loading.partial = true;
    let loaded: Dataset = zombie_sweep::load(&folder, &loading, &work).unwrap();
    assert_eq!(loaded.plan().point_count(), 4);
    let outcomes = column(loaded.read_runs(&work).unwrap(), "outcome");
    assert_eq!(outcomes, column(runs.unwrap(), "outcome"));
    let ColumnValues::Names(names, indices) = outcomes else { panic!("outcomes are names") };
    let (names, indices): (Vec<&'static str>, Vec<u8>) = (names, indices);
    assert_eq!((names.len(), indices.len()), (3, 48));
    let hunters = column(collected.summary(&work).unwrap(), "hunters");
    assert_eq!(hunters, ColumnValues::Whole(vec![1_i64, 2, 3, 4]));
    let sources = [&collected, &loaded].map(|it| column(it.effects(&work).unwrap(), "metric"));
    assert_eq!(sources[0], sources[1]);

    let by_row =
        Config::new().set_table("mine", b"x,y,z,t\n2,1,1,5\n1,1,1,5\n").set("by_row", true);
    let by_row = zombie_sweep::collect(&by_row.unwrap(), &work).unwrap().dataset.by_row(&work);
    assert_eq!(column(by_row.unwrap(), "zombies"), ColumnValues::Whole(vec![2, 1]));

    let mut options = CompareOptions::new("hunters");
    options.baseline = Some("2".to_owned());
    assert_eq!(options.by, "hunters");
    let comparison: Comparison = zombie_sweep::compare(&folder, &options, &work).unwrap();
    let (mut from_folder, mut from_memory) = (Vec::new(), Vec::new());
    comparison.write_csv(&mut from_folder, &work).unwrap();
    collected.compare(&options, &work).unwrap().write_csv(&mut from_memory, &work).unwrap();
    assert!(from_folder == from_memory);
    let differences = column(comparison.table(&work).unwrap(), "difference");
    assert!(matches!(differences, ColumnValues::Real(cells) if cells.len() == 36));
    let Findings { paragraphs, caption, table, .. } = comparison.findings(&work).unwrap();
    let (paragraphs, caption, table): (Vec<String>, String, Vec<Vec<String>>) =
        (paragraphs, caption, table);
    assert!(!paragraphs.is_empty() && !caption.is_empty() && !table.is_empty());
}

#[test]
fn a_game_is_played_again_and_saved() {
    let (scratch, work) = (tempfile::tempdir().unwrap(), Work::default());
    let game = GameChoice::from_row(&stored("large"), 14, &work).unwrap();
    assert_eq!(game, GameChoice::new(&town().set("z", 2).unwrap(), Some(2), &work).unwrap());
    assert_eq!((game.seed(), game.point().turns()), (2, 300));
    let run = zombie_sweep::play(&game, &work).unwrap();
    assert!(game.cells(&run).contains(&("seed".to_owned(), Value::Whole(2))));
    let turns = column(zombie_sweep::history(&game, &work).unwrap(), "turns_played");
    let played = i64::from(run.get(Counter::TurnsPlayed));
    assert_eq!(turns, ColumnValues::Whole((0..=played).collect()));
    let page = scratch.path().join("game.html");
    assert_eq!(zombie_sweep::save_replay(&game, &page, &work).unwrap().seed(), 2);
    assert!(zombie_sweep::replay_page(run, &work).unwrap().contains("</html>"));
}

#[test]
fn a_threshold_is_searched_for() {
    let work = Work::default();
    let mut options = ThresholdOptions::new(Parameter::Hunters, [0.5]);
    (options.goal, options.max_runs, options.output) = (Goal::HumansWin, 1000, None);
    (options.overwrite, options.no_report) = (false, true);
    assert_eq!((options.vary, &options.targets[..]), (Parameter::Hunters, &[0.5][..]));
    let found: Thresholds =
        zombie_sweep::threshold(&town().set("z", "0,20").unwrap(), &options, &work).unwrap();
    let Threshold { others, target, threshold, bracket, status, runs, .. } =
        found.rows().next().unwrap();
    assert_eq!((others.turns(), target, status), (300, 0.5, "resolved"));
    assert_eq!((threshold, bracket), (Value::Whole(20), [Value::Whole(20); 2]));
    assert!(runs <= 1000 && found.seconds.is_some() && found.warnings.is_empty());
    assert!(found.csv().starts_with(b"rules,") && found.overview().contains("20"));
    assert_eq!(column(found.table(&work).unwrap(), "target"), ColumnValues::Real(vec![0.5]));
}

#[test]
fn a_point_is_benchmarked() {
    let mut options = BenchOptions::default();
    (options.threads, options.repeat, options.seconds) = (vec![1], 1, 0.001);
    (options.baseline, options.output, options.overwrite) = (None, None, false);
    let config = town().set("z", 2).unwrap();
    let measured = zombie_sweep::bench(&config, &options, &Work::default()).unwrap();
    let Measurement { setup, turns, path, threads, runs, times, spread, .. } = &measured[0];
    assert_eq!((*setup, *turns), (measured[0].point().setup(), 300));
    assert!(!path.is_empty() && *threads == 1 && *runs > 0 && times.len() == 1);
    let Measurement { seconds, runs_per_second, turns_per_second, cpu_seconds, .. } = measured[0];
    assert!(seconds * runs_per_second * turns_per_second > 0.0 && cpu_seconds >= 0.0);
    assert_eq!((*spread, measured[0].baseline_ratio), (None, None));
    let _: (Option<f64>, bool) = (measured[0].speedup, measured[0].is_noisy());
    let Provenance { version, processor: _, date, .. } = &measured[0].provenance;
    assert!(Measurement::to_json(&measured).contains(version) && date.ends_with('Z'));
}

/// Cancels every task, and keeps what it is told.
#[derive(Default)]
struct Refuser(RefCell<Vec<(Severity, String)>>);

impl Monitor for Refuser {
    fn is_cancelled(&self) -> bool {
        true
    }

    fn progress(&self, progress: Option<Progress>) {
        if let Some(Progress { unit, done, total, is_estimate, .. }) = progress {
            let _: (&'static str, u64, Option<u64>, bool) = (unit, done, total, is_estimate);
        }
    }

    fn message(&self, severity: Severity, message: &Message) {
        self.0.borrow_mut().push((severity, message.text.clone()));
    }

    fn free_memory(&self) -> Option<u64> {
        Some(1 << 30)
    }
}

struct Keys;

impl Spelling for Keys {
    fn options(&self, options: &[Setting]) -> String {
        options.iter().map(|(key, value)| format!("<{key}:{value}>")).collect()
    }

    fn task(&self, task: &str, _folder: &Path, _options: &[Setting]) -> String {
        format!("<{task}>")
    }
}

#[test]
fn a_task_is_watched_cancelled_and_gives_typed_advice() {
    let monitor = Refuser::default();
    let mut work = Work::new(&monitor);
    (work.threads, work.engine) = (Some(1), Engine::Reference);
    assert!(work.monitor.is_cancelled());
    let overfull = town().set("z", "1,30").unwrap();
    let skipping = overfull.clone().set("overfull", "skip").unwrap();
    let error = zombie_sweep::collect(&skipping, &work).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(monitor.0.borrow()[0].0, Severity::Routine);

    let error = overfull.plan(&Work::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    let Message { subject, advice, .. } = error.message();
    assert_eq!(subject, &Some(("hunters", "1,30".to_owned())));
    let [Advice::Words(_), set @ Advice::Set { purpose, options, .. }] = &advice[..] else {
        panic!("{advice:?}")
    };
    assert_eq!(options, &[("overfull", "skip".to_owned())]);
    assert!(set.spelled(&Keys).contains(purpose));
    assert!(error.message().spelled(&Keys).contains("<overfull:skip>"));

    let unfinished = stored("sample-interrupted");
    let error = zombie_sweep::verify(&unfinished, &VerifyOptions::default(), &Work::default());
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Incomplete);
}
