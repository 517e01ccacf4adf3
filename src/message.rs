//! What the library has to say, in a form that each front end can put in its own words.
//!
//! A text names an option by its key, as in `summary_only`. What to do about it is [`Advice`],
//! which a [`Spelling`] turns into flags, keywords or lines of a config.

pub mod words;

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use self::words::printable_lines;

/// An option's key, and its value as text. A switch has the value `true`.
pub type Setting = (&'static str, String);

/// A way to mend a problem, or to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Advice {
    /// Something that words alone can say.
    Words(String),
    /// For this purpose, do the same again with these options.
    #[non_exhaustive]
    Set { purpose: String, options: Vec<Setting> },
    /// For this purpose, give a folder and these options to a task, such as `run` or `merge`.
    #[non_exhaustive]
    Do { purpose: String, task: &'static str, folder: PathBuf, options: Vec<Setting> },
}

impl Advice {
    /// `purpose` reads on from "to", as in "replace these results".
    pub(crate) fn set(purpose: impl Display, key: &'static str, value: impl Display) -> Self {
        Self::Set { purpose: purpose.to_string(), options: vec![(key, value.to_string())] }
    }

    pub(crate) fn task(purpose: impl Display, task: &'static str, folder: &Path) -> Self {
        let (purpose, folder) = (purpose.to_string(), folder.to_owned());
        Self::Do { purpose, task, folder, options: Vec::new() }
    }

    /// Turns advice to set some options into advice to give them to a task, with a folder.
    pub(crate) fn for_task(self, task: &'static str, folder: &Path) -> Self {
        match self {
            Self::Set { purpose, options } => {
                Self::Do { purpose, task, folder: folder.to_owned(), options }
            }
            other => other,
        }
    }

    /// This advice with one more option.
    pub(crate) fn and(mut self, key: &'static str, value: impl Display) -> Self {
        if let Self::Set { options, .. } | Self::Do { options, .. } = &mut self {
            options.push((key, value.to_string()));
        }
        self
    }

    /// The advice as a sentence.
    pub fn spelled(&self, spelling: &dyn Spelling) -> String {
        let sentence = match self {
            Self::Words(words) => words.clone(),
            Self::Set { purpose, options } => {
                format!("to {purpose}, give `{}`", spelling.options(options))
            }
            Self::Do { purpose, task, folder, options } => {
                format!("to {purpose}, use `{}`", spelling.task(task, folder, options))
            }
        };
        printable_lines(&sentence)
    }
}

impl From<String> for Advice {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl From<&str> for Advice {
    fn from(words: &str) -> Self {
        Self::Words(words.to_owned())
    }
}

/// How a front end writes options and tasks. The provided methods write them as a config would.
pub trait Spelling {
    /// Options that are given together.
    fn options(&self, options: &[Setting]) -> String {
        let line = |(key, value): &Setting| match value.parse::<f64>().is_ok() || value == "true" {
            true => format!("{key} = {value}"),
            false => format!("{key} = {value:?}"),
        };
        options.iter().map(line).collect::<Vec<_>>().join(", ")
    }

    /// A task on a folder.
    fn task(&self, task: &str, folder: &Path, options: &[Setting]) -> String {
        let comma = if options.is_empty() { "" } else { ", " };
        format!("{task}({folder:?}{comma}{})", self.options(options))
    }
}

struct ConfigKeys;

impl Spelling for ConfigKeys {}

/// A statement, and what can be done about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The option that it is about, if that is where the user went wrong.
    pub subject: Option<Setting>,
    /// What is the case.
    pub text: String,
    /// What can be done, the likeliest first.
    pub advice: Vec<Advice>,
}

impl Message {
    pub(crate) fn new(text: impl Display) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    pub(crate) fn help(mut self, advice: impl Into<Advice>) -> Self {
        self.advice.push(advice.into());
        self
    }

    /// The text, and a line that starts with `help:` for each piece of advice. Any control
    /// character of a user's, as in a folder's name, is spelled out.
    pub fn spelled(&self, spelling: &dyn Spelling) -> String {
        let mut lines = match &self.subject {
            Some(option) => {
                format!("{}: {}", spelling.options(std::slice::from_ref(option)), self.text)
            }
            None => self.text.clone(),
        };
        for advice in &self.advice {
            lines += &format!("\nhelp: {}", advice.spelled(spelling));
        }
        printable_lines(&lines)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(&ConfigKeys))
    }
}

/// How much a message that is no error matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// What is going on. It can go unsaid.
    Routine,
    /// A choice that was made in reading the user's input, which the user should check.
    Note,
    /// Something that limits the results, or their safety.
    Warning,
}
