//! Where on the map things happen: the kills, the bites and the survivors of many games, by cell.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::engine::{CellCounts, Census, Job};
use crate::error::Error;
use crate::model::{Drawing, Kind, Mark, Point, Setup};
use crate::plan::{CHECK_EVERY, Series, ValueSet};
use crate::sweep::is_narrow;
use crate::work::Task;

/// A thread takes at most this many games at a time, so that all threads finish together.
const LARGEST_BATCH: u64 = 128;

/// What a heat map shows on each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeatMeasure {
    /// The zombies that a game kills there, on average.
    ZombiesKilled,
    /// The victims and hunters that are bitten there in a game, on average.
    HumansBitten,
    /// The share of games in which a zombie stands there at the end, or at the turn limit.
    Zombies,
    /// The same share, for a victim.
    Victims,
    /// The same share, for a hunter.
    Hunters,
}

impl HeatMeasure {
    /// Every measure, in the order of the columns.
    pub const ALL: &[Self] =
        &[Self::ZombiesKilled, Self::HumansBitten, Self::Zombies, Self::Victims, Self::Hunters];

    /// The name of its column.
    pub fn name(self) -> &'static str {
        match self {
            Self::ZombiesKilled => "zombies_killed_mean",
            Self::HumansBitten => "humans_bitten_mean",
            Self::Zombies => "zombies_share",
            Self::Victims => "victims_share",
            Self::Hunters => "hunters_share",
        }
    }

    /// The heading of its picture.
    pub fn title(self) -> &'static str {
        match self {
            Self::ZombiesKilled => "Zombies killed",
            Self::HumansBitten => "Humans bitten",
            Self::Zombies => "Zombies left",
            Self::Victims => "Victims left",
            Self::Hunters => "Hunters left",
        }
    }

    /// What a cell's value is, for the scale of a picture.
    pub fn unit(self) -> &'static str {
        if self.is_share() { "share of games" } else { "mean of a game" }
    }

    /// The colour of the largest value, as `#rrggbb`. A picture runs from white to this.
    pub fn colour(self) -> &'static str {
        match self {
            Self::ZombiesKilled => "#6d28d9",
            Self::HumansBitten => "#047857",
            Self::Zombies => "#c81e1e",
            Self::Victims => "#1d4ed8",
            Self::Hunters => "#c77700",
        }
    }

    pub(crate) fn is_share(self) -> bool {
        !matches!(self, Self::ZombiesKilled | Self::HumansBitten)
    }

    fn of(self, counts: &CellCounts) -> u64 {
        match self {
            Self::ZombiesKilled => counts.zombies_killed,
            Self::HumansBitten => counts.humans_bitten,
            Self::Zombies => counts.holders[Kind::Zombie as usize],
            Self::Victims => counts.holders[Kind::Victim as usize],
            Self::Hunters => counts.holders[Kind::Hunter as usize],
        }
    }
}

/// What happened on each cell in the games of one point.
#[derive(Clone, Debug)]
pub struct HeatMap {
    point: Point,
    pub(crate) label: String,
    runs: u64,
    drawing: Option<&'static Drawing>,
    /// In reading order.
    cells: Vec<CellCounts>,
}

impl HeatMap {
    /// The point whose games it counts.
    pub fn point(&self) -> Point {
        self.point
    }

    /// What sets its point apart from those of the other maps. It is empty if there are none.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How many games it counts.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// The number of its rows, which is also that of its columns.
    pub fn side(&self) -> u32 {
        self.point.setup.map_size
    }

    /// Each cell's value, row by row from the top and left to right. A drawn wall has none.
    pub fn values(&self, measure: HeatMeasure) -> Vec<Option<f64>> {
        (0..self.cells.len()).map(|cell| self.value(measure, cell)).collect()
    }

    pub(crate) fn value(&self, measure: HeatMeasure, cell: usize) -> Option<f64> {
        Some(self.count(measure, cell)? as f64 / self.runs as f64)
    }

    /// A cell's sum over the games, unless it is a wall.
    pub(crate) fn count(&self, measure: HeatMeasure, cell: usize) -> Option<u64> {
        (!self.is_wall(cell)).then(|| measure.of(&self.cells[cell]))
    }

    /// The sum of the cells' values, which is the mean that the point's summary has.
    pub(crate) fn total(&self, measure: HeatMeasure) -> f64 {
        let sum: u64 = self.cells.iter().map(|counts| measure.of(counts)).sum();
        sum as f64 / self.runs as f64
    }

    pub(crate) fn is_wall(&self, cell: usize) -> bool {
        self.drawing.is_some_and(|drawing| drawing.marks()[cell] == Mark::Wall)
    }

    pub(crate) fn has_walls(&self) -> bool {
        self.drawing.is_some_and(|drawing| drawing.count(Mark::Wall) > 0)
    }
}

/// The largest value that any cell of these maps has.
pub fn largest(maps: &[HeatMap], measure: HeatMeasure) -> f64 {
    maps.iter().flat_map(|map| map.values(measure)).flatten().fold(0.0, f64::max)
}

/// The games of one setup, and the turn limits at which to look at them.
pub struct Games {
    pub setup: Setup,
    /// In ascending order.
    pub limits: Vec<u32>,
    /// So many of the plan's seeds are played, from the first.
    pub runs: u64,
}

impl Games {
    /// The memory that their counts take, however many games there are.
    pub fn bytes(&self) -> u64 {
        let cells = u64::from(self.setup.map_size.pow(2)) * self.limits.len() as u64;
        cells * size_of::<CellCounts>() as u64
    }

    fn empty_census(&self) -> Census {
        Census::new(self.setup.map_size, self.limits.len())
    }
}

/// How many games a sweep with this margin plays of a series, which only playing them can tell.
pub fn runs_within(
    margin: f64,
    series: Series,
    seeds: &ValueSet,
    task: &Task,
) -> Result<u64, Error> {
    let Series { setup, limits } = series;
    let mut outcomes_by_limit = vec![[0; 3]; limits.len()];
    let mut runs = 0;
    while runs < seeds.len() {
        let next_check = seeds.len().min(runs + CHECK_EVERY);
        let jobs = jobs(setup, limits, seeds, runs..next_check);
        let scores = task.engine.play_on_all_threads(&jobs, task.stop)?;
        for scores_of_a_game in scores.chunks(limits.len()) {
            for (outcomes, score) in outcomes_by_limit.iter_mut().zip(scores_of_a_game) {
                outcomes[score.outcome(&setup) as usize] += 1;
            }
        }
        runs = next_check;
        if outcomes_by_limit.iter().all(|&outcomes| is_narrow(outcomes, margin)) {
            break;
        }
    }
    Ok(runs)
}

fn jobs<'a>(
    setup: Setup,
    limits: &'a [u32],
    seeds: &ValueSet,
    indices: Range<u64>,
) -> Vec<Job<'a>> {
    indices.map(|index| Job { setup, seed: seeds.get(index), limits }).collect()
}

/// Plays the games on every thread, and returns a map for each limit of each setup, in order.
///
/// The counts are whole numbers, so it does not matter which thread plays which game.
pub fn play(all: &[Games], seeds: &ValueSet, task: &Task) -> Result<Vec<HeatMap>, Error> {
    let shared: Vec<SharedGames> = all.iter().map(SharedGames::new).collect();
    let games_in_all = all.iter().map(|games| games.runs).sum();
    let games_done = AtomicU64::new(0);
    let count_done = |games| {
        let done = games_done.fetch_add(games, Ordering::Relaxed) + games;
        task.advance("games", done, games_in_all);
    };
    count_done(0);
    // Each thread helps with a setup until none of its games is left, and then goes to the next.
    let endings =
        rayon::broadcast(|_| shared.iter().try_for_each(|it| it.help(seeds, task, &count_done)));
    endings.into_iter().collect::<Result<(), Error>>()?;
    Ok(shared.into_iter().flat_map(SharedGames::into_maps).collect())
}

/// The games of one setup, while the threads share them out.
struct SharedGames<'a> {
    games: &'a Games,
    /// The index of the first seed that no thread has taken.
    next: AtomicU64,
    census: Mutex<Census>,
}

impl<'a> SharedGames<'a> {
    fn new(games: &'a Games) -> Self {
        Self { games, next: AtomicU64::new(0), census: Mutex::new(games.empty_census()) }
    }

    /// Plays batches until none is left, and then adds their counts to those of the other threads.
    fn help(&self, seeds: &ValueSet, task: &Task, count_done: &dyn Fn(u64)) -> Result<(), Error> {
        let mut own_census = None;
        while let Some(batch) = self.take_batch() {
            let jobs = jobs(self.games.setup, &self.games.limits, seeds, batch);
            let census = own_census.get_or_insert_with(|| self.games.empty_census());
            task.engine.take_census(&jobs, census, task.stop)?;
            count_done(jobs.len() as u64);
        }
        if let Some(own_census) = own_census {
            self.census.lock().unwrap_or_else(PoisonError::into_inner).add(&own_census);
        }
        Ok(())
    }

    fn take_batch(&self) -> Option<Range<u64>> {
        let runs = self.games.runs;
        let size = runs.div_ceil(4 * rayon::current_num_threads() as u64).min(LARGEST_BATCH);
        let first = self.next.fetch_add(size, Ordering::Relaxed);
        (first < runs).then(|| first..runs.min(first + size))
    }

    fn into_maps(self) -> Vec<HeatMap> {
        let Games { setup, ref limits, runs } = *self.games;
        let census = self.census.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut maps = Vec::new();
        for (&turns, cells) in limits.iter().zip(census.into_counts()) {
            let point = Point { setup, turns };
            maps.push(HeatMap {
                point,
                label: String::new(),
                runs,
                drawing: setup.drawing(),
                cells,
            });
        }
        maps
    }
}
