//! A search's size, and its cost as estimated from a few of its answers.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::options::SearchOptions;
use super::{every_row, question};
use crate::error::Error;
use crate::message::Severity;
use crate::model::mix;
use crate::ordering::Orderable;
use crate::report::wording::{counted, duration, grouped, table};
use crate::sweep::threshold::ThresholdSearch;
use crate::tasks::config::Config;
use crate::work::Work;

/// Answers are tried for this long at most.
const TRIAL: Duration = Duration::from_secs(2);

/// How large a search is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchEstimate {
    /// Its answers: one for each target and each combination of the other parameters.
    pub answers: u64,
    /// The games that it takes if every answer spends all of `max_runs`.
    pub most_games: u64,
    /// How many of the answers were found in the trial.
    pub answers_tried: u64,
    /// The games that it is likely to take, unless no answer was found in the trial.
    pub games: Option<u64>,
    /// The wall time of those games.
    pub seconds: Option<f64>,
    /// The wall time of `most_games`, unless even one batch of games took too long to try.
    pub most_seconds: Option<f64>,
    /// The threads that would play it.
    pub threads: usize,
}

/// Counts a search's answers, and tries some of them for two seconds at most. It writes nothing,
/// and does not look at the answers that its folder holds.
pub fn estimate_search(
    config: &Config,
    options: &SearchOptions,
    work: &Work,
) -> Result<SearchEstimate, Error> {
    let options = &options.with_folder_of(config);
    let (question, combinations) = question::ask(config, options, work)?;
    if let Some(path) = options.output.as_ref().filter(|path| path.exists()) {
        let note =
            format!("this is the whole search: what {} holds was not looked at", path.display());
        work.tell(Severity::Routine, note);
    }
    // Neighbouring answers cost much the same, so they are tried in a shuffled order.
    let mut rows = every_row(&question, &combinations.points);
    rows.order_by_key(|row| mix(row.index as u64 + 1));

    let played = AtomicU64::new(0);
    let on_games = &|games| {
        played.fetch_add(games, Ordering::Relaxed);
    };
    let (answers_tried, elapsed) = work.run(|task| {
        task.begin("trying a few answers");
        let started = Instant::now();
        let found = task.for_at_most(TRIAL, |stop| {
            let search =
                ThresholdSearch { question: &question, engine: task.engine, stop, on_games };
            rows.iter().take_while(|row| search.answer(row.others, row.target).is_ok()).count()
        });
        task.check().map(|()| (found as u64, started.elapsed()))
    })?;

    let (answers, played) = (rows.len() as u64, played.into_inner());
    let most_games = answers.saturating_mul(question.aim.max_runs);
    // The games of the answer that was cut short count too, or the long ones would be left out.
    let games =
        played.saturating_mul(answers).checked_div(answers_tried).map(|it| it.min(most_games));
    let seconds_for = |games: u64| elapsed.as_secs_f64() * games as f64 / played as f64;
    Ok(SearchEstimate {
        answers,
        most_games,
        answers_tried,
        games,
        seconds: games.map(seconds_for),
        most_seconds: (played > 0).then(|| seconds_for(most_games)),
        threads: work.thread_count(),
    })
}

impl SearchEstimate {
    /// The estimate as the command prints it.
    pub fn overview(&self) -> String {
        let likely = match self.games {
            Some(games) if self.answers_tried == self.answers => {
                format!("{}, since every answer was tried", counted(games, "game"))
            }
            Some(games) => {
                let tried = counted(self.answers_tried, "answer");
                format!("about {}, going by {tried}", counted(games, "game"))
            }
            None => "unknown: no answer was found in 2 s".to_owned(),
        };
        let threads = counted(self.threads as u64, "thread");
        let time = match (self.seconds.map(duration), self.most_seconds.map(duration)) {
            (Some(likely), Some(most)) => {
                format!("about {likely} on {threads}, and at most about {most}")
            }
            (None, Some(most)) => format!("at most about {most} on {threads}"),
            (_, None) => "unknown: even a few of its games take over 2 s".to_owned(),
        };
        let lines = [
            ("answers", grouped(self.answers)),
            ("games", format!("at most {}", grouped(self.most_games))),
            ("likely", likely),
            ("time", time),
        ];
        table(&lines.map(|(label, value)| vec![label.to_owned(), value]), 2)
    }
}
