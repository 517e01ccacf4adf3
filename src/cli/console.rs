//! Printing that never panics: results to standard output, all else to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crossterm::style::{Color, Stylize};

use super::failure::Failure;
use crate::Message;
use crate::message::words::printable_lines;
use crate::report::Flags;

/// Prints a result, and a line end.
pub fn print(text: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout().lock(), "{text}").map_err(Failure::stdout)
}

/// As [`print`], for lines that may quote a user's text, such as a folder's name.
pub fn print_escaped(text: &str) -> Result<(), Failure> {
    print(printable_lines(text))
}

pub fn note(text: impl Display) {
    tell("note", Color::Cyan, text);
}

pub fn warning(text: impl Display) {
    tell("warning", Color::Yellow, text);
}

pub fn warn_of(warnings: &[Message]) {
    for message in warnings {
        warning(message.spelled(&Flags));
    }
}

pub fn error(text: impl Display) {
    tell("error", Color::Red, text);
}

fn tell(label: &str, colour: Color, text: impl Display) {
    let text = printable_lines(&text.to_string());
    let mut stderr = io::stderr().lock();
    // If standard error is gone, there is nobody left to tell.
    let _ = if wants_colour(&stderr) {
        writeln!(stderr, "{}: {text}", label.with(colour).bold())
    } else {
        writeln!(stderr, "{label}: {text}")
    };
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
