//! Advice on a config that is not TOML, in the terms of the mistakes that people make.

use std::sync::Arc;

use super::{Key, sets};
use crate::plan::{Origin, PlanError, SourceFile, abridged};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
/// The TOML parser's own limit.
const MAX_DEPTH: u32 = 80;

pub fn explain(file: &Arc<SourceFile>, error: &toml::de::Error) -> PlanError {
    let plain = if error.message().contains("recurs") {
        PlanError::new(format!("lists and tables may nest {MAX_DEPTH} deep at most"))
    } else {
        PlanError::new(error.message())
    };
    let Some(span) = error.span() else {
        return PlanError::new(format!("{}: {plain}", file.name));
    };
    let (before, after) = file.text.split_at(file.text.floor_char_boundary(span.start));
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let end = before.len() + after.find('\n').unwrap_or(after.len());
    let advised = if error.message().contains("duplicate") {
        PlanError::new("this key is given twice").help("keep one of the two")
    } else {
        advise(file.text[start..end].trim(), plain)
    };
    advised.at(&Origin::Config(Arc::clone(file), span))
}

fn advise(line: &str, plain: PlanError) -> PlanError {
    if line.starts_with("```") {
        return PlanError::new("a Markdown code fence is not TOML").help("remove both fences");
    }
    if line.starts_with([';', '%']) || line.starts_with("//") {
        return plain.help("a comment starts with #");
    }
    let code = line.split_once(" #").map_or(line, |(code, _)| code.trim_end());
    // Inside a value they may be meant, as an apostrophe is.
    let mut pieces = code.split(['=', '[', ']', ',']).map(str::trim);
    if pieces.any(|piece| piece.starts_with(CURLY_QUOTES) || piece.ends_with(CURLY_QUOTES)) {
        let straight = abridged(&code.replace(CURLY_QUOTES, "\""));
        return PlanError::new("curly quotes, as word processors type them, are not TOML's quotes")
            .help(format!("use straight ones: {straight}"));
    }
    match code.split_once('=') {
        Some((name, value)) => advise_on_value(name.trim(), value.trim(), plain),
        None if code.starts_with(char::is_alphabetic) => {
            plain.help("write each line as `key = value`, as in `zombies = 20`")
        }
        None => plain,
    }
}

fn advise_on_value(name: &str, value: &str, plain: PlanError) -> PlanError {
    let Some(key) = Key::named(name) else { return plain };
    let rewrite = |value: String| format!("write {key} = {}", abridged(&value));
    if value.is_empty() {
        return PlanError::new(format!("`{key}` has no value"))
            .help("give it one, or remove the line");
    }
    if name.contains(char::is_whitespace) {
        return plain.help(rewrite(value.to_owned()));
    }
    if value.starts_with('"') && value.contains('\\') {
        return PlanError::new("between double quotes, a backslash starts an escape")
            .help(rewrite(value.replace('"', "'")));
    }
    if value.starts_with('{') {
        return plain.help(sets::RANGE_TABLE);
    }
    let is_open = value.starts_with('[') && !value.ends_with(']');
    if is_open || value.starts_with("[[") || value.contains(['"', '\'']) && key != Key::Title {
        return plain;
    }
    let is_set = matches!(key, Key::Parameter(_) | Key::Seeds | Key::Population);
    if let Some(item) = sets::items(value).find(|item| is_set && sets::has_leading_zero(item)) {
        return sets::leading_zero(item);
    }
    if value.starts_with(['"', '\'']) {
        return plain;
    }
    if key == Key::SummaryOnly {
        return plain.help("write true or false, in lower case");
    }
    let bare = if key == Key::Title { value } else { value.trim_matches(['[', ']', ';', ',']) };
    let quote = if bare.contains(['\\', '"']) { '\'' } else { '"' };
    PlanError::new("this value needs quotes").help(rewrite(format!("{quote}{bare}{quote}")))
}
