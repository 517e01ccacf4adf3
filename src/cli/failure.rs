//! How a command can end early, and the exit code of each way.

use std::fmt::Display;
use std::{io, panic};

use crate::export::write_failure;
use crate::report::Flags;
use crate::{Error, ErrorKind};

#[derive(Debug)]
pub enum Failure {
    /// Something went wrong while working: exit code 1.
    Failed(String),
    /// Bad input, or a folder that must not be touched, with nothing written: exit code 2.
    Refused(String),
    /// Stopped by a signal, with what there is to say about that: exit code 128 + its number.
    Interrupted(Option<String>),
    /// Whoever read standard output has gone, which is no error.
    PipeClosed,
}

impl Failure {
    pub fn failed(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
    }

    /// A failed write to standard output.
    pub fn stdout(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::failed(format!("cannot write to standard output: {error}")),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let text = error.message().spelled(&Flags);
        match error.kind() {
            ErrorKind::Input | ErrorKind::Refused | ErrorKind::NewerFormat => Self::Refused(text),
            ErrorKind::Cancelled => Self::Interrupted(Some(text)),
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Self::PipeClosed,
            ErrorKind::Damaged | ErrorKind::Incomplete | ErrorKind::Io(_) => Self::Failed(text),
        }
    }
}

/// The workbook libraries panic on a damaged file or a full disk. That is caught and told as an
/// error, so the panic itself goes unprinted.
pub fn hide_workbook_panics() {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let is_in_reader = panic.location().is_some_and(|at| at.file().contains("calamine"));
        if !is_in_reader && write_failure(panic.payload()).is_none() {
            print_panic(panic);
        }
    }));
}
