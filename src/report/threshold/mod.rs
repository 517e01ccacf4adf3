//! A threshold search in words, and as a page.

mod layout;
mod telling;

use serde::Serialize;

use self::layout::Layout;
pub use self::telling::{answers, warnings};
use super::command;
use super::dimension::{Dimension, labels, spaced};
use super::page::{self, Axis, Command, Figures, MOST_TABLE_ROWS, Page, Table};
use super::scoreboard;
use super::wording::{counted, grouped, heading, listed, sentence};
use crate::folder::names::THRESHOLDS;
use crate::folder::thresholds::Search;
use crate::model::{Parameter, Point};
use crate::sweep::threshold::{Reading, Threshold, ThresholdResults};

/// A finding names this many rows of a target at most, and this many targets.
const MOST_NAMED_ROWS: usize = 4;
const MOST_NAMED_TARGETS: usize = 2;

/// What is drawn of one compared value in one slice.
#[derive(Serialize)]
pub struct Group {
    rows: Vec<Row>,
    /// Where the group is one combination: the goal at each candidate that was tried.
    probes: Vec<Reading>,
}

/// A row of `thresholds.csv`.
#[derive(Serialize)]
struct Row {
    /// Its place on each axis.
    at: Vec<u32>,
    target: f64,
    /// `threshold`, `low` and `high`.
    cells: Option<[u32; 3]>,
    status: &'static str,
}

pub fn page(search: &Search) -> Page<Group> {
    let findings = &search.findings;
    let (question, layout) = (&findings.question, Layout::of(findings));
    let aim = &question.aim;
    let varied = Axis::new(Dimension::Of(aim.vary), &values(findings.probes.keys(), aim.vary));
    let others = layout.axes.iter().map(|&other| {
        let points = findings.thresholds.iter().map(|row| &row.others);
        Axis::new(Dimension::Of(other), &values(points, other))
    });
    Page {
        title: question.keys.title.clone(),
        scope: scope(findings),
        warnings: warnings(findings),
        omissions: omissions(findings, &layout),
        figures: Figures {
            shape: "thresholds",
            axes: [varied].into_iter().chain(others).collect(),
            slices: layout.slices.iter().map(|groups| drawn(findings, &layout, groups)).collect(),
            opening: 0,
            goal: Some(aim.goal),
            effects: Vec::new(),
        },
        table: table(findings),
        rules: values(findings.probes.keys(), Parameter::Rules),
        commands: commands(findings),
        version: search.manifest.program_version.clone(),
    }
}

/// A parameter's values among some points, each once and in order.
fn values<'a>(points: impl Iterator<Item = &'a Point>, parameter: Parameter) -> Vec<u32> {
    let mut values: Vec<_> = points.map(|point| point.get(parameter)).collect();
    values.sort_unstable();
    values.dedup();
    values
}

fn dimensions(parameters: &[Parameter]) -> impl Iterator<Item = Dimension> {
    parameters.iter().copied().map(Dimension::Of)
}

fn drawn(
    findings: &ThresholdResults,
    layout: &Layout,
    groups: &[Vec<&Threshold>],
) -> page::Slice<Group> {
    let group = |rows: &Vec<&Threshold>| {
        let row = |row: &&Threshold| Row {
            at: layout.axes.iter().map(|&other| row.others.get(other)).collect(),
            target: row.target,
            cells: row.answer.cells(),
            status: row.answer.status(),
        };
        let probes = if layout.axes.is_empty() { findings.curve(rows[0]) } else { Vec::new() };
        let compared = layout.compared.as_ref();
        let compared = compared.map(|(other, values)| (Dimension::Of(*other), &values[..]));
        let drawn = Group { rows: rows.iter().map(row).collect(), probes };
        page::Group::new(compared, &rows[0].others, drawn)
    };
    page::Slice {
        label: labels(dimensions(&layout.sliced), &groups[0][0].others),
        finding: finding(findings, groups),
        groups: groups.iter().map(group).collect(),
    }
}

/// A sentence for the first and the last target, on all its rows or on the two ends.
fn finding(findings: &ThresholdResults, groups: &[Vec<&Threshold>]) -> String {
    let (aim, swept) = (&findings.question.aim, findings.swept());
    let on_target = |target: f64| {
        let rows: Vec<_> = groups.iter().flatten().filter(|row| row.target == target).collect();
        let most = if rows.len() <= MOST_NAMED_ROWS { rows.len() } else { 2 };
        let cases = spaced(rows.len(), most).map(|place| {
            let condition = telling::condition(findings, rows[place]);
            match labels(dimensions(&swept), &rows[place].others) {
                none if none.is_empty() => condition,
                case => format!("{condition} ({case})"),
            }
        });
        sentence(&format!("{} {}", telling::goal(aim.goal, target), listed(cases.collect())))
    };
    let targets = spaced(aim.targets.len(), MOST_NAMED_TARGETS).map(|place| aim.targets[place]);
    targets.map(on_target).collect::<Vec<_>>().join(" ")
}

/// What all the rows share, and the search's size.
fn scope(findings: &ThresholdResults) -> String {
    let (rows, fixed) = (&findings.thresholds, findings.fixed());
    let fixed = dimensions(&fixed).map(|other| other.label(other.of(&rows[0].others)));
    let size = [counted(rows.len() as u64, "threshold"), counted(findings.games(), "game")];
    fixed.chain(size).collect::<Vec<_>>().join(" · ")
}

fn omissions(findings: &ThresholdResults, layout: &Layout) -> Vec<String> {
    let shown = layout.slices.iter().flatten().flatten().count();
    let [kept, all] = [shown, findings.thresholds.len()].map(|count| grouped(count as u64));
    let note = format!("thinned: the pictures use {kept} of the {all} thresholds, evenly spaced");
    Vec::from_iter((shown < findings.thresholds.len()).then_some(note))
}

fn table(findings: &ThresholdResults) -> Table {
    let mut lines = telling::overview(findings).into_iter();
    let header = lines.next().unwrap_or_default();
    let header = header.iter().map(|name| heading(name)).collect();
    let all: Vec<_> = lines.collect();
    let rows: Vec<_> = spaced(all.len(), MOST_TABLE_ROWS).map(|place| all[place].clone()).collect();
    let extent = Table::extent(rows.len(), all.len() as u64, THRESHOLDS);
    Table { caption: format!("{} {extent}", telling::CONFIDENCE), header, rows }
}

fn commands(findings: &ThresholdResults) -> Vec<Command> {
    let question = &findings.question;
    let at_threshold = |row: &Threshold| question.at(row.others, row.answer.cells()?[0]);
    let game = findings.thresholds.iter().find_map(at_threshold).map(|point| Command {
        purpose: "The first game at the first threshold".to_owned(),
        line: format!("{} --watch", scoreboard::command(&point, 1)),
    });
    [command::threshold(question)].into_iter().chain(game).collect()
}
