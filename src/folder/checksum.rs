//! Whether a stored file is still the one that was written.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::error::{Context, Error, if_present};
use crate::work::Task;

/// What a manifest says of a file, and a checkpoint of the start of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRecord {
    /// Its lines, not counting the header of a CSV file.
    pub rows: u64,
    pub bytes: u64,
    pub sha256: String,
}

/// How a file that is not damaged stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Intact,
    /// It would be intact, but every line now ends in CR LF, as git makes them on Windows.
    WindowsLineEnds,
    Missing,
}

impl Condition {
    /// Judges a file by its first line alone.
    pub fn at_a_glance(path: &Path) -> Result<Self, Error> {
        let Some(file) = if_present(File::open(path)).context("read", path)? else {
            return Ok(Self::Missing);
        };
        let mut line = Vec::new();
        BufReader::new(io::Read::take(file, 1 << 24))
            .read_until(b'\n', &mut line)
            .context("read", path)?;
        Ok(if line.ends_with(b"\r\n") { Self::WindowsLineEnds } else { Self::Intact })
    }
}

impl FileRecord {
    /// Checks a file against this record. An unfinished one may go on past what is recorded.
    pub fn check(&self, path: &Path, is_whole: bool, task: &Task) -> Result<Condition, Error> {
        let condition = self.check_size(path, is_whole)?;
        if condition != Condition::Missing {
            self.copy(path, condition, &mut io::sink(), task)?;
        }
        Ok(condition)
    }

    /// As [`check`](Self::check), by the size alone.
    pub fn check_size(&self, path: &Path, is_whole: bool) -> Result<Condition, Error> {
        let condition = Condition::at_a_glance(path)?;
        if condition == Condition::Missing {
            return Ok(condition);
        }
        let bytes = path.metadata().context("read", path)?.len();
        let extra = bytes.wrapping_sub(self.bytes);
        let has_right_size = match condition {
            // Each line has gained a byte, and so has the header if the file has one.
            Condition::WindowsLineEnds => extra == self.rows + 1 || extra == self.rows,
            _ => extra == 0,
        };
        if bytes < self.bytes || (is_whole && !has_right_size) {
            return Err(Error::damaged(
                path,
                format!("it has {bytes} bytes instead of {}", self.bytes),
            ));
        }
        Ok(condition)
    }

    /// Copies the recorded part of a file, with the line ends that it was written with, and fails
    /// if its checksum is wrong. The hasher that it returns can go on with further bytes.
    pub fn copy(
        &self,
        path: &Path,
        condition: Condition,
        to: &mut dyn Write,
        task: &Task,
    ) -> Result<Sha256, Error> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path).context("read", path)?);
        let mut hasher = Sha256::new();
        let mut left = self.bytes;
        let mut stripped = Vec::new();
        while left > 0 {
            let mut bytes = file.fill_buf().context("read", path)?;
            let read = bytes.len();
            if read == 0 {
                return Err(Error::damaged(path, "it has been cut short"));
            }
            if condition == Condition::WindowsLineEnds {
                stripped.clear();
                stripped.extend(bytes.iter().filter(|&&byte| byte != b'\r'));
                bytes = &stripped;
            }
            let bytes = &bytes[..left.min(bytes.len() as u64) as usize];
            hasher.update(bytes);
            to.write_all(bytes).context("write", path)?;
            left -= bytes.len() as u64;
            file.consume(read);
            task.advance("bytes checked", self.bytes - left, self.bytes);
            task.check()?;
        }
        match hex(hasher.clone()) == self.sha256 {
            true => Ok(hasher),
            false => Err(Error::damaged(path, "its checksum has changed since it was written")),
        }
    }
}

pub fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn sha256(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}
