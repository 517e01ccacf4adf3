//! Plays one game: of a config's one point, or of a row that a folder stores.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::config::Config;
use super::open::manifest_of;
use crate::engine::Job;
use crate::error::Error;
use crate::folder::atomic::{Draft, parent_of};
use crate::folder::names::RUNS;
use crate::folder::{Folder, Kind, check_is_no_dash};
use crate::message::{Advice, Severity};
use crate::model::{MAP_SIZES, MAX_SEED, Parameter, Point, Run, Value};
use crate::plan::{Plan, Record};
use crate::report::replay::{self, Replay};
use crate::report::wording::{counted, grouped};
use crate::table::columns::Columns;
use crate::table::decode;
use crate::work::Work;

/// Which game to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameChoice {
    pub(super) point: Point,
    pub(super) seed: u64,
    pub(crate) columns: Columns,
}

impl GameChoice {
    /// The game of a config that has one value for each parameter. With no seed, it gets a random
    /// one.
    pub fn new(config: &Config, seed: Option<u64>, work: &Work) -> Result<Self, Error> {
        let seed = seed.unwrap_or_else(|| {
            // Forked processes inherit the generator's state, and would all draw the same seed.
            let _ = rand::rng().reseed();
            rand::random_range(0..=MAX_SEED)
        });
        if seed > MAX_SEED {
            return Err(Error::input(format!(
                "the seed must be a whole number from 0 to {MAX_SEED}"
            )));
        }
        let settings = config.of_one_game()?.load(work)?.settings;
        let record = Record::checked(&settings)?;
        if let Some((several, _)) = record.given().find(|(_, levels)| levels.set.len() > 1) {
            let error = Error::input(format!("one game has one value of `{several}`"));
            return Err(error.help("choose one, or run a sweep"));
        }
        let plan = Plan::new(&settings).map_err(|error| advise_on_room(error.into(), &record))?;
        match Vec::from_iter(plan.points().take(2))[..] {
            [point] => Ok(Self { point, seed, columns: Columns::of(&record) }),
            _ => Err(Error::input("one game has one point, and the table has several")),
        }
    }

    /// The game of a row of a folder's `runs.csv`, counted from 1 below the header.
    pub fn from_row(folder: &Path, row: u64, work: &Work) -> Result<Self, Error> {
        let (folder, path) = (&Folder::new(folder), folder.display());
        work.run(|task| {
            let manifest = manifest_of(folder, false, task)?;
            let Some(file) = manifest.files.get(RUNS).filter(|_| manifest.kind == Kind::Sweep)
            else {
                let files = Vec::from_iter(manifest.files.keys().map(String::as_str)).join(", ");
                return Err(Error::refused(format!("{path} has no {RUNS}, only {files}")));
            };
            if !(1..=file.rows).contains(&row) {
                let rows = counted(file.rows, "row");
                return Err(Error::input(format!(
                    "there is no row {}: {RUNS} has {rows}, counted from 1",
                    grouped(row)
                )));
            }
            let (runs, columns) = (folder.file(RUNS), Columns::of(&manifest.plan_as(folder)?));
            if !runs.exists() {
                return Err(folder.lacks(RUNS));
            }
            // An edited or re-sorted file would give another game than the folder's, unnoticed.
            file.check(&runs, true, task)?;
            let mut rows = task.counting(row, decode::runs(&runs, columns)?);
            let mut next = || {
                rows.next().unwrap_or_else(|| Err(Error::damaged(&runs, "it has been cut short")))
            };
            (1..row).try_for_each(|_| next().map(drop))?;
            next().map(|run| Self { point: run.point, seed: run.seed, columns })
        })
    }

    /// The setup and the turn limit.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A run's cells, under the names that they have in `runs.csv`.
    pub fn cells(&self, run: &Run) -> Vec<(String, Value)> {
        let mut cells = Vec::new();
        self.columns.run_cells(run, |value| cells.push(value));
        self.columns.of_runs().into_iter().map(|column| column.name).zip(cells).collect()
    }
}

/// One game that does not fit cannot be skipped, but may fit on a larger map.
fn advise_on_room(error: Error, record: &Record) -> Error {
    let size = |parameter| record.levels(parameter).map_or(0, |levels| levels.set.min() as u32);
    let taken = Parameter::POPULATIONS.into_iter().chain([Parameter::Obstacles]);
    let needed: u32 = taken.clone().map(size).sum();
    if needed <= size(Parameter::MapSize).pow(2) && !taken.clone().any(|it| record.is_density(it)) {
        return error;
    }
    let error = Error::input(&error.message().text).help("use fewer people or obstacles");
    match MAP_SIZES.into_iter().find(|side| side * side >= needed) {
        _ if taken.into_iter().any(|it| record.is_density(it)) => error,
        Some(side) => error.help(Advice::set("make room for them", "map_size", side)),
        None => error.help("no map holds so many"),
    }
}

/// Plays a game to its end or its turn limit, and returns its row.
pub fn play(game: &GameChoice, work: &Work) -> Result<Run, Error> {
    let GameChoice { point, seed, .. } = *game;
    work.run(|task| {
        task.begin("playing");
        let scores = task
            .engine
            .play(&[Job { setup: point.setup, seed, limits: &[point.turns] }], task.stop)?;
        Ok(Run { point, seed, score: scores[0] })
    })
}

/// Plays a game, writes a page that replays it offline, and returns its row. Only an empty file or
/// an earlier replay is replaced.
pub fn save_replay(game: &GameChoice, path: &Path, work: &Work) -> Result<Run, Error> {
    check_is_no_dash(path)?;
    let name = path.display();
    if !may_replace(path)
        .map_err(|error| Error::refused(format!("cannot write {name}: {error}")))?
    {
        let error = Error::refused(format!("{name} exists and is not a replay page"));
        return Err(error.help("choose another name, or remove it first"));
    }
    let run = play(game, work)?;
    let page = replay_page(run, work)?;
    work.run(|task| Draft::with_bytes(path, page.as_bytes())?.commit(task)).map(|()| run)
}

/// The page that replays a run offline.
pub fn replay_page(run: Run, work: &Work) -> Result<String, Error> {
    work.run(|task| {
        task.begin("recording");
        let replay = Replay::record(run, task.stop)?;
        replay.shortfall().into_iter().for_each(|it| task.tell(Severity::Warning, it));
        Ok(replay.page())
    })
}

/// Whether nothing would be lost: there is no such file, or an empty one, or an earlier replay.
fn may_replace(path: &Path) -> io::Result<bool> {
    if !path.try_exists()? {
        let folder = parent_of(path);
        let missing = || io::Error::other(format!("create the folder {} first", folder.display()));
        return folder.is_dir().then_some(true).ok_or_else(missing);
    }
    if !path.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(replay::SIGNATURE.len() as u64).read_to_end(&mut start)?;
    Ok(start.is_empty() || start == replay::SIGNATURE.as_bytes())
}
