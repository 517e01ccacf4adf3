//! What is wrong with a user's input, where, and how to mend it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::message::{Advice, Message, Setting};

/// A file that the user wrote, as decoded text.
#[derive(Debug, PartialEq, Eq)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// Where a setting came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// Nowhere that can be pointed at: a default, or a caller of the library.
    #[default]
    Unknown,
    /// An option that was given by itself, as a flag or a keyword.
    Option(Setting),
    /// These bytes of a config.
    Config(Arc<SourceFile>, Range<usize>),
    /// A line of a table, or a row of a sheet, counted from 1.
    Line(String, u64),
}

/// A plan that cannot be run. The message names the cause and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanError {
    message: String,
    origin: Origin,
    advice: Vec<Advice>,
}

impl PlanError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), origin: Origin::Unknown, advice: Vec::new() }
    }

    pub(crate) fn at(self, origin: &Origin) -> Self {
        Self { origin: origin.clone(), ..self }
    }

    /// As [`at`](Self::at), unless the error has a place already.
    pub(crate) fn or_at(self, origin: &Origin) -> Self {
        if self.origin == Origin::Unknown { self.at(origin) } else { self }
    }

    /// Says in which scenario the error came up.
    pub(crate) fn in_scenario(self, name: &str) -> Self {
        Self { message: format!("in the scenario `{name}`, {}", self.message), ..self }
    }

    pub(crate) fn help(mut self, advice: impl Into<Advice>) -> Self {
        self.advice.push(advice.into());
        self
    }
}

impl From<PlanError> for Message {
    fn from(PlanError { message, origin, advice }: PlanError) -> Self {
        let (subject, text) = match origin {
            Origin::Unknown => (None, message),
            Origin::Option(option) => (Some(option), message),
            Origin::Line(name, line) => (None, format!("{name}, line {line}: {message}")),
            Origin::Config(file, span) => {
                let before = file.text.bytes().take(span.start);
                let line = 1 + before.filter(|&byte| byte == b'\n').count();
                (None, format!("{}, line {line}: {message}\n{}", file.name, excerpt(&file, &span)))
            }
        };
        Self { subject, text, advice }
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Message::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for PlanError {}

/// The lines of a span, with the span underlined.
fn excerpt(file: &SourceFile, span: &Range<usize>) -> String {
    let mark = AnnotationKind::Primary.span(span.clone());
    let group =
        Group::with_level(Level::ERROR).element(Snippet::source(&file.text).annotation(mark));
    Renderer::plain().render(&[group])
}

/// A user's text for a message: cut short, and with nothing that a terminal would act on.
pub fn abridged(text: &str) -> String {
    const LENGTH: usize = 60;
    let shown = text.chars().take(LENGTH).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}
