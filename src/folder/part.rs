//! A data file that is being written, with a running checksum.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::atomic::sync;
use super::checksum::{Condition, FileRecord, hex};
use super::lock::{Anchor, Locked};
use super::maps;
use super::names::MAPS;
use crate::error::{Context, Error};
use crate::work::Task;

pub struct Part {
    pub file: Anchor,
    hasher: Sha256,
    bytes: u64,
    rows: u64,
}

impl Part {
    pub fn create(folder: &Locked, name: &str, header: &[u8]) -> Result<Self, Error> {
        folder.anchor().check()?;
        let path = folder.part(name);
        let file = File::create(&path).context("create", &path)?;
        let mut part =
            Self { file: Anchor::new(path, file)?, hasher: Sha256::new(), bytes: 0, rows: 0 };
        part.append(header)?;
        // The header is not a row.
        Ok(Self { rows: 0, ..part })
    }

    /// Writes a whole table with its header, or a map's copy, and puts it on the disk.
    pub fn write(folder: &Locked, name: &str, bytes: &[u8]) -> Result<FileRecord, Error> {
        let header_length = if maps::is_copy(name) {
            let copies = folder.work().join(MAPS);
            folder.anchor().check()?;
            fs::create_dir_all(&copies).context("create", &copies)?;
            0
        } else {
            memchr::memchr(b'\n', bytes).map_or(0, |line_end| line_end + 1)
        };
        let (header, rows) = bytes.split_at(header_length);
        let mut part = Self::create(folder, name, header)?;
        part.append(rows)?;
        part.finish()
    }

    /// Goes on from a checkpoint, dropping whatever was written after it.
    pub fn resume(path: PathBuf, record: &FileRecord, task: &Task) -> Result<Self, Error> {
        if !path.exists() {
            return Err(Error::damaged(&path, "it is missing"));
        }
        let hasher = record.copy(&path, Condition::Intact, &mut io::sink(), task)?;
        let mut file = File::options().write(true).open(&path).context("open", &path)?;
        file.set_len(record.bytes)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .context("write", &path)?;
        Ok(Self { file: Anchor::new(path, file)?, hasher, bytes: record.bytes, rows: record.rows })
    }

    /// Appends whole rows.
    pub fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.file.file().write_all(rows).context("write", self.file.path())?;
        self.hasher.update(rows);
        self.bytes += rows.len() as u64;
        self.rows += memchr::memchr_iter(b'\n', rows).count() as u64;
        Ok(())
    }

    pub fn record(&self) -> FileRecord {
        FileRecord { rows: self.rows, bytes: self.bytes, sha256: hex(self.hasher.clone()) }
    }

    /// Puts the file on the disk and closes it.
    pub fn finish(self) -> Result<FileRecord, Error> {
        put_on_disk(&self.file)?;
        Ok(self.record())
    }
}

pub fn put_on_disk(part: &Anchor) -> Result<(), Error> {
    sync(part.file()).context("write", part.path())?;
    part.check()
}
