//! Why a task did not succeed.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::engine::Stopped;
use crate::message::{Advice, Message};
use crate::plan::PlanError;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The keys, the options or a table cannot be used. Nothing was written.
    Input,
    /// A folder or a file is not to be touched, or is not what the task needs. Nothing was written.
    Refused,
    /// A later release wrote the folder. Nothing was written.
    NewerFormat,
    /// A stored file is not what was written.
    Damaged,
    /// Something that is needed is not there, or not finished.
    Incomplete,
    /// The system could not read or write.
    Io(io::ErrorKind),
    /// The task's [`Monitor`](crate::Monitor) cancelled it.
    Cancelled,
}

/// Why a task did not succeed, and what can be done about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<Message>,
}

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, and advice.
    pub fn message(&self) -> &Message {
        &self.message
    }

    pub(crate) fn new(kind: ErrorKind, text: impl Display) -> Self {
        Self { kind, message: Message::new(text).into() }
    }

    pub(crate) fn with_message(kind: ErrorKind, message: Message) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn input(text: impl Display) -> Self {
        Self::new(ErrorKind::Input, text)
    }

    pub(crate) fn refused(text: impl Display) -> Self {
        Self::new(ErrorKind::Refused, text)
    }

    pub(crate) fn incomplete(text: impl Display) -> Self {
        Self::new(ErrorKind::Incomplete, text)
    }

    pub(crate) fn damaged(path: &Path, why: impl Display) -> Self {
        Self::new(ErrorKind::Damaged, format!("{} is damaged: {why}", path.display()))
    }

    pub(crate) fn io(action: &str, path: &Path, source: io::Error) -> Self {
        let text = format!("cannot {action} {}: {source}", path.display());
        Self::new(ErrorKind::Io(source.kind()), text)
    }

    pub(crate) fn help(mut self, advice: impl Into<Advice>) -> Self {
        self.message.advice.push(advice.into());
        self
    }

    pub(crate) fn advice_mut(&mut self) -> &mut Vec<Advice> {
        &mut self.message.advice
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<PlanError> for Error {
    fn from(error: PlanError) -> Self {
        Self { kind: ErrorKind::Input, message: Box::new(error.into()) }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::new(ErrorKind::Cancelled, "interrupted")
    }
}

/// Says what was being done, and to which file, when an I/O error came.
pub trait Context<T> {
    fn context(self, action: &str, path: &Path) -> Result<T, Error>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: &str, path: &Path) -> Result<T, Error> {
        self.map_err(|source| Error::io(action, path, source))
    }
}

/// Turns "no such file" into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
