//! The page that every report fills in: text as HTML, and figures as JSON for the scripts.

pub mod drawings;
pub mod figures;
pub mod rules;

use serde::Serialize;

use self::drawings::MapPictures;
use self::figures::Figures;
use super::command::Command;
use super::html::Template;
use super::wording::{TextTable, grouped};

pub const MOST_TABLE_ROWS: usize = 500;

const TEMPLATE: Template = Template {
    html: include_str!("page.html"),
    style: include_str!("page.css"),
    script: concat!(
        include_str!("numbers.js"),
        include_str!("text.js"),
        include_str!("save.js"),
        include_str!("figure.js"),
        include_str!("point.js"),
        include_str!("curves.js"),
        include_str!("maps.js"),
        include_str!("comparisons.js"),
        include_str!("effects.js"),
        include_str!("thresholds.js"),
        include_str!("tables.js"),
        include_str!("main.js"),
    ),
    library: include_str!("../vendor/plotly-cartesian.min.js"),
};

/// The page apart from its figures. All its strings are plain text.
#[derive(Serialize)]
pub struct PageText {
    pub scope: String,
    pub warnings: Vec<String>,
    /// What the page leaves out.
    pub omissions: Vec<String>,
    pub table: PageTable,
    pub rules: Vec<String>,
    pub commands: Vec<Command>,
    /// The version of the program that made the results.
    pub version: String,
}

/// What only some pages have.
#[derive(Default, Serialize)]
pub struct PageExtras {
    /// The table under the finding that the page opens on.
    pub changes: Option<TextTable>,
    pub maps: MapPictures,
}

#[derive(Clone, Serialize)]
pub struct PageTable {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many of the first columns say which row it is.
    pub keys: usize,
}

impl PageText {
    pub fn html<G: Serialize, S: Serialize>(
        &self,
        figures: &Figures<G, S>,
        extras: &PageExtras,
    ) -> String {
        let text = serde_json::json!({
            "page": self,
            "extras": extras,
            "warnings": self.warnings.iter().map(|it| prose_and_code(it)).collect::<Vec<_>>(),
            "title": figures.title.as_deref().unwrap_or("Zombie hunt"),
            "finding": figures.slices[figures.opening].finding,
        });
        TEMPLATE.render(&text, &serde_json::to_string(figures).expect("figures are plain data"))
    }
}

/// A message in pieces, each some prose and then the code that stood in backticks after it.
fn prose_and_code(mut message: &str) -> Vec<[&str; 2]> {
    let mut pieces = Vec::new();
    while let Some((prose, rest)) = message.split_once(" `")
        && let Some((code, rest)) = rest.split_once('`')
    {
        pieces.push([&message[..=prose.len()], code]);
        message = rest;
    }
    pieces.push([message, ""]);
    pieces
}

/// Says how much of a file a table shows.
pub fn extent(shown: usize, rows: u64, file: &str) -> String {
    match shown as u64 {
        shown if shown == rows => format!("{file} has every column."),
        shown => format!("These are {} of the {} rows of {file}.", grouped(shown), grouped(rows)),
    }
}
