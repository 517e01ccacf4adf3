//! The report of a sweep.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::drawn::drawn;
use super::games::Picker;
use super::histograms::Histograms;
use super::layout::{Layout, Shape};
use super::reading::{partial_notice, rows_of};
use super::table::Field;
use super::view::View;
use crate::engine::check;
use crate::error::Error;
use crate::folder::Results;
use crate::folder::names::{EFFECTS, RUNS, SUMMARY};
use crate::message::Message;
use crate::model::{Counter, Parameter, Point};
use crate::plan::PointCounts;
use crate::report::command::{self, Command};
use crate::report::page::figures::{FigureAxis, Figures, VarianceShare};
use crate::report::page::{MOST_TABLE_ROWS, PageTable, PageText, extent, rules};
use crate::report::remarks;
use crate::report::scoreboard;
use crate::report::wording::{counted, grouped, heading, listed, sentence};
use crate::sweep::Summary;
use crate::table::effects::Effect;

/// Telling games are looked for among this many runs. Only histograms are worth reading them all.
const MOST_RUNS_SEARCHED: u64 = 500_000;

pub fn html(results: &Results, stop: &AtomicBool) -> Result<String, Error> {
    let plan = &results.plan;
    let layout = Layout::of(plan).thinned();
    let rows = rows_of(&layout, results, stop)?;
    let view = View::new(layout, &rows)
        .ok_or_else(|| Error::damaged(&results.folder.file(SUMMARY), "it has no rows"))?;
    let (mut histograms, games) = read_runs(results, &view, stop)?;

    let mut commands = vec![command::run(plan.record())];
    commands.extend(games.unwrap_or_else(|| first_game(&view)));
    let totals =
        [counted(plan.point_count(), "point"), counted(results.manifest.totals.games, "game")];
    let mut scope = view.conditions();
    scope.extend((plan.point_count() > 1).then(|| totals.join(", ")));
    let text = PageText {
        scope: scope.join(" · "),
        warnings: warnings(results),
        omissions: omissions(results, &view),
        table: table(&view),
        rules: rules::in_brief(plan.record(), |parameter| plan.levels(parameter).to_vec()),
        commands,
        version: results.manifest.program_version.clone(),
    };

    let axes = view.layout.axes.iter().map(|axis| FigureAxis::new(axis.dimension, &axis.levels));
    let conditions = view.conditions().into_iter().chain(partial_notice(results));
    Ok(text.html(&Figures {
        title: plan.record().title.clone(),
        conditions: conditions.collect::<Vec<_>>().join(" · "),
        shape: view.layout.shape.name(),
        axes: axes.collect(),
        slices: view.slices.iter().map(|slice| drawn(&view, slice, &mut histograms)).collect(),
        opening: view.opening(),
        goal: None,
        effects: variance_shares(results)?,
    }))
}

fn warnings(results: &Results) -> Vec<String> {
    let plan = &results.plan;
    // The page's command reads a table's points from a file, so no flag can change their values.
    let folder = plan.record().from_table.then_some(Path::new("FOLDER"));
    let mut remarks = remarks::on_results(plan, &results.manifest.totals, folder);
    let PointCounts { overfull, off_population, repeated, .. } = *plan.counts();
    if overfull + off_population + repeated > 0 {
        remarks.extend(remarks::on_plan(plan).into_iter().map(Message::new));
    }
    let partial = partial_notice(results).map(|notice| {
        format!("{} The sweep is unfinished, and these are its first points.", sentence(&notice))
    });
    partial.into_iter().chain(remarks.iter().map(remarks::in_sentences)).collect()
}

/// Where there are parameters to rank.
fn variance_shares(results: &Results) -> Result<Vec<VarianceShare>, Error> {
    let rows = if results.plan.swept().len() > 1 { results.effects()? } else { Vec::new() };
    let named = |Effect { metric, source, share }| VarianceShare {
        metric: metric.name(),
        source: source.name(),
        share,
    };
    Ok(rows.into_iter().map(named).collect())
}

type HistogramsByPoint = BTreeMap<Point, Histograms>;

/// The histograms, where the layout has any, and the telling games, unless there are no runs.
fn read_runs(
    results: &Results,
    view: &View,
    stop: &AtomicBool,
) -> Result<(HistogramsByPoint, Option<Vec<Command>>), Error> {
    let mut histograms = HistogramsByPoint::new();
    let Some(runs) = results.runs()? else { return Ok((histograms, None)) };
    for slice in view.slices.iter().filter(|_| view.layout.shape == Shape::Point) {
        let counters = results.plan.record().counters();
        let empty = Histograms::spanning(&Vec::from_iter(slice.rows()), counters);
        histograms.extend(slice.rows().map(|row| (row.point, empty.clone())));
    }
    let mut picker = Picker::default();
    for (_, run) in (0..runs_read(results, view)).zip(runs) {
        check(stop)?;
        let run = run?;
        if let Some(histograms) = histograms.get_mut(&run.point) {
            histograms.add(&run);
        }
        picker.add(run);
    }
    Ok((histograms, Some(picker.commands())))
}

fn runs_read(results: &Results, view: &View) -> u64 {
    let runs = results.manifest.totals.runs();
    if view.layout.shape == Shape::Point { runs } else { runs.min(MOST_RUNS_SEARCHED) }
}

/// With no runs to choose from: the first game of the point where games last longest.
fn first_game(view: &View) -> Vec<Command> {
    let length = |row: &&Summary| row.get(Counter::TurnsPlayed).mean;
    let longest = view.rows().max_by(|a, b| length(a).total_cmp(&length(b)));
    let seed = view.layout.plan.seeds().min();
    Vec::from_iter(longest.map(|row| Command {
        purpose: "The first game of the point where games last longest".to_owned(),
        line: format!("{} --watch", scoreboard::command(&row.point, seed)),
    }))
}

fn omissions(results: &Results, view: &View) -> Vec<String> {
    let (plan, runs) = (&results.plan, results.manifest.totals.runs());
    let shown = view.rows().count() as u64;
    let mut notes = Vec::new();
    if shown < plan.point_count() {
        let which = match listed(view.layout.omissions()) {
            which if which.is_empty() => format!("from all over {SUMMARY}"),
            which => format!("at {which}, evenly spaced"),
        };
        let [shown, all] = [shown, plan.point_count()].map(grouped);
        notes.push(format!(
            "thinned: the finding and the pictures use {shown} of the {all} points, {which}"
        ));
    }
    if Parameter::POPULATIONS.iter().all(|&population| plan.levels(population).len() > 1)
        && view.layout.shape == Shape::Map
        && !results.manifest.files.contains_key(EFFECTS)
        && !results.is_partial()
    {
        let needs = "a full grid, with the same two or more runs at every point";
        notes.push(format!("there are no variance shares: they need {needs}"));
    }
    let read = runs_read(results, view);
    if results.file(RUNS).is_none() {
        notes.push(format!("this sweep has no {RUNS}, which histograms and telling games need"));
    } else if read < runs {
        let [read, all] = [read, runs].map(grouped);
        notes.push(format!(
            "the games at the end are chosen from the first {read} of the {all} rows of {RUNS}"
        ));
    }
    notes.iter().map(|note| sentence(note)).collect()
}

fn table(view: &View) -> PageTable {
    let plan = view.layout.plan;
    let keys = Field::keys(plan);
    let fields = [&keys[..], &Field::results(plan)].concat();
    let rows = view.some_rows(&view.slices, MOST_TABLE_ROWS);
    let means = fields.iter().filter(|field| matches!(field, Field::Mean(_))).count();
    let extent = extent(rows.len(), plan.point_count(), SUMMARY);
    PageTable {
        caption: format!("The last {means} columns are means. {extent}"),
        header: fields.iter().map(|field| heading(field.name())).collect(),
        rows: rows.iter().map(|row| fields.iter().map(|field| field.cell(row)).collect()).collect(),
        keys: keys.len(),
    }
}
