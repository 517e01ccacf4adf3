//! Why work on a results folder did not succeed.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::Stopped;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder is not to be touched, and nothing was written.
    #[error("{0}")]
    Refused(String),
    #[error(
        "{path} has format version {version}, which is too new for this zombie-sweep\n\
         help: upgrade zombie-sweep, or choose another folder"
    )]
    Newer { path: PathBuf, version: u64 },
    #[error("{path} is damaged: {why}")]
    Damaged { path: PathBuf, why: String },
    /// Something that is needed is not there, or not whole.
    #[error("{0}")]
    Incomplete(String),
    #[error("cannot {action} {path}: {source}")]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("stopped")]
    Stopped,
}

impl Error {
    pub fn damaged(path: &Path, why: impl Display) -> Self {
        Self::Damaged { path: path.to_owned(), why: why.to_string() }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Says what was being done, and to which file, when an I/O error came.
pub trait Context<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|source| Error::Io { action, path: path.to_owned(), source })
    }
}

/// Turns "no such file" into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
