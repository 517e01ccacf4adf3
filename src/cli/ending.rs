//! What `run` and `merge` print once their work has ended.

use super::console;
use super::failure::Failure;
use super::monitor::Terminal;
use crate::Finished;
use crate::report::wording::{counted, duration, grouped};

pub fn conclude(finished: &Finished, terminal: &Terminal) -> Result<(), Failure> {
    if !terminal.quiet {
        finished.overview()?.iter().try_for_each(console::print)?;
    }
    console::warn_of(&finished.warnings);
    let Finished { games, reused, seconds, threads, .. } = *finished;
    let (path, files) = (finished.folder.display(), finished.files.join(", "));
    let stored = if reused > 0 {
        format!(" ({} of them already stored)", grouped(reused))
    } else {
        String::new()
    };
    let (games, threads) = (counted(games, "game"), counted(threads as u64, "thread"));
    terminal.note(match finished.was_complete {
        true => {
            format!("{path} is already complete, so nothing was played; --overwrite plays it again")
        }
        false => {
            format!("{games}{stored} in {} on {threads}; {path} has {files}", duration(seconds))
        }
    });
    Ok(())
}
