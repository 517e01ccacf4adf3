//! Opens a folder for the tasks that only read it. They use whatever is left of it.

use std::io::Write;
use std::path::Path;

use crate::error::{Context, Error, ErrorKind};
use crate::folder::names::{MANIFEST, RUNS, SUMMARY};
use crate::folder::shards::Shards;
use crate::folder::stored::Stored;
use crate::folder::{Folder, Kind, Manifest, Results};
use crate::message::{Advice, Message, Severity};
use crate::sweep::{Sweep, SweepState};
use crate::table::encode::{self, CsvEncoder, SeriesForm};
use crate::work::Task;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Opened {
    Sweep(Results),
    /// It is left unread, since only its report needs all of its files.
    Search(Manifest),
}

/// The manifest of a folder's whole results or, if `partial` and there is one, its checkpoint. If
/// there is neither, the error says what is there instead.
pub fn manifest_of(folder: &Folder, partial: bool, task: &Task) -> Result<Manifest, Error> {
    let path = folder.path().display();
    if !folder.path().is_dir() {
        let flaw = if folder.path().exists() { "is not a folder" } else { "does not exist" };
        return Err(Error::refused(format!("{path} {flaw}")));
    }
    let is_partial = partial && folder.checkpoint().exists() && !folder.is_moving();
    match Manifest::read(&if is_partial { folder.checkpoint() } else { folder.file(MANIFEST) })? {
        Some(Manifest { shard: Some(shard), .. }) => {
            let parent = Folder::new(crate::folder::atomic::parent_of(folder.path()));
            Err(Error::refused(format!("{path} is only shard {shard} of a sweep"))
                .help(parent.advise("join it with the others", "merge")))
        }
        Some(manifest) => Ok(manifest),
        None if folder.has_unfinished_work() => {
            let error = Error::incomplete(format!("the sweep in {path} is unfinished"));
            Err(match folder.is_in_use() {
                true => error
                    .help(folder.advise("see how far it has come, since it is running", "show")),
                false => error.help(folder.advise("finish it", "run")),
            })
        }
        None => Err(match Shards::gather(folder, task)? {
            Some(shards) => {
                Error::incomplete(format!("{path} holds shards that are not merged yet"))
                    .help(shards.advice())
            }
            None => Error::refused(format!("{path} is not a results folder: it has no {MANIFEST}")),
        }),
    }
}

/// For a task that has `partial`, adds that to the ways on from an unfinished sweep.
pub fn offer_partial(folder: &Path, partial: bool, error: Error) -> Error {
    let is_unfinished =
        error.kind() == ErrorKind::Incomplete && Folder::new(folder).checkpoint().exists();
    match is_unfinished && !partial {
        true => error.help(Advice::set("use its finished points", "partial", true)),
        false => error,
    }
}

/// Opens a sweep or a search, and checks its files.
pub fn open(path: &Path, partial: bool, task: &Task) -> Result<Opened, Error> {
    let folder = &Folder::new(path);
    let manifest = manifest_of(folder, partial, task)?;
    check_files(folder, &manifest, task)?;
    if manifest.complete && folder.has_unfinished_work() {
        let warning = "these are the folder's complete results, not its unfinished work";
        task.tell(Severity::Warning, warning.to_owned());
    }
    Ok(match manifest.kind {
        Kind::Threshold => Opened::Search(manifest),
        Kind::Sweep => Opened::Sweep(readable(Results::new(folder, manifest, None, task)?, task)?),
    })
}

/// Fails if a file is damaged, and tells of those that are gone or have other line ends.
pub fn check_files(folder: &Folder, manifest: &Manifest, task: &Task) -> Result<(), Error> {
    if let changed @ [_, ..] = &manifest.check_files(folder, task)?[..] {
        task.tell(Severity::Warning, changed_line_ends(folder, manifest, changed));
    }
    for name in manifest.missing(folder) {
        let note = Message::new(format!("{} is missing", folder.file(name).display()));
        task.tell(Severity::Note, note.help(folder.advise_again("make it again", manifest.kind)));
    }
    Ok(())
}

pub fn changed_line_ends(folder: &Folder, manifest: &Manifest, files: &[&str]) -> Message {
    let (path, files) = (folder.path().display(), files.join(", "));
    let text = format!("in {path}, the line ends of {files} were changed to those of Windows");
    Manifest::on_line_ends(text).help(folder.advise_again("restore them", manifest.kind))
}

/// Cuts an unfinished sweep down to its finished points, and stands in for a deleted summary.
pub fn readable(mut results: Results, task: &Task) -> Result<Results, Error> {
    let totals = results.manifest.totals.clone();
    if results.is_partial() {
        if totals.points == 0 {
            let error = Error::incomplete(format!(
                "no point of {} is finished yet",
                results.path().display()
            ));
            return Err(error.help(results.folder.advise("see how far it has come", "show")));
        }
        results.plan = results.plan.start(totals.series, totals.points);
        // The runs of the series that is under way are left out, like its summaries.
        results.manifest.files.entry(RUNS.to_owned()).and_modify(|it| it.rows = totals.runs());
    } else if results.file(SUMMARY).is_none()
        && let Some(runs) = results.runs()?
    {
        let (columns, scratch) = (results.columns(), std::env::temp_dir());
        let mut file = tempfile::NamedTempFile::new().context("write in", &scratch)?;
        let mut write = |bytes: &[u8]| file.write_all(bytes).context("write in", &scratch);
        write(&encode::header(&columns.of_summaries()))?;
        let mut stored = Stored::new(vec![runs], task.stop)?;
        Sweep::new(&results.plan, task.engine, task.stop).run(
            &mut SweepState::default(),
            &CsvEncoder { columns, runs: false, series: SeriesForm::SummaryRows },
            &mut |job, scores| stored.recall(job, scores),
            |batch, state| {
                task.advance("games", state.games(), totals.games);
                batch.summaries.iter().try_for_each(|rows| write(rows))
            },
        )?;
        results.remade_summary = Some(file.into_temp_path());
    }
    Ok(results)
}
