//! Makes a config and options into a checked search, and tells of what that leaves out.

use super::options::SearchOptions;
use crate::error::Error;
use crate::folder::{Folder, check_is_no_dash, foreign};
use crate::input::Key;
use crate::message::Severity;
use crate::plan::{Combinations, FirstSeed, Settings, ThresholdQuestion};
use crate::report::notes;
use crate::report::wording::{counted, listed};
use crate::tasks::config::Config;
use crate::work::Work;

pub fn ask(
    config: &Config,
    options: &SearchOptions,
    work: &Work,
) -> Result<(ThresholdQuestion, Combinations), Error> {
    let mut settings = settings_of(config, work)?;
    let aim = options.aim(&settings.threshold)?;
    let is_random = settings.has_random_first_seed();
    if let Some(folder) = options.output.as_ref().map(Folder::new) {
        check_is_no_dash(folder.path())?;
        foreign::spare_table(&folder, settings.table_name().as_deref())?;
        // A folder that has begun keeps the seed that it drew.
        if is_random && let Some(seed) = folder.first_seed_begun(options.overwrite) {
            settings.first_seed = Some(FirstSeed::Seed(seed).into());
        }
    }
    let note_on_runs = note_on_runs(&settings);
    // A stored search has candidates even if the user named none.
    let is_stored = config.folder().is_some_and(|folder| folder.current_search().is_some());
    let has_candidates = settings.get(aim.vary).is_some() && !is_stored;
    let (question, combinations) = ThresholdQuestion::new(aim, settings)?;

    if is_random {
        work.tell(Severity::Note, notes::on_random_first_seed(question.keys.first_seed));
    }
    for note in note_on_runs.into_iter().chain(notes::on_plan(&combinations.plan)) {
        work.tell(Severity::Routine, note);
    }
    let skipped: u64 =
        combinations.plan.points().map(|it| question.candidates_for(it).skipped()).sum();
    if has_candidates && skipped > 0 {
        let note =
            format!("skipping {} that the map has no place for", counted(skipped, "candidate"));
        work.tell(Severity::Routine, note);
    }
    Ok((question, combinations))
}

/// The config's settings. If it is the folder of a search, they are that search's.
fn settings_of(config: &Config, work: &Work) -> Result<Settings, Error> {
    let Some(folder) = config.folder() else { return config.points_only(work) };
    let Some(manifest) = folder.current_search() else { return config.points_only(work) };
    config.over(work.run(|task| folder.settings_of_search(&manifest, task))?, work)
}

/// Names the keys about runs, if the settings have any.
fn note_on_runs(settings: &Settings) -> Option<String> {
    let keys = [
        (Key::Runs, settings.runs.is_some()),
        (Key::Seeds, settings.seeds.is_some()),
        (Key::Margin, settings.margin.is_some()),
        (Key::SummaryOnly, settings.summary_only),
        (Key::ByRow, settings.by_row),
    ];
    let given = keys.into_iter().filter(|&(_, is_given)| is_given);
    let names: Vec<String> = given.map(|(key, _)| format!("`{key}`")).collect();
    (!names.is_empty()).then(|| {
        format!(
            "the search chooses its own runs, up to `max_runs`, and leaves out {}",
            listed(names)
        )
    })
}
