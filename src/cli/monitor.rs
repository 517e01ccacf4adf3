//! What a command shows while its task runs: notes, warnings and the progress bar.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{console, signals};
use crate::report::Flags;
use crate::report::wording::{duration, grouped};
use crate::{Message, Monitor, Progress, Severity};

pub struct Terminal {
    /// Whether to leave out routine notes, and the bar.
    pub quiet: bool,
    shows_bar: bool,
    /// Whether a signal is to cancel the task, and not to end the process at once.
    pub catches_signals: bool,
    bar: RefCell<Option<Bar>>,
}

/// The progress bar of one step of a task. It shows only on a terminal.
struct Bar {
    bar: ProgressBar,
    /// When this step was first seen, and how it stood then.
    since: Instant,
    first: Progress,
}

impl Terminal {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, shows_bar: !quiet, catches_signals: true, bar: RefCell::default() }
    }

    /// For a command that prints rows of CSV as it works. If they go to the terminal, there is no
    /// bar, which would be mixed up with them.
    pub fn printing_rows(quiet: bool) -> Self {
        Self { shows_bar: !quiet && !io::stdout().is_terminal(), ..Self::new(quiet) }
    }

    /// Prints a routine note, unless the terminal is to be quiet.
    pub fn note(&self, text: impl Display) {
        if !self.quiet {
            console::note(text);
        }
    }
}

impl Monitor for Terminal {
    fn is_cancelled(&self) -> bool {
        self.catches_signals && signals::have_come()
    }

    fn progress(&self, progress: Option<Progress>) {
        let mut bar = self.bar.borrow_mut();
        let is_same_step = |bar: &Bar| {
            progress.is_some_and(|now| now.unit == bar.first.unit && now.done >= bar.first.done)
        };
        *bar = bar.take().filter(is_same_step);
        if self.shows_bar
            && let Some(now) = progress
        {
            bar.get_or_insert_with(|| Bar::new(now)).show(now);
        }
    }

    fn message(&self, severity: Severity, message: &Message) {
        let text = message.spelled(&Flags);
        match severity {
            Severity::Routine => self.note(text),
            Severity::Note => console::note(text),
            Severity::Warning => console::warning(text),
        }
    }
}

impl Bar {
    fn new(first: Progress) -> Self {
        let colour = if console::wants_colour(&io::stderr()) { ":.green" } else { "" };
        let style = ProgressStyle::with_template(&format!("{{wide_bar{colour}}} {{msg}} "));
        let bar = ProgressBar::new(1).with_style(style.expect("the template is valid"));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), since: Instant::now(), first }
    }

    fn show(&self, now: Progress) {
        self.bar.set_length(now.total.unwrap_or(u64::MAX));
        self.bar.set_position(now.done);
        let seen = now.done - self.first.done;
        self.bar.set_message(caption(now, seen, self.since.elapsed().as_secs_f64()));
    }
}

/// The text beside the bar. The time that is left is estimated from the `seen` units that were done
/// in these `seconds`, and is not given before there are any.
pub fn caption(
    Progress { unit, done, total, is_estimate }: Progress,
    seen: u64,
    seconds: f64,
) -> String {
    let so_far = format!("{} so far", duration(seconds));
    let Some(total) = total.map(|total| total.max(done).max(1)) else {
        return if done == 0 {
            format!("{unit}, {so_far}")
        } else {
            format!("{} {unit}, {so_far}", grouped(done))
        };
    };
    let time = match seen {
        0 => so_far,
        _ => {
            let seconds_left = seconds * (total - done) as f64 / seen as f64;
            format!("about {} left", duration(seconds_left.max(1.0)))
        }
    };
    let percent = 100 * u128::from(done) / u128::from(total);
    let about = if is_estimate { "about " } else { "" };
    format!("{percent:>3}%  {} of {about}{} {unit}, {time}", grouped(done), grouped(total))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caption_promises_no_time_that_it_cannot_know() {
        let games = |done, total, is_estimate| Progress { unit: "games", done, total, is_estimate };
        assert_eq!(
            caption(games(0, Some(1000), false), 0, 7.0),
            "  0%  0 of 1,000 games, 7.0 s so far"
        );
        assert_eq!(caption(games(40, None, true), 40, 2.0), "40 games, 2.0 s so far");
        assert_eq!(
            caption(games(600, Some(1000), true), 100, 5.0),
            " 60%  600 of about 1,000 games, about 20.0 s left"
        );
    }
}
