//! `manifest.json`, and the checkpoint, which is the manifest of work that is not complete.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::checksum::{Condition, FileRecord, sha256};
use super::layout::Folder;
use super::maps;
use super::names::{DATA_FILES, MANIFEST};
use crate::engine::Engine;
use crate::error::{Context, Error, ErrorKind, if_present};
use crate::message::Message;
use crate::plan::{Plan, PointCounts};
use crate::sweep::{Position, SeriesTally, Shard, Totals};
use crate::work::Task;

/// The newest format. A folder gets the oldest one that can hold it.
const FORMAT_VERSION: u64 = 3;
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
    /// A sweep's keys, or a search's question.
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
    /// The threads and the engine are those of the latest start.
    pub threads: usize,
    pub engine: String,
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Preamble {
    format_version: u64,
}

impl Manifest {
    /// The manifest of work that is about to begin on the current rayon pool. `keys` is what it
    /// stores of the plan.
    pub fn new(kind: Kind, keys: &impl Serialize, plan: &Plan, engine: Engine) -> Self {
        // Format 1 has no `table-rows.csv`.
        let oldest = if kind == Kind::Sweep && plan.design().is_some() { 2 } else { 1 };
        Self {
            format_version: plan.record().format_version().max(oldest),
            program: PROGRAM.to_owned(),
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            kind,
            complete: false,
            plan: serde_json::to_value(keys).expect("a plan is plain data"),
            shard: None,
            counts: *plan.counts(),
            totals: Totals::default(),
            files: BTreeMap::new(),
            timings: Timings {
                seconds: 0.0,
                threads: rayon::current_num_threads(),
                engine: engine.path_name(),
            },
            resume: None,
        }
    }

    /// Reads a manifest or a checkpoint, if the file is there.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let Some(bytes) = if_present(fs::read(path)).context("read", path)? else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let damaged = |error: serde_json::Error| Error::damaged(path, error);
        if !text.contains(PROGRAM) && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok() {
            return Err(Error::refused(format!("{} was not written by {PROGRAM}", path.display())));
        }
        let Preamble { format_version: version } = serde_json::from_str(&text).map_err(damaged)?;
        if version > FORMAT_VERSION {
            let path = path.display();
            let text = format!(
                "{path} has format version {version}, and this zombie-sweep reads up to {FORMAT_VERSION}"
            );
            return Err(Error::new(ErrorKind::NewerFormat, text)
                .help("upgrade zombie-sweep, or choose another folder"));
        }
        if text.rsplit_once(SEAL).is_none_or(|(body, _)| sealed(body) != text) {
            return Err(Error::damaged(path, "it has changed since it was written"));
        }
        let manifest: Self = serde_json::from_str(&text).map_err(damaged)?;
        let is_known = |name: &str| DATA_FILES.contains(&name) || maps::is_copy(name);
        match manifest.files.keys().find(|name| !is_known(name)) {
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
        let without_closing_brace = &json[..json.len() - 1];
        sealed(without_closing_brace.trim_end())
    }

    pub fn plan_as<P: DeserializeOwned>(&self, folder: &Folder) -> Result<P, Error> {
        P::deserialize(&self.plan).map_err(|error| Error::damaged(&self.own_path(folder), error))
    }

    /// Where this record itself lies.
    pub fn own_path(&self, folder: &Folder) -> PathBuf {
        if self.complete { folder.file(MANIFEST) } else { folder.checkpoint() }
    }

    /// Where one of the files that it lists lies.
    pub fn path_of(&self, folder: &Folder, name: &str) -> PathBuf {
        if self.complete { folder.file(name) } else { folder.part(name) }
    }

    /// The files that it lists, and that are gone.
    pub fn missing(&self, folder: &Folder) -> Vec<&str> {
        let names = self.files.keys().map(String::as_str);
        names.filter(|name| !self.path_of(folder, name).exists()).collect()
    }

    /// The games that are saved, those of the series that is under way among them.
    pub fn games_done(&self) -> u64 {
        self.totals.games + self.resume.as_ref().map_or(0, |(position, _)| position.games)
    }

    /// Its totals. A scenario or a map that was read from JSON belongs to no plan, so the one
    /// point that they name gets this plan's labels.
    pub fn totals_with_labels_of(&self, plan: &Plan) -> Totals {
        let mut totals = self.totals.clone();
        if let Some(most) = &mut totals.most_cut_short {
            most.point.setup = plan.adopt(most.point.setup).unwrap_or(most.point.setup);
        }
        totals
    }

    /// As [`check_files`](Self::check_files), by the sizes alone.
    pub fn check_sizes(&self, folder: &Folder) -> Result<(), Error> {
        for (name, record) in &self.files {
            record.check_size(&self.path_of(folder, name), self.complete)?;
        }
        Ok(())
    }

    /// Fails if a file that is there is damaged. Returns those whose line ends have changed.
    pub fn check_files(&self, folder: &Folder, task: &Task) -> Result<Vec<&str>, Error> {
        let mut changed = Vec::new();
        for (name, record) in &self.files {
            let condition = record.check(&self.path_of(folder, name), self.complete, task)?;
            if condition == Condition::WindowsLineEnds {
                changed.push(name.as_str());
            }
        }
        Ok(changed)
    }

    /// Adds to a text about changed line ends how to keep that from happening again.
    pub fn on_line_ends(text: String) -> Message {
        Message::new(text)
            .help("git changes line ends on Windows, unless .gitattributes has `* -text`")
    }
}

fn sealed(body: &str) -> String {
    format!("{body}{SEAL}\"{}\"\n}}\n", sha256(body.as_bytes()))
}
