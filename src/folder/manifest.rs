//! `manifest.json`, and the checkpoint, which is the manifest of work that is not complete.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Error;
use super::checksum::{FileRecord, sha256};
use super::names::DATA_FILES;
use crate::error::{Context, if_present};
use crate::plan::PointCounts;
use crate::sweep::{Position, SeriesTally, Shard, Totals};

pub const FORMAT_VERSION: u64 = 2;
const PROGRAM: &str = "zombie-sweep";
/// The last key of the file. Its value is the SHA-256 of all that comes before the key.
const SEAL: &str = ",\n  \"seal\": ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Sweep,
    Threshold,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    pub program: String,
    pub program_version: String,
    pub kind: Kind,
    pub complete: bool,
    /// Its form depends on the kind.
    pub plan: serde_json::Value,
    pub shard: Option<Shard>,
    #[serde(rename = "census")]
    pub counts: PointCounts,
    pub totals: Totals,
    pub files: BTreeMap<String, FileRecord>,
    pub timings: Timings,
    /// In a checkpoint, the next game and the tallies of its series so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<(Position, SeriesTally)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timings {
    /// Wall time, added up over every start.
    pub seconds: f64,
    /// Those of the latest start.
    pub threads: usize,
    pub engine: String,
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Preamble {
    format_version: u64,
}

impl Manifest {
    /// The manifest of work that has not begun.
    pub fn new(kind: Kind, plan: &impl Serialize, is_new: bool) -> Self {
        Self {
            format_version: 1 + u64::from(is_new),
            program: PROGRAM.to_owned(),
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            kind,
            complete: false,
            plan: serde_json::to_value(plan).expect("a plan is plain data"),
            shard: None,
            counts: PointCounts::default(),
            totals: Totals::default(),
            files: BTreeMap::new(),
            timings: Timings::default(),
            resume: None,
        }
    }

    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let Some(bytes) = if_present(fs::read(path)).context("read", path)? else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(&bytes);
        let damaged = |error: serde_json::Error| Error::damaged(path, error);
        if !text.contains(PROGRAM) && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok() {
            return Err(Error::Refused(format!("{} was not written by {PROGRAM}", path.display())));
        }
        let Preamble { format_version: version } = serde_json::from_str(&text).map_err(damaged)?;
        if version > FORMAT_VERSION {
            return Err(Error::Newer { path: path.to_owned(), version });
        }
        if text.rsplit_once(SEAL).is_none_or(|(body, _)| sealed(body) != text) {
            return Err(Error::damaged(path, "it has changed since it was written"));
        }
        let manifest: Self = serde_json::from_str(&text).map_err(damaged)?;
        match manifest.files.keys().find(|name| !DATA_FILES.contains(&name.as_str())) {
            Some(name) => Err(Error::damaged(path, format!("it lists an unknown file, {name}"))),
            None => Ok(Some(manifest)),
        }
    }

    pub fn to_json(&self) -> String {
        // A checkpoint's tallies would take a line for each number.
        let json = if self.complete {
            serde_json::to_string_pretty(self)
        } else {
            serde_json::to_string(self)
        };
        let json = json.expect("a manifest is plain data");
        sealed(json[..json.len() - 1].trim_end())
    }

    /// The plan, for a manifest that was read from `path`.
    pub fn plan_as<P: DeserializeOwned>(&self, path: &Path) -> Result<P, Error> {
        P::deserialize(&self.plan).map_err(|error| Error::damaged(path, error))
    }
}

fn sealed(body: &str) -> String {
    format!("{body}{SEAL}\"{}\"\n}}\n", sha256(body.as_bytes()))
}
