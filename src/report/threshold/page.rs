//! The report of a threshold search.

use serde::Serialize;

use super::layout::{Layout, levels};
use super::telling;
use crate::folder::names::THRESHOLDS;
use crate::model::Parameter;
use crate::report::command::{self, Command};
use crate::report::dimension::{Dimension, labels};
use crate::report::page::figures::{FigureAxis, FigureGroup, FigureSlice, Figures};
use crate::report::page::{MOST_TABLE_ROWS, PageTable, PageText, extent, rules};
use crate::report::thinning::{spaced_items, sprinkled};
use crate::report::wording::{counted, grouped, heading, listed, sentence};
use crate::report::{remarks, scoreboard};
use crate::sweep::threshold::{Threshold, ThresholdResults};

/// A finding names this many rows of a target at most, and this many targets.
const MOST_NAMED_ROWS: usize = 4;
const MOST_NAMED_TARGETS: usize = 2;

/// What is drawn of one compared level in one slice.
#[derive(Serialize)]
struct DrawnGroup {
    rows: Vec<DrawnRow>,
    /// Where the group is one combination: the goal at each candidate that was tried.
    probes: Vec<DrawnProbe>,
}

/// A row of `thresholds.csv`.
#[derive(Serialize)]
struct DrawnRow {
    /// Its position on each axis.
    at: Vec<f64>,
    target: f64,
    /// The positions of `threshold`, `low` and `high`.
    cells: Option<[f64; 3]>,
    status: &'static str,
    /// The least and the greatest that the goal was at any candidate.
    extremes: [f64; 2],
}

#[derive(Serialize)]
struct DrawnProbe {
    value: f64,
    mean: f64,
    runs: u64,
}

/// `version` is that of the program that made the results.
pub fn html(results: &ThresholdResults, version: &str) -> String {
    let (question, layout) = (&results.question, Layout::of(results));
    let dimension = |parameter| Dimension::new(&question.keys, parameter);
    let probed = |parameter| levels(results.probes.keys().copied(), dimension(parameter));
    let varied = FigureAxis::new(dimension(question.aim.vary), &probed(question.aim.vary));
    let others = layout
        .axes
        .iter()
        .map(|&other| FigureAxis::new(other, &levels(results.combinations(), other)));
    let text = PageText {
        scope: scope(results),
        warnings: telling::warnings(results, true).iter().map(remarks::in_sentences).collect(),
        omissions: omissions(results, &layout),
        table: table(results),
        rules: rules::in_brief(&question.keys, probed),
        commands: commands(results),
        version: version.to_owned(),
    };
    text.html(&Figures {
        title: question.keys.title.clone(),
        conditions: text.scope.clone(),
        shape: "thresholds",
        axes: [varied].into_iter().chain(others).collect(),
        slices: layout.slices.iter().map(|groups| drawn(results, &layout, groups)).collect(),
        opening: 0,
        goal: Some(question.aim.goal),
        effects: Vec::new(),
    })
}

fn dimensions(results: &ThresholdResults, parameters: Vec<Parameter>) -> Vec<Dimension<'_>> {
    parameters.into_iter().map(|it| Dimension::new(&results.question.keys, it)).collect()
}

fn drawn(
    results: &ThresholdResults,
    layout: &Layout,
    groups: &[Vec<&Threshold>],
) -> FigureSlice<DrawnGroup, ()> {
    let varied = Dimension::new(&results.question.keys, results.question.aim.vary);
    let position =
        |row: &Threshold, code| varied.position(varied.level(code, row.others.setup.map_size));
    let row = |row: &&Threshold| {
        let means = Vec::from_iter(results.curve(row).iter().map(|probe| probe.mean));
        DrawnRow {
            at: layout.axes.iter().map(|other| other.position(other.of(&row.others))).collect(),
            target: row.target,
            cells: row.answer.cells().map(|codes| codes.map(|code| position(row, code))),
            status: row.answer.status(),
            extremes: [f64::min, f64::max].map(|pick| means.iter().copied().fold(f64::NAN, pick)),
        }
    };
    let group = |rows: &Vec<&Threshold>| {
        let curve = if layout.axes.is_empty() { results.curve(rows[0]) } else { Vec::new() };
        let probes = curve.iter().map(|probe| DrawnProbe {
            value: position(rows[0], probe.value),
            mean: probe.mean,
            runs: probe.runs,
        });
        let compared = layout.compared.as_ref().map(|(other, levels)| (*other, &levels[..]));
        let drawn = DrawnGroup { rows: rows.iter().map(row).collect(), probes: probes.collect() };
        FigureGroup::new(compared, &rows[0].others, drawn)
    };
    FigureSlice {
        label: labels(layout.sliced.iter().copied(), &groups[0][0].others),
        finding: finding(results, groups),
        groups: groups.iter().map(group).collect(),
        drawn: (),
    }
}

/// A sentence for the first and the last target, on all its rows or on the two ends.
fn finding(results: &ThresholdResults, groups: &[Vec<&Threshold>]) -> String {
    let (aim, swept) = (&results.question.aim, dimensions(results, results.swept()));
    let on_target = |target: f64| {
        let rows: Vec<_> = groups.iter().flatten().filter(|row| row.target == target).collect();
        let most = if rows.len() <= MOST_NAMED_ROWS { rows.len() } else { 2 };
        let cases = spaced_items(&rows, most).into_iter().map(|row| {
            let condition = telling::condition(results, row);
            let bracket = row.answer.cells().filter(|[_, low, high]| low < high);
            let bracket = bracket.map(|[_, low, high]| {
                format!("95% bracket {} to {}", aim.vary.show(low), aim.vary.show(high))
            });
            let case = Some(labels(swept.iter().copied(), &row.others)).filter(|it| !it.is_empty());
            match case.into_iter().chain(bracket).collect::<Vec<_>>().join("; ") {
                none if none.is_empty() => condition,
                details => format!("{condition} ({details})"),
            }
        });
        sentence(&format!("{} {}", telling::goal(aim.goal, target), listed(cases.collect())))
    };
    let targets = spaced_items(&aim.targets, MOST_NAMED_TARGETS).into_iter();
    targets.map(on_target).collect::<Vec<_>>().join(" ")
}

/// What all the rows share, and the search's size.
fn scope(results: &ThresholdResults) -> String {
    let (rows, fixed) = (&results.thresholds, dimensions(results, results.fixed()));
    let fixed = fixed.iter().map(|other| other.label(other.of(&rows[0].others)));
    let size = [counted(rows.len() as u64, "threshold"), counted(results.games(), "game")];
    fixed.chain(size).collect::<Vec<_>>().join(" · ")
}

fn omissions(results: &ThresholdResults, layout: &Layout) -> Vec<String> {
    let shown = layout.slices.iter().flatten().flatten().count();
    let [kept, all] = [shown, results.thresholds.len()].map(|count| grouped(count as u64));
    let note = format!("Thinned: the pictures use {kept} of the {all} thresholds.");
    Vec::from_iter((shown < results.thresholds.len()).then_some(note))
}

fn table(results: &ThresholdResults) -> PageTable {
    let mut lines = telling::overview(results).into_iter();
    let header = lines.next().unwrap_or_default().iter().map(|name| heading(name)).collect();
    let all: Vec<_> = lines.collect();
    let kept = sprinkled(all.len(), MOST_TABLE_ROWS).into_iter();
    let rows = Vec::from_iter(kept.map(|index| all[index].clone()));
    let extent = extent(rows.len(), all.len() as u64, THRESHOLDS);
    let keys = results.swept().len() + 1;
    PageTable { caption: format!("{} {extent}", telling::confidence(results)), header, rows, keys }
}

fn commands(results: &ThresholdResults) -> Vec<Command> {
    let question = &results.question;
    let at_threshold = |row: &Threshold| question.at(row.others, row.answer.cells()?[0]);
    let game = results.thresholds.iter().find_map(at_threshold).map(|point| Command {
        purpose: "The first game at the first threshold".to_owned(),
        line: format!("{} --watch", scoreboard::command(&point, 1)),
    });
    [command::threshold(question, None)].into_iter().chain(game).collect()
}
