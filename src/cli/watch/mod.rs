//! `play --watch`: a game animated in the terminal or, off one, printed turn by turn.

mod screen;
mod terminal;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use self::screen::Screen;
use self::terminal::Terminal;
use super::failure::Failure;
use super::{console, signals};
use crate::model::{Counter, Game, Outcome, Point, Run};
use crate::report::scoreboard::{self, FIGURES, POPULATIONS};

/// The speeds to choose from, in turns a second.
const SPEEDS: [u32; 8] = [1, 2, 5, 10, 20, 50, 100, 200];
/// The exercise's own pace: a turn every 100 ms.
const FIRST_SPEED: usize = 3;
/// The longest that a signal goes unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Refuses a terminal that cannot hold the map.
pub fn check_terminal_size(point: Point) -> Result<(), Failure> {
    if is_animated()
        && let Some(complaint) = complaint_about_size(point).map_err(lost_terminal)?
    {
        return Err(Failure::refused(format!(
            "{}: enlarge it, or write a page with --html FILE",
            complaint.join(" ")
        )));
    }
    Ok(())
}

/// Shows the game, and returns its row at the last turn shown.
pub fn watch(point: Point, seed: u64) -> Result<Run, Failure> {
    let game = Game::new(point.setup, seed);
    let mut viewer = Viewer { game, point, seed, speed: FIRST_SPEED, paused: false };
    if is_animated() {
        check_signals()?;
        #[cfg(unix)]
        signals::catch(signal_hook::consts::SIGHUP);
        let ending = viewer.animate();
        // A hang-up also makes drawing fail, but the signal is the cause.
        check_signals().and(ending)?;
    } else {
        viewer.print_frames()?;
    }
    Ok(viewer.row())
}

fn check_signals() -> Result<(), Failure> {
    if signals::have_come() { Err(Failure::Interrupted(None)) } else { Ok(()) }
}

fn is_animated() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// If the terminal is too small, a sentence that says so, in lines short enough to show there.
fn complaint_about_size(point: Point) -> io::Result<Option<[String; 3]>> {
    let (columns, rows) = crossterm::terminal::size()?;
    let (width, height) = screen::size_needed(point.setup.map_size);
    Ok((width > columns.into() || height > rows.into()).then(|| {
        [
            "this terminal is too small".to_owned(),
            format!("at {columns}×{rows}, since the game"),
            format!("needs {width}×{height}"),
        ]
    }))
}

fn lost_terminal(error: io::Error) -> Failure {
    Failure::failed(format!("cannot use the terminal: {error}"))
}

struct Viewer {
    game: Game,
    point: Point,
    seed: u64,
    /// An index into [`SPEEDS`].
    speed: usize,
    paused: bool,
}

impl Viewer {
    fn print_frames(&mut self) -> Result<(), Failure> {
        loop {
            let count = |counter| format!("{counter} {}", self.game.get(counter));
            let populations = POPULATIONS.map(|(_, counter)| count(counter)).join(", ");
            let figures = FIGURES.map(count).join(", ");
            let (turn, map) = (self.turn(), self.game.map());
            console::print(format_args!("Turn {turn}: {populations}\n{figures}\n{map}"))?;
            if self.is_over() {
                return Ok(());
            }
            self.step();
        }
    }

    /// Runs until the user quits, so that the last turn stays in view.
    fn animate(&mut self) -> Result<(), Failure> {
        let screen = Screen { colour: console::wants_colour(&io::stdout()) };
        let terminal = Terminal::take().map_err(lost_terminal)?;
        loop {
            let began = Instant::now();
            let complaint = complaint_about_size(self.point).map_err(lost_terminal)?;
            let is_running = complaint.is_none() && !self.paused && !self.is_over();
            let lines = match complaint {
                Some(lines) => lines.into(),
                None => screen.lines(&self.game, self.point, &self.status()),
            };
            terminal.draw(&lines).map_err(lost_terminal)?;

            let next_turn = is_running.then(|| began + Duration::from_secs(1) / SPEEDS[self.speed]);
            match wait(&terminal, next_turn)? {
                None => self.step(),
                Some(Event::Key(key)) if key.is_press() => {
                    if !self.obey(key)? {
                        return Ok(());
                    }
                }
                Some(_) => {}
            }
        }
    }

    /// Acts on a key, and returns whether to go on.
    fn obey(&mut self, key: KeyEvent) -> Result<bool, Failure> {
        match key.code {
            // In raw mode, Ctrl-C is a key like any other.
            KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return Err(Failure::Interrupted(None));
            }
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(false),
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('n' | 'N') | KeyCode::Right => {
                self.paused = true;
                self.step();
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            KeyCode::Char('-') | KeyCode::Down => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
        Ok(true)
    }

    fn status(&self) -> String {
        if self.is_over() {
            return scoreboard::verdict(&self.row());
        }
        let state = if self.paused { "Paused" } else { "Playing" };
        format!("{state} at {} turns/s", SPEEDS[self.speed])
    }

    fn step(&mut self) {
        if !self.is_over() {
            self.game.step();
        }
    }

    fn turn(&self) -> u32 {
        self.game.get(Counter::TurnsPlayed)
    }

    fn is_over(&self) -> bool {
        self.turn() == self.point.turns || self.game.outcome() != Outcome::Undecided
    }

    /// The game as it stands. One that was left early is the row of a lower turn limit.
    fn row(&self) -> Run {
        let turns = if self.is_over() { self.point.turns } else { self.turn() };
        Run { point: Point { turns, ..self.point }, seed: self.seed, score: self.game.score() }
    }
}

/// The next key or change of size, unless the deadline comes first.
fn wait(terminal: &Terminal, deadline: Option<Instant>) -> Result<Option<Event>, Failure> {
    loop {
        check_signals()?;
        let left = deadline.map_or(Duration::MAX, |at| at.duration_since(Instant::now()));
        match terminal.events.recv_timeout(left.min(POLL_INTERVAL)) {
            Ok(event) => return event.map(Some).map_err(lost_terminal),
            Err(_) if left <= POLL_INTERVAL => return Ok(None),
            Err(_) => {}
        }
    }
}
