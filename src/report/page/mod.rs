//! The page that every report fills in: text as HTML, and figures as JSON for the scripts.

mod rules;

use serde::Serialize;

use super::dimension::{Dimension, spaced};
use super::wording::{grouped, sentence};
use crate::folder::names::REPORT;
use crate::folder::{Error, Folder, write_atomically};
use crate::model::Point;
use crate::plan::Goal;

pub const MOST_SLICES: usize = 24;
/// The most curves that are overlaid, or maps that are set side by side.
pub const MOST_COMPARED: usize = 4;
/// The most values along an axis, past which a screen shows no more.
pub const MOST_ALONG: usize = 1001;
pub const MOST_TABLE_ROWS: usize = 500;

const SCRIPTS: &str = concat!(
    include_str!("figure.js"),
    include_str!("point.js"),
    include_str!("curves.js"),
    include_str!("maps.js"),
    include_str!("effects.js"),
    include_str!("thresholds.js"),
    include_str!("main.js"),
);

/// All its strings are plain text. `G` is what the scripts draw of one group.
pub struct Page<G> {
    pub title: Option<String>,
    pub scope: String,
    /// As [`remarks`](super::remarks) words them.
    pub warnings: Vec<String>,
    /// What the page leaves out.
    pub omissions: Vec<String>,
    pub figures: Figures<G>,
    pub table: Table,
    /// The values of [`Parameter::Rules`](crate::model::Parameter::Rules) that were played.
    pub rules: Vec<u32>,
    pub commands: Vec<Command>,
    /// Of the program that made the results.
    pub version: String,
}

#[derive(Serialize)]
pub struct Figures<G> {
    pub shape: &'static str,
    pub axes: Vec<Axis>,
    /// Never none.
    pub slices: Vec<Slice<G>>,
    /// The place of the slice that the page opens on.
    pub opening: usize,
    /// That of a threshold search.
    pub goal: Option<Goal>,
    pub effects: Vec<Effect>,
}

/// A row of `effects.csv`.
#[derive(Serialize)]
pub struct Effect {
    pub metric: &'static str,
    pub source: &'static str,
    pub share: Option<f64>,
}

#[derive(Serialize)]
pub struct Axis {
    column: Option<&'static str>,
    title: &'static str,
    values: Vec<u32>,
}

#[derive(Serialize)]
pub struct Slice<G> {
    pub label: String,
    pub finding: String,
    pub groups: Vec<Group<G>>,
}

#[derive(Serialize)]
pub struct Group<G> {
    label: Option<String>,
    /// Its place among the compared values, which fixes its colour in every slice.
    place: Option<usize>,
    #[serde(flatten)]
    drawn: G,
}

pub struct Table {
    pub caption: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

pub struct Command {
    pub purpose: String,
    pub line: String,
}

impl Axis {
    pub fn new(dimension: Dimension, values: &[u32]) -> Self {
        let column = match dimension {
            Dimension::Of(parameter) => Some(parameter.name()),
            Dimension::People => None,
        };
        let values = spaced(values.len(), MOST_ALONG).map(|place| values[place]).collect();
        Self { column, title: dimension.title(), values }
    }
}

impl<G> Group<G> {
    /// The group that a point is in, given the compared dimension and its values.
    pub fn new(compared: Option<(Dimension, &[u32])>, point: &Point, drawn: G) -> Self {
        let label = compared.map(|(dimension, _)| dimension.label(dimension.of(point)));
        let place = compared
            .and_then(|(dimension, values)| values.binary_search(&dimension.of(point)).ok());
        Self { label, place, drawn }
    }
}

impl Table {
    /// Says how much of a file a table shows.
    pub fn extent(shown: usize, rows: u64, file: &str) -> String {
        match shown as u64 {
            shown if shown == rows => format!("{file} has every column."),
            shown => {
                format!("These are {} of the {} rows of {file}.", grouped(shown), grouped(rows))
            }
        }
    }

    fn html(&self) -> String {
        let row = |tag, cells: &[String]| format!("<tr>{}</tr>\n", each(tag, cells));
        let body: String = self.rows.iter().map(|cells| row("td", cells)).collect();
        format!("<thead>{}</thead>\n<tbody>\n{body}</tbody>", row("th", &self.header))
    }
}

impl<G: Serialize> Page<G> {
    pub fn write(&self, folder: &Folder) -> Result<(), Error> {
        write_atomically(&folder.file(REPORT), self.html().as_bytes())
    }

    fn html(&self) -> String {
        let remarks = |remarks: &[String]| {
            let sentences = |remark: &String| {
                remark.split("\nhelp: ").map(sentence).collect::<Vec<_>>().join(" ")
            };
            each("li", &remarks.iter().map(sentences).collect::<Vec<_>>())
        };
        let command = |Command { purpose, line }: &Command| {
            format!("<dt>{}</dt><dd><code>{}</code></dd>\n", escaped(purpose), escaped(line))
        };
        let figures = serde_json::to_string(&self.figures).expect("figures are plain data");
        format!(
            include_str!("page.html"),
            title = escaped(self.title.as_deref().unwrap_or("Zombie hunt")),
            scope = escaped(&self.scope),
            finding = escaped(&self.figures.slices[self.figures.opening].finding),
            warnings = remarks(&self.warnings),
            omissions = remarks(&self.omissions),
            caption = escaped(&self.table.caption),
            table = self.table.html(),
            rules = each("p", &rules::in_brief(&self.rules)),
            commands = self.commands.iter().map(command).collect::<String>(),
            version = escaped(&self.version),
            // Nothing in it can then end the script element.
            figures = figures.replace('<', "\\u003c"),
            style = include_str!("page.css"),
            plotly = include_str!("../vendor/plotly-cartesian.min.js"),
            scripts = SCRIPTS,
        )
    }
}

/// An element for each text.
fn each(tag: &str, texts: &[String]) -> String {
    texts.iter().map(|text| format!("<{tag}>{}</{tag}>", escaped(text))).collect()
}

/// For the content of an element. No text goes into an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
