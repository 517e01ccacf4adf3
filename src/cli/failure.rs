//! How a command can end early, and the exit code of each way.

use std::fmt::Display;
use std::io;

use crate::engine::Stopped;
use crate::folder::Error;
use crate::plan::PlanError;

#[derive(Debug)]
pub enum Failure {
    /// Something went wrong while working: exit code 1.
    Failed(String),
    /// Bad input, or a folder that must not be touched, with nothing written: exit code 2.
    Refused(String),
    /// Stopped by this signal: exit code 128 + its number.
    Interrupted(u8),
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

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Failed(_) => 1,
            Self::Refused(_) => 2,
            Self::Interrupted(signal) => 128 + signal,
            Self::PipeClosed => 0,
        }
    }
}

impl From<PlanError> for Failure {
    fn from(error: PlanError) -> Self {
        Self::refused(crate::Message::from(error).spelled(&crate::report::Flags))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(_) | Error::Newer { .. } => Self::refused(error),
            _ => Self::failed(error),
        }
    }
}

/// Work stops only for a signal or after another failure, and those are reported instead.
impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Error::from(stopped).into()
    }
}
