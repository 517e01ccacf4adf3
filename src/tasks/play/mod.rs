//! Plays one game: of a config's one point, or of a row that a folder stores.

mod positions;

use std::path::Path;

pub use self::positions::{Frames, frames, positions, save_positions};
use super::config::Config;
use crate::engine::Job;
use crate::error::Error;
use crate::export::is_expendable;
use crate::folder::atomic::{Draft, parent_of};
use crate::folder::names::RUNS;
use crate::folder::{Folder, Kind, check_is_no_dash};
use crate::message::{Advice, Severity};
use crate::model::{Counter, Game, MAP_SIZES, MAX_SEED, Parameter, Point, Run, Value};
use crate::plan::{Plan, Record};
use crate::report::replay::{self, Replay};
use crate::report::wording::{counted, grouped};
use crate::table::columns::Columns;
use crate::table::decode;
use crate::work::{Task, Work};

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
        let plan =
            Plan::new(&settings).map_err(|error| advise_on_map_size(error.into(), &record))?;
        let first_points: Vec<Point> = plan.points().take(2).collect();
        match first_points[..] {
            [point] => Ok(Self { point, seed, columns: Columns::of(plan.record()) }),
            _ => Err(several_points(&plan, &first_points)),
        }
    }

    /// The game of a row of a folder's `runs.csv`, counted from 1 below the header.
    pub fn from_row(folder: &Path, row: u64, work: &Work) -> Result<Self, Error> {
        let folder = &Folder::new(folder);
        work.run(|task| {
            let manifest = folder.manifest(false, task)?;
            let stored = manifest.files.get(RUNS).filter(|_| manifest.kind == Kind::Sweep);
            let Some(stored) = stored else {
                let names: Vec<&str> = manifest.files.keys().map(String::as_str).collect();
                let (path, names) = (folder.path().display(), names.join(", "));
                return Err(Error::refused(format!("{path} has no {RUNS}, only {names}")));
            };
            if !(1..=stored.rows).contains(&row) {
                return Err(Error::input(format!(
                    "there is no row {}: {RUNS} has {}, counted from 1",
                    grouped(row),
                    counted(stored.rows, "row")
                )));
            }
            let path = folder.file(RUNS);
            if !path.exists() {
                return Err(folder.lacks(RUNS));
            }
            // An edited or re-sorted file would give another game than the folder's, unnoticed.
            stored.check(&path, true, task)?;

            let columns = Columns::of(&manifest.plan_as(folder)?);
            for (number, run) in (1..).zip(task.counting(row, decode::runs(&path, columns)?)) {
                let run = run?;
                if number == row {
                    return Ok(Self { point: run.point, seed: run.seed, columns });
                }
            }
            Err(Error::damaged(&path, "it has been cut short"))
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

/// Names a parameter in which the first two points of a plan differ.
fn several_points(plan: &Plan, points: &[Point]) -> Error {
    if plan.record().from_table {
        return Error::input("one game has one point, and the table has several");
    }
    let differs = |&parameter: &Parameter| {
        points.iter().any(|point| point.get(parameter) != points[0].get(parameter))
    };
    let Some(swept) = Parameter::all().find(differs) else {
        return Error::input("one game has one point, and the plan has none");
    };
    let error = Error::input(format!("one game has one value of `{swept}`"));
    match swept {
        // A map is chosen by its path, which a point does not know.
        Parameter::Map => error.help("choose one, or run a sweep"),
        _ => error.help("choose one, or run a sweep").help(Advice::set(
            "play the first",
            swept.name(),
            points[0].value(swept),
        )),
    }
}

/// A sweep's advice on a crowded map is to skip the point. One game needs a larger map instead.
fn advise_on_map_size(error: Error, record: &Record) -> Error {
    // A drawn map cannot grow, and a scenario may have values of its own.
    if record.columns().iter().any(Parameter::is_label) {
        return without_skipping(&error);
    }
    let least = |parameter| record.levels(parameter).map_or(0, |levels| levels.set.min() as u32);
    let taking_cells = || Parameter::POPULATIONS.into_iter().chain([Parameter::Obstacles]);
    let needed: u32 = taking_cells().map(least).sum();
    let has_density = taking_cells().any(|parameter| record.is_density(parameter));
    if !has_density && needed <= least(Parameter::MapSize).pow(2) {
        return without_skipping(&error);
    }
    let error = Error::input(&error.message().text).help("use fewer people or obstacles");
    if has_density {
        return error;
    }
    match MAP_SIZES.into_iter().find(|side| side * side >= needed) {
        Some(side) => error.help(Advice::set("make room for them", "map_size", side)),
        None => error.help("no map holds so many"),
    }
}

/// The same error, less its advice to skip the point.
fn without_skipping(error: &Error) -> Error {
    let mut message = error.message().clone();
    message.advice.retain(|advice| match advice {
        Advice::Set { options, .. } => options.iter().all(|(key, _)| *key != "overfull"),
        _ => true,
    });
    let advice = std::mem::take(&mut message.advice);
    advice.into_iter().fold(Error::input(message), Error::help)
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

/// Plays a game, and shows it to `visit` at its start and after each of its turns.
pub(super) fn each_turn(
    choice: &GameChoice,
    task: &Task,
    visit: &mut dyn FnMut(&Game) -> Result<(), Error>,
) -> Result<(), Error> {
    let limit = choice.point.turns;
    let mut game = Game::new(choice.point.setup, choice.seed);
    loop {
        let turn = game.get(Counter::TurnsPlayed);
        task.advance("turns", turn.into(), limit.into());
        task.check()?;
        visit(&game)?;
        if turn == limit || !game.step() {
            return Ok(());
        }
    }
}

/// Plays a game, writes a page that replays it offline, and returns its row. Only an empty file or
/// an earlier replay is replaced.
pub fn save_replay(game: &GameChoice, path: &Path, work: &Work) -> Result<Run, Error> {
    check_place_of_replay(path)?;
    let run = play(game, work)?;
    let page = replay_page(run, work)?;
    work.run(|task| Draft::with_bytes(path, page.as_bytes())?.commit(task))?;
    Ok(run)
}

fn check_place_of_replay(path: &Path) -> Result<(), Error> {
    check_is_no_dash(path)?;
    let (name, folder) = (path.display(), parent_of(path));
    let cannot_write = |why: String| Error::refused(format!("cannot write {name}: {why}"));
    let exists = path.try_exists().map_err(|error| cannot_write(error.to_string()))?;
    if exists && !is_expendable(path, Some(replay::SIGNATURE)) {
        let error = Error::refused(format!("{name} exists and is not a replay page"));
        Err(error.help("choose another name, or remove it first"))
    } else if !folder.is_dir() {
        Err(cannot_write(format!("create the folder {} first", folder.display())))
    } else {
        Ok(())
    }
}

/// The page that replays a run offline.
pub fn replay_page(run: Run, work: &Work) -> Result<String, Error> {
    work.run(|task| {
        task.begin("recording");
        let replay = Replay::record(run, task.stop)?;
        if let Some(shortfall) = replay.shortfall() {
            task.tell(Severity::Warning, shortfall);
        }
        Ok(replay.page())
    })
}
