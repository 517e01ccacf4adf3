//! The report of a sweep.
//!
//! `layout` picks the pictures from the plan alone, and with them the points that fit in a page.
//! Only those rows are kept as the files go by, so memory is bounded whatever the sweep's size.

mod columns;
mod findings;
mod games;
mod histograms;
mod layout;
mod slices;

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use self::columns::Columns;
use self::games::Picker;
use self::histograms::Histograms;
use self::layout::{Layout, Shape};
use self::slices::Slice;
use super::dimension::{Dimension, POPULATIONS, labels, spaced};
use super::page::{self, Command, Figures, MOST_TABLE_ROWS, Page, Table};
use super::wording::{counted, grouped, listed};
use super::{command, remarks, scoreboard};
use crate::engine::check;
use crate::folder::names::{EFFECTS, RUNS, SUMMARY};
use crate::folder::{Error, Results};
use crate::model::{Counter, Parameter, Point};
use crate::plan::{Plan, PointCounts};
use crate::sweep::Summary;
use crate::table::effects::Effect;

/// Telling games are looked for among this many runs. Only histograms are worth reading them all.
const MOST_RUNS_SEARCHED: u64 = 500_000;

/// What is drawn of one compared value in one slice.
#[derive(Serialize)]
pub struct Group {
    columns: Columns,
    /// In a map, the most that its two populations may add up to.
    room: Option<u32>,
    histograms: Option<Histograms>,
}

pub fn page(results: &Results, stop: &AtomicBool) -> Result<Page<Group>, Error> {
    let (plan, totals) = (&results.plan, &results.manifest.totals);
    let layout = Layout::of(plan);
    let slices = slices::read(results, &layout, stop)?;
    let (mut histograms, games) = read_runs(results, &layout, &slices, stop)?;

    let mut commands = vec![command::run(plan.record())];
    commands.extend(games.unwrap_or_else(|| first_game(plan, &slices)));

    let mut warnings = remarks::on_results(plan, totals);
    let PointCounts { overfull, off_population, repeated, .. } = *plan.counts();
    if overfull + off_population + repeated > 0 {
        warnings.extend(remarks::on_plan(plan));
    }
    Ok(Page {
        title: plan.record().title.clone(),
        scope: scope(results),
        warnings,
        omissions: omissions(results, &layout, &slices),
        figures: Figures {
            shape: layout.shape.name(),
            axes: layout
                .axes
                .iter()
                .map(|axis| page::Axis::new(axis.dimension, &axis.values))
                .collect(),
            opening: slices::opening(&slices, &layout),
            slices: slices.iter().map(|slice| drawn(&layout, slice, &mut histograms)).collect(),
            goal: None,
            effects: effects(results)?,
        },
        table: table(plan, &slices),
        rules: plan.levels(Parameter::Rules).to_vec(),
        commands,
        version: results.manifest.program_version.clone(),
    })
}

/// The variance shares, where there are parameters to rank.
fn effects(results: &Results) -> Result<Vec<page::Effect>, Error> {
    let rows = if results.plan.swept().len() > 1 { results.effects()? } else { Vec::new() };
    let named = |Effect { metric, source, share }| page::Effect {
        metric: metric.name(),
        source: source.name(),
        share,
    };
    Ok(rows.into_iter().map(named).collect())
}

type Counted = BTreeMap<Point, Histograms>;

/// The histograms, where the layout has any, and the telling games, unless there are no runs.
fn read_runs(
    results: &Results,
    layout: &Layout,
    slices: &[Slice],
    stop: &AtomicBool,
) -> Result<(Counted, Option<Vec<Command>>), Error> {
    let mut histograms = Counted::new();
    let Some(runs) = results.runs()? else { return Ok((histograms, None)) };
    for slice in slices.iter().filter(|_| layout.shape == Shape::Point) {
        let empty = Histograms::spanning(&Vec::from_iter(slice.rows()));
        histograms.extend(slice.rows().map(|row| (row.point, empty.clone())));
    }
    let mut picker = Picker::default();
    for (_, run) in (0..runs_read(results, layout)).zip(runs) {
        check(stop)?;
        let run = run?;
        if let Some(histograms) = histograms.get_mut(&run.point) {
            histograms.add(&run);
        }
        picker.add(run);
    }
    Ok((histograms, Some(picker.commands())))
}

fn runs_read(results: &Results, layout: &Layout) -> u64 {
    let runs = results.manifest.totals.runs();
    if layout.shape == Shape::Point { runs } else { runs.min(MOST_RUNS_SEARCHED) }
}

/// With no runs to choose from: the first game of the point where games last longest.
fn first_game(plan: &Plan, slices: &[Slice]) -> Vec<Command> {
    let length = |row: &&Summary| row.get(Counter::TurnsPlayed).mean;
    let rows = slices.iter().flat_map(Slice::rows);
    let longest = rows.max_by(|a, b| length(a).total_cmp(&length(b)));
    Vec::from_iter(longest.map(|row| Command {
        purpose: "The first game of the point where games last longest".to_owned(),
        line: format!("{} --watch", scoreboard::command(&row.point, plan.seeds().min())),
    }))
}

fn drawn(layout: &Layout, slice: &Slice, histograms: &mut Counted) -> page::Slice<Group> {
    let groups = slice.groups.iter().map(|rows| {
        let point = rows[0].point;
        let group = Group {
            columns: columns::columns(layout.shape, rows),
            room: layout.room(&point),
            histograms: histograms.remove(&point),
        };
        let compared = layout.compared.as_ref().map(|axis| (axis.dimension, &axis.values[..]));
        page::Group::new(compared, &point, group)
    });
    page::Slice {
        label: labels(layout.sliced.iter().map(|axis| axis.dimension), &slice.point()),
        finding: findings::finding(layout, slice),
        groups: groups.collect(),
    }
}

/// The sweep's size, and what all its points share.
fn scope(results: &Results) -> String {
    let (plan, totals) = (&results.plan, &results.manifest.totals);
    let fixed = plan.fixed().map(|(parameter, level)| Dimension::Of(parameter).label(level));
    let size = [counted(totals.points, "point"), counted(totals.runs(), "run")];
    fixed.chain(size).collect::<Vec<_>>().join(" · ")
}

fn omissions(results: &Results, layout: &Layout, slices: &[Slice]) -> Vec<String> {
    let totals = &results.manifest.totals;
    let shown = slices.iter().flat_map(Slice::rows).count() as u64;
    let mut notes = Vec::new();
    if shown < totals.points {
        let which = match listed(layout.omissions()) {
            which if which.is_empty() => format!("evenly spaced in {SUMMARY}"),
            which => format!("at {which}, evenly spaced"),
        };
        let [shown, all] = [shown, totals.points].map(grouped);
        notes.push(format!(
            "thinned: the finding and the pictures use {shown} of the {all} points, {which}"
        ));
    }
    let swept = results.plan.swept();
    if POPULATIONS.iter().all(|population| swept.contains(population))
        && layout.shape == Shape::Map
        && !results.manifest.files.contains_key(EFFECTS)
    {
        let needs = "a full grid, with the same two or more runs at every point";
        notes.push(format!("there are no variance shares: they need {needs}"));
    }
    let read = runs_read(results, layout);
    if results.plan.record().summary_only {
        notes.push(format!("this sweep kept no {RUNS}, which histograms and telling games need"));
    } else if read < totals.runs() {
        let [read, all] = [read, totals.runs()].map(grouped);
        notes.push(format!(
            "the games at the end are chosen from the first {read} of the {all} runs"
        ));
    }
    notes
}

fn table(plan: &Plan, slices: &[Slice]) -> Table {
    let mut rows: Vec<_> = slices.iter().flat_map(Slice::rows).collect();
    rows.sort_by_key(|row| row.point);
    let kept = spaced(rows.len(), MOST_TABLE_ROWS).map(|place| rows[place]);
    let table = columns::table(&plan.swept(), kept);
    let extent = Table::extent(table.rows.len(), plan.point_count(), SUMMARY);
    Table { caption: format!("The last six columns are means. {extent}"), ..table }
}

#[cfg(test)]
mod tests;
