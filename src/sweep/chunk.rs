//! A worker's unit of work: some games to play, tally and encode.

use super::pace::Pace;
use super::progress::{Position, Totals};
use super::tally::SeriesTally;
use crate::engine::{Job, Stopped};
use crate::model::{Counter, Run, Score, Setup};
use crate::plan::Series;

/// Turns results into whatever the caller delivers. It runs on the workers.
pub trait Encoder: Sync {
    type Runs: Default + Send;
    type Summaries: Default + Send;

    /// The counters that its summaries need.
    fn counters(&self) -> &'static [Counter];

    /// Appends the rows of some games that have this setup.
    fn games(&self, out: &mut Self::Runs, setup: &Setup, runs: impl Iterator<Item = Run>);

    /// Appends a finished series.
    fn series(&self, out: &mut Self::Summaries, series: Series, tally: &SeriesTally);
}

/// The next results, in order.
pub struct Batch<En: Encoder> {
    pub runs: En::Runs,
    /// The summaries of a series that an earlier batch began and this one ends, if there is one,
    /// and then those of the series that lie wholly in this batch.
    pub summaries: [En::Summaries; 2],
}

/// Looks up a game that was played before, and if it finds it, appends its scores. It is asked for
/// stored games in the plan's order.
pub type Recall<'a, E> = dyn FnMut(&Job, &mut Vec<Score>) -> Result<bool, E> + Send + 'a;

/// Games in order, some of whose scores may be known already.
#[derive(Default)]
pub struct Games<'p> {
    pub jobs: Vec<Job<'p>>,
    known: Vec<bool>,
    known_scores: Vec<Score>,
}

impl<'p> Games<'p> {
    /// Adds a game, and returns whether it was recalled.
    pub fn push<E>(&mut self, job: Job<'p>, recall: &mut Recall<E>) -> Result<bool, E> {
        let known = recall(&job, &mut self.known_scores)?;
        self.jobs.push(job);
        self.known.push(known);
        Ok(known)
    }

    pub fn push_played(&mut self, job: Job<'p>, scores: impl Iterator<Item = Score>) {
        self.jobs.push(job);
        self.known.push(true);
        self.known_scores.extend(scores);
    }

    /// How many of the games have yet to be played.
    pub fn unknown(&self) -> usize {
        self.known.iter().filter(|&&known| !known).count()
    }

    /// The scores of all the games, with `play` called for the unknown ones.
    pub fn scores(
        &self,
        play: impl FnOnce(&[Job]) -> Result<Vec<Score>, Stopped>,
    ) -> Result<Vec<Score>, Stopped> {
        if self.known_scores.is_empty() {
            return play(&self.jobs);
        }
        let games = || self.jobs.iter().zip(&self.known);
        let unknown: Vec<Job> =
            games().filter(|(_, known)| !**known).map(|(job, _)| *job).collect();
        let played = play(&unknown)?;
        let mut sources = [played.iter(), self.known_scores.iter()];
        let mut scores = Vec::with_capacity(played.len() + self.known_scores.len());
        for (job, &known) in games() {
            scores.extend(sources[usize::from(known)].by_ref().take(job.limits.len()));
        }
        Ok(scores)
    }
}

/// Games that follow each other in the plan. Only the first series may have begun before the
/// chunk, and only the last may go on after it.
#[derive(Default)]
pub struct Chunk<'p> {
    pub games: Games<'p>,
    pub start: Position,
    pub end: Position,
    /// The estimated work, in the units of `pace`.
    pub cost: f64,
}

/// Cuts a plan into chunks.
pub trait Source<'p, E> {
    fn next_chunk(
        &mut self,
        pace: &mut Pace,
        recall: &mut Recall<E>,
    ) -> Result<Option<Chunk<'p>>, E>;
}

/// A chunk's results.
pub struct Digest<'p, En: Encoder> {
    pub runs: En::Runs,
    /// A series that began before the chunk and ends in it, with the chunk's part of its tally.
    pub closed: Option<(Series<'p>, SeriesTally)>,
    /// The series that lie wholly in the chunk.
    pub summaries: En::Summaries,
    pub totals: Totals,
    /// The chunk's part of a series that goes on after it.
    pub open: SeriesTally,
    pub end: Position,
}

impl<'p> Chunk<'p> {
    pub fn digest<En: Encoder>(
        &self,
        mut scores: &[Score],
        encoder: &En,
        margin: Option<f64>,
    ) -> Digest<'p, En> {
        let mut digest = Digest {
            runs: En::Runs::default(),
            closed: None,
            summaries: En::Summaries::default(),
            totals: Totals::default(),
            open: SeriesTally::default(),
            end: self.end,
        };
        let mut all_series = self.games.jobs.chunk_by(|a, b| a.setup == b.setup).peekable();
        let mut began_earlier = self.start.games > 0;
        while let Some(jobs) = all_series.next() {
            let series = Series { setup: jobs[0].setup, limits: jobs[0].limits };
            let mut tally = SeriesTally::default();
            let own;
            (own, scores) = scores.split_at(jobs.len() * series.limits.len());
            let games = own.chunks(series.limits.len());
            games.clone().for_each(|game| tally.add(&series.setup, game, encoder.counters()));
            let runs = jobs.iter().zip(games).flat_map(|(job, game)| job.runs(game));
            encoder.games(&mut digest.runs, &series.setup, runs);
            if all_series.peek().is_none() && self.end.games > 0 {
                digest.open = tally;
            } else if std::mem::take(&mut began_earlier) {
                digest.closed = Some((series, tally));
            } else {
                encoder.series(&mut digest.summaries, series, &tally);
                digest.totals.append(&Totals::of(series, &tally, margin));
            }
        }
        digest
    }
}
