//! Advice on a config that is not TOML, in the terms of the mistakes that people make.

use std::sync::Arc;

use super::key::Key;
use super::number::{WHOLE, whole_number};
use super::sets;
use crate::plan::{Form, Origin, PlanError, SourceFile, abridged};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
pub const BACKSLASH: &str = "between double quotes, a backslash starts an escape";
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
        None if sets::items(code.trim_end_matches(']'), WHOLE.into()).is_ok_and(has_range) => {
            PlanError::new("a range needs quotes").help(r#"write a list as [1, "5-9"]"#)
        }
        None => plain,
    }
}

fn has_range(items: Vec<sets::Item>) -> bool {
    items.iter().any(|item| item.span.from != item.span.to)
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
        return PlanError::new(BACKSLASH).help(rewrite(value.replace('"', "'")));
    }
    if value.starts_with('{') {
        let percentages = r#"put percentages in quotes: { from = "3%", to = "8%", step = "1%" }"#;
        return plain.help(if value.contains('%') { percentages } else { sets::RANGE_TABLE });
    }
    let is_open_or_nested =
        value.starts_with('[') && !value.ends_with(']') || value.starts_with("[[");
    let has_quotes =
        value.starts_with(['"', '\'']) || value.contains(['"', '\'']) && key != Key::Title;
    if is_open_or_nested || has_quotes {
        return plain;
    }
    let bare = if key == Key::Title { value } else { value.trim_matches(['[', ']', ';', ',']) };
    // Suggest quotes only where they would be enough.
    let other_flaw = match key.form() {
        Form::Switch => return plain.help("write true or false, in lower case"),
        Form::Scenarios | Form::Search => return plain,
        Form::Levels(parameter) if parameter.is_number() => {
            sets::items(bare, parameter.domain().into()).err()
        }
        Form::Seeds | Form::Set => sets::items(bare, WHOLE.into()).err(),
        Form::Whole => whole_number(bare).err().map(PlanError::from),
        _ => None,
    };
    let quote = if bare.contains(['\\', '"']) { '\'' } else { '"' };
    other_flaw.unwrap_or_else(|| {
        PlanError::new("this value needs quotes").help(rewrite(format!("{quote}{bare}{quote}")))
    })
}
