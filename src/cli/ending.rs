//! What `run` and `merge` print once their work has ended.

use super::console;
use super::failure::Failure;
use super::monitor::Terminal;
use crate::Finished;
use crate::folder::maps;
use crate::report::wording::{counted, duration, grouped};

pub fn conclude(finished: &Finished, terminal: &Terminal) -> Result<(), Failure> {
    if !terminal.quiet
        && let Some(overview) = finished.overview()?
    {
        console::print(overview)?;
    }
    console::warn_of(&finished.warnings);
    terminal.note(what_was_done(finished));
    Ok(())
}

fn what_was_done(finished: &Finished) -> String {
    let path = finished.folder.display();
    if finished.was_complete {
        let way_on = "--overwrite plays it again";
        return format!("{path} is already complete, so nothing was played; {way_on}");
    }
    let mut games = counted(finished.games, "game");
    if finished.reused > 0 {
        games += &format!(" ({} of them already stored)", grouped(finished.reused));
    }
    let (time, threads) = (duration(finished.seconds), counted(finished.threads as u64, "thread"));
    format!("{games} in {time} on {threads}; {path} has {}", file_list(&finished.files))
}

/// The names of a folder's files. Its maps are only counted, since there may be a thousand.
pub fn file_list(files: &[String]) -> String {
    let mut names: Vec<String> = files.iter().filter(|it| !maps::is_copy(it)).cloned().collect();
    let copies = files.len() - names.len();
    if copies > 0 {
        names.push(counted(copies as u64, "map"));
    }
    names.join(", ")
}
