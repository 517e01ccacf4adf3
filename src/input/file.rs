//! A file's bytes, up to a limit, and their text, whatever saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::plan::{Origin, PlanError};

pub const MIB: u64 = 1 << 20;

/// Reads a file, a pipe or a device, but never much past the limit. `kind` names it in errors.
pub fn read(path: &Path, kind: &str, limit: u64) -> Result<Vec<u8>, PlanError> {
    let name = path.display().to_string();
    if path.is_dir() {
        return Err(PlanError::new(format!("{name} is a folder, not a {kind}")));
    }
    read_from(File::open(path), &name, kind, limit)
}

pub fn read_from(
    source: io::Result<impl Read>,
    name: &str,
    kind: &str,
    limit: u64,
) -> Result<Vec<u8>, PlanError> {
    let mut bytes = Vec::new();
    let size = source
        .and_then(|source| source.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| PlanError::new(format!("cannot read the {kind} {name}: {error}")))?;
    if size as u64 > limit {
        let limit = limit / MIB;
        return Err(PlanError::new(format!("{name} is past the {limit} MiB limit of a {kind}")));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Windows-1252, and turns every line end into `\n`.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, PlanError> {
    let (text, _, _) = encoding(bytes).decode(bytes);
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let mut text = text.replace("\r\n", "\n");
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    let Some(at) = text.find('\0') else { return Ok(text) };
    let line = text[..at].matches('\n').count() as u64 + 1;
    Err(PlanError::new("this is not text: it holds a zero byte")
        .at(&Origin::Line(name.to_owned(), line))
        .help("save the file as UTF-8 text"))
}

/// The encoding of a file with no byte order mark. Where there is one, it wins.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
