//! A progress bar for work whose size is learnt as it goes. It shows only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub struct Meter(ProgressBar);

impl Meter {
    pub fn new(things: &'static str, quiet: bool) -> Self {
        let template = "{wide_bar} {percent:>3}%  {human_pos}/{human_len} {prefix}, {eta} left ";
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        Self(bar.with_style(style).with_prefix(things).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, done: u64, of: u64) {
        self.0.set_length(of);
        self.0.set_position(done);
    }
}
