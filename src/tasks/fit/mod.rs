//! Says which rules could have produced a table of games.

mod candidates;
mod output;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use self::candidates::Candidates;
use super::config::Config;
use crate::analysis::fit::{Entrant, FitFinding, ObservedTable, Player, Race, Standing};
use crate::error::{Context, Error};
use crate::input::table::{self, TableFile};
use crate::message::Severity;
use crate::model::{Counter, Parameter, Value};
use crate::plan::Metric;
use crate::report;
use crate::table::columns::{Column, ColumnKind, Columns};
use crate::table::encode;
use crate::table::typed::Table;
use crate::work::{Progress, Task, Work};

const CONSISTENT: &str = "consistent";
const REJECTED: &str = "rejected";

/// The games to [`fit`], and where the result goes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitOptions {
    observed: Source,
    /// A CSV file to write the candidates to, if any. The result of an earlier fit is replaced.
    pub output: Option<PathBuf>,
    /// Replace that file whatever it holds.
    pub overwrite: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Path(PathBuf),
    Bytes { name: String, bytes: Arc<[u8]> },
}

impl FitOptions {
    /// Fits the table at a path, or standard input for `-`. It has a row for each game.
    pub fn new(observed: impl Into<PathBuf>) -> Self {
        Self { observed: Source::Path(observed.into()), output: None, overwrite: false }
    }

    /// Fits the bytes of such a table, which messages call by this name.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let observed = Source::Bytes { name: name.to_owned(), bytes: bytes.into() };
        Self { observed, output: None, overwrite: false }
    }
}

/// What a [`fit`] found.
#[derive(Clone, Debug)]
pub struct Fit {
    finding: FitFinding,
    columns: Columns,
    games_played: u64,
}

/// A row of a fit's result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Its value of each parameter that the candidates differ in.
    pub values: Vec<(Parameter, Value)>,
    /// The games that its distance rests on, over all points.
    pub runs: u64,
    /// How far its mean counters are from the table's, in standard deviations of one game.
    pub distance: f64,
    /// The chance of a table that differs so clearly from the candidate, if it is the true one.
    pub p_value: f64,
    /// Whether it could have produced the table. The true candidate passes at least 95% of the time.
    pub is_consistent: bool,
    /// The name of the counter or outcome that is furthest off.
    pub worst_metric: &'static str,
}

impl Fit {
    /// Every candidate, the nearest first.
    pub fn rows(&self) -> impl Iterator<Item = Candidate> {
        self.finding.standings.iter().map(|standing| self.row(standing))
    }

    fn row(&self, standing: &Standing) -> Candidate {
        let entrant = self.finding.entrant(standing);
        let value = |&parameter: &Parameter| (parameter, parameter.value(entrant.code(parameter)));
        Candidate {
            values: self.finding.varied.iter().map(value).collect(),
            runs: standing.nearness.runs as u64,
            distance: standing.nearness.distance(),
            p_value: standing.p_value,
            is_consistent: standing.is_consistent(),
            worst_metric: standing.nearness.gaps[0].metric.name(),
        }
    }

    /// Whether some candidate is consistent, or else the nearest is near enough to be a likely
    /// reading. If not, the order of the candidates is no guide to the table's rules.
    pub fn is_near(&self) -> bool {
        self.finding.is_near()
    }

    /// How many games were played in all.
    pub fn games_played(&self) -> u64 {
        self.games_played
    }

    /// The answer for people: which values remain, or what differs if none does.
    pub fn overview(&self) -> String {
        report::fit::overview(&self.finding)
    }

    /// A row of CSV for each candidate: the parameters that they differ in, and then `runs`,
    /// `distance`, `p_value`, `verdict` and `worst_metric`.
    pub fn csv(&self) -> Vec<u8> {
        let mut csv = encode::header(&self.all_columns());
        for candidate in self.rows() {
            let figures = [
                Value::Whole(candidate.runs),
                Value::Real(candidate.distance),
                Value::Real(candidate.p_value),
                Value::Name(if candidate.is_consistent { CONSISTENT } else { REJECTED }),
                Value::Name(candidate.worst_metric),
            ];
            encode::row(&mut csv, candidate.values.iter().map(|&(_, it)| it).chain(figures));
        }
        csv
    }

    /// The same as typed columns.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        Table::of_csv(self.csv(), self.all_columns(), work)
    }

    fn all_columns(&self) -> Vec<Column> {
        let parameters = self.finding.varied.iter().map(|&it| self.columns.column(it));
        parameters.chain(figure_columns()).collect()
    }
}

/// The columns that follow those of the parameters.
fn figure_columns() -> [Column; 5] {
    [
        Column::new("runs", ColumnKind::Whole),
        Column::new("distance", ColumnKind::Real),
        Column::new("p_value", ColumnKind::Real),
        Column::of_names("verdict", [CONSISTENT, REJECTED]),
        Column::of_names("worst_metric", Metric::every(Counter::WITH_PEAK).map(Metric::name)),
    ]
}

/// Finds the candidates that could have produced a table of games.
///
/// The config gives the parameters that the table lacks. If it gives any of them several values,
/// or has scenarios, those are the candidates. Otherwise they are every rule set with every reading.
///
/// ```no_run
/// use zombie_sweep::{Config, FitOptions, Work, fit};
///
/// let chances = Config::new().set("bite_chance", "0.1-1:0.05")?;
/// let found = fit(&chances, &FitOptions::new("games.csv"), &Work::default())?;
/// for candidate in found.rows().filter(|candidate| candidate.is_consistent) {
///     println!("{:?}", candidate.values);
/// }
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
pub fn fit(config: &Config, options: &FitOptions, work: &Work) -> Result<Fit, Error> {
    let settings = config.points_only(work)?;
    let table = read_table(&options.observed, settings.round, work)?;
    let candidates = Candidates::new(settings, &table.design, work)?;
    let columns = Columns::of(candidates.plan.record());
    let file = output::file(options)?;
    work.run(|task| {
        let (finding, games_played) = find(&table, candidates, task)?;
        let fit = Fit { finding, columns, games_played };
        if let Some(file) = file {
            file.write(task, &mut |to| to.write_all(&fit.csv()).context("write", file.path))?;
        }
        Ok(fit)
    })
}

fn read_table(source: &Source, round: bool, work: &Work) -> Result<ObservedTable, Error> {
    let mut notes = Vec::new();
    let contents = match source {
        Source::Path(path) => {
            let (name, bytes) = table::read_bytes(path)?;
            let folder = path.parent().unwrap_or(Path::new(""));
            table::parse_games(&TableFile { name: &name, folder, bytes: &bytes }, round, &mut notes)
        }
        Source::Bytes { name, bytes } => {
            table::parse_games(&TableFile { name, folder: Path::new(""), bytes }, round, &mut notes)
        }
    };
    let table = contents.and_then(|contents| ObservedTable::new(contents, &mut notes));
    // The notes are told even before an error, since what was left out may explain it.
    notes.into_iter().for_each(|note| work.tell(Severity::Note, note));
    Ok(table?)
}

/// Plays the games, and also says how many there were.
fn find(
    table: &ObservedTable,
    candidates: Candidates,
    task: &Task,
) -> Result<(FitFinding, u64), Error> {
    let contradictions = table.contradictions(&candidates.points)?;
    let mut entrants = Vec::new();
    for (points, contradiction) in candidates.points.into_iter().zip(&contradictions) {
        entrants.push(Entrant { points, is_ruled_out: contradiction.is_some() });
    }

    let counts = Counts::new(task, entrants.len() as u64);
    let player = Player {
        engine: task.engine,
        first_seed: candidates.plan.record().first_seed,
        stop: task.stop,
        on_games: &|games| counts.add_games(games),
    };
    let on_verdict = &|| counts.add_verdict();
    let race = Race { table: &table.observed, entrants: &entrants, player, on_verdict };
    let mut standings = race.test_all()?;
    race.rank(&mut standings)?;

    let is_varied = |&it: &Parameter| entrants.iter().any(|own| own.differs_from(&entrants[0], it));
    let is_missing = |&counter: &Counter| !table.has(Metric::Mean(counter));
    let mut finding = FitFinding {
        table: table.design.name.clone(),
        observed_games: table.games(),
        missing_counters: Counter::ALL.iter().copied().filter(is_missing).collect(),
        varied: Parameter::all().filter(is_varied).collect(),
        contradiction: contradictions[standings[0].entrant],
        entrants,
        standings,
        remaining: Vec::new(),
    };
    finding.remaining = finding.find_remaining(player)?;
    Ok((finding, counts.games.load(Ordering::Relaxed)))
}

/// What has been done so far, which the threads add to and the progress bar shows.
struct Counts<'a> {
    task: &'a Task<'a>,
    candidates: u64,
    verdicts: AtomicU64,
    games: AtomicU64,
}

impl<'a> Counts<'a> {
    fn new(task: &'a Task<'a>, candidates: u64) -> Self {
        let counts = Self { task, candidates, verdicts: 0.into(), games: 0.into() };
        counts.show();
        counts
    }

    fn add_games(&self, games: u64) {
        self.games.fetch_add(games, Ordering::Relaxed);
        self.show();
    }

    fn add_verdict(&self) {
        self.verdicts.fetch_add(1, Ordering::Relaxed);
        self.show();
    }

    /// Once every candidate has its verdict, it is not known how many games the nearest will take.
    fn show(&self) {
        let verdicts = self.verdicts.load(Ordering::Relaxed);
        if verdicts < self.candidates {
            self.task.advance("candidates tested", verdicts, self.candidates);
        } else {
            let done = self.games.load(Ordering::Relaxed);
            let unit = "games, now of the nearest candidates";
            self.task.show(Progress { unit, done, total: None, is_estimate: false });
        }
    }
}
