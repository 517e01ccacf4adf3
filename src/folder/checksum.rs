//! Data files that are written and read with a running SHA-256.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Error;
use crate::engine::check;
use crate::error::{Context, if_present};

/// What a manifest says of a file, and a checkpoint of the start of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRecord {
    /// Not counting the header.
    pub rows: u64,
    pub bytes: u64,
    pub sha256: String,
}

impl FileRecord {
    /// Checks that a file is exactly the one recorded.
    pub fn check(&self, path: &Path, stop: &AtomicBool) -> Result<(), Error> {
        let file = if_present(File::open(path)).context("read", path)?;
        let file = file.ok_or_else(|| Error::damaged(path, "it is missing"))?;
        let bytes = file.metadata().context("read", path)?.len();
        if bytes != self.bytes {
            return Err(Error::damaged(
                path,
                format!("it has {bytes} bytes instead of {}", self.bytes),
            ));
        }
        self.check_start(&file, path, stop).map(drop)
    }

    /// Reads as much as is recorded, and returns the checksum's state at that place.
    fn check_start(&self, file: &File, path: &Path, stop: &AtomicBool) -> Result<Sha256, Error> {
        let (mut hasher, mut buffer, mut start) =
            (Sha256::new(), vec![0; 1 << 16], file.take(self.bytes));
        while let count @ 1.. = start.read(&mut buffer).context("read", path)? {
            hasher.update(&buffer[..count]);
            check(stop)?;
        }
        if start.limit() > 0 {
            return Err(Error::damaged(path, "it has been cut short"));
        }
        if hex(hasher.clone()) != self.sha256 {
            return Err(Error::damaged(path, "its checksum has changed since it was written"));
        }
        Ok(hasher)
    }
}

fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn sha256(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

/// A data file that is being written.
pub struct Part {
    path: PathBuf,
    file: File,
    hasher: Sha256,
    bytes: u64,
    rows: u64,
}

impl Part {
    pub fn create(path: PathBuf, header: &[u8]) -> Result<Self, Error> {
        let file = File::create(&path).context("create", &path)?;
        let mut part = Self { path, file, hasher: Sha256::new(), bytes: 0, rows: 0 };
        part.append(header)?;
        Ok(Self { rows: 0, ..part })
    }

    /// Goes on from a checkpoint, dropping whatever was written after it.
    pub fn resume(path: PathBuf, record: &FileRecord, stop: &AtomicBool) -> Result<Self, Error> {
        let file = if_present(OpenOptions::new().read(true).write(true).open(&path))
            .context("open", &path)?;
        let file = file.ok_or_else(|| Error::damaged(&path, "it is missing"))?;
        let hasher = record.check_start(&file, &path, stop)?;
        file.set_len(record.bytes).context("write", &path)?;
        Ok(Self { path, file, hasher, bytes: record.bytes, rows: record.rows })
    }

    /// Appends whole rows.
    pub fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.file.write_all(rows).context("write", &self.path)?;
        self.hasher.update(rows);
        self.bytes += rows.len() as u64;
        self.rows += memchr::memchr_iter(b'\n', rows).count() as u64;
        Ok(())
    }

    pub fn record(&self) -> FileRecord {
        FileRecord { rows: self.rows, bytes: self.bytes, sha256: hex(self.hasher.clone()) }
    }

    /// A job that puts what has been written on the disk, and that another thread can do.
    pub fn syncer(&self) -> Result<impl FnOnce() -> Result<(), Error> + Send + use<>, Error> {
        let (file, path) = (self.file.try_clone().context("write", &self.path)?, self.path.clone());
        Ok(move || file.sync_data().context("write", &path))
    }

    /// Puts the file on the disk and closes it.
    pub fn finish(self) -> Result<FileRecord, Error> {
        self.syncer()?()?;
        Ok(self.record())
    }
}
