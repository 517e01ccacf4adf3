//! The names of the files in a results folder.

pub const MANIFEST: &str = "manifest.json";
pub const RUNS: &str = "runs.csv";
pub const SUMMARY: &str = "summary.csv";
pub const POINTS: &str = "points.csv";
pub const EFFECTS: &str = "effects.csv";
pub const BY_ROW: &str = "by-row.csv";
pub const TABLE_ROWS: &str = "table-rows.csv";
pub const THRESHOLDS: &str = "thresholds.csv";
pub const PROBES: &str = "probes.csv";
pub const REPORT: &str = "report.html";

/// A shard's rows, or with `summary_only` its tallies: named so that no script takes them for
/// the whole.
pub const SHARD_RUNS: &str = "shard-runs.csv";
pub const SHARD_TALLIES: &str = "shard-tallies.jsonl";

/// The answers that an unfinished search has found so far.
pub const ANSWERS: &str = "answers.jsonl";

/// The folder that holds a copy of each drawn map.
pub const MAPS: &str = "maps";

pub const UNFINISHED: &str = "unfinished";
pub const CHECKPOINT: &str = "checkpoint.json";
pub const LOCK: &str = ".lock";

/// Every file that a manifest may list, besides the copies of maps.
pub const DATA_FILES: [&str; 11] = [
    RUNS,
    SUMMARY,
    POINTS,
    EFFECTS,
    BY_ROW,
    TABLE_ROWS,
    THRESHOLDS,
    PROBES,
    SHARD_RUNS,
    SHARD_TALLIES,
    ANSWERS,
];
