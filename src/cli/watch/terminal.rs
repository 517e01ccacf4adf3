//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::{panic, thread};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

/// A static, because the panic hook must reach it.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// The alternate screen in raw mode, until this is dropped.
pub struct Terminal {
    pub events: Receiver<io::Result<Event>>,
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        // Dropping comes too late for a panic's message, which would vanish with the screen.
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            give_back();
            report_panic(info);
        }));

        let (sender, events) = mpsc::channel();
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let taken = Self { events };
        execute!(io::stdout(), EnterAlternateScreen, Hide)?;
        // Reading never returns once the terminal has hung up, so it gets a thread of its own.
        thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Ok(taken)
    }

    /// Replaces what the screen shows, in one write so that it does not flicker.
    pub fn draw(&self, lines: &[String]) -> io::Result<()> {
        let mut bytes = Vec::new();
        for (row, line) in (0..).zip(lines) {
            queue!(bytes, MoveTo(0, row), Print(line), Clear(ClearType::UntilNewLine))?;
        }
        queue!(bytes, Clear(ClearType::FromCursorDown))?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes)?;
        stdout.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal is gone.
        let _ = execute!(io::stdout(), ResetColor, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
