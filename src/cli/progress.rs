//! The progress bar, which shows only on a terminal.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::console;
use super::wording::counted;
use crate::folder::Status;
use crate::plan::Plan;
use crate::sweep::{Progress, Shard};

pub struct Bar {
    bar: ProgressBar,
    /// With a margin the number of games is not known in advance.
    counts_series: bool,
    quiet: bool,
}

impl Bar {
    pub fn new(plan: &Plan, shard: Option<Shard>, quiet: bool) -> Self {
        let counts_series = plan.margin().is_some();
        let games = shard.unwrap_or(Shard::WHOLE).games(plan);
        let (length, counts) = match counts_series {
            true => (games / plan.seeds().len(), "{msg}"),
            false => (games, "{human_pos}/{human_len} games"),
        };
        let colour = if console::wants_colour(&std::io::stderr()) { ":.green" } else { "" };
        let template = format!("{{wide_bar{colour}}} {{percent:>3}}%  {counts}, {{eta}} left ");
        let target =
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let bar = ProgressBar::with_draw_target(Some(length), target);
        bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
        Self { bar, counts_series, quiet }
    }

    pub fn show(&self, status: Status) {
        match status {
            Status::Starting(progress) => {
                if progress.games() > 0 && !self.quiet {
                    console::note(format!("going on after {}", counted(progress.games(), "game")));
                }
                self.advance(progress);
                self.bar.reset_eta();
            }
            Status::Advanced(progress) => self.advance(progress),
        }
    }

    fn advance(&self, progress: &Progress) {
        if self.counts_series {
            self.bar.set_message(counted(progress.games(), "game"));
        }
        self.bar.set_position(if self.counts_series {
            progress.totals.series
        } else {
            progress.games()
        });
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
