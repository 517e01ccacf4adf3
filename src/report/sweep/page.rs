//! The report of a sweep.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::figures::{self, SliceData};
use super::games::ExampleGames;
use super::histograms::Histograms;
use super::labels;
use super::picture::Picture;
use super::table::{Field, rows_to_list};
use crate::analysis::finding::Finding;
use crate::analysis::layout::{Focus, Shape};
use crate::analysis::shares;
use crate::analysis::sweep::Analysis;
use crate::engine::check;
use crate::error::Error;
use crate::folder::Results;
use crate::folder::names::{RUNS, SUMMARY};
use crate::message::Message;
use crate::model::{Counter, Point};
use crate::plan::Metric;
use crate::report::command::{self, Command};
use crate::report::page::figures::{FigureSlice, Figures, VarianceShare};
use crate::report::page::{
    MOST_TABLE_ROWS, PageExtras, PageTable, PageText, drawings, extent, rules,
};
use crate::report::wording::{counted, grouped, heading, listed, sentence};
use crate::report::{notes, scoreboard};
use crate::sweep::Summary;
use crate::table::effects::Effect;

/// Example games are looked for among this many runs. Only histograms are worth reading them all.
const MOST_RUNS_SEARCHED: u64 = 500_000;
/// The tables of all the slices share this many rows, though none gets fewer than the least.
const MOST_ROWS_IN_ALL: usize = 4000;
const LEAST_ROWS_OF_A_SLICE: usize = 40;

pub fn html(results: &Results, stop: &AtomicBool) -> Result<String, Error> {
    let (plan, record) = (&results.plan, results.plan.record());
    let mut rows = results.summaries()?.map(|row| check(stop).map_err(Error::from).and(row));
    let analysis = Analysis::read(plan, record.metric(), Focus::default(), &mut rows)?
        .ok_or_else(|| Error::damaged(Path::new(SUMMARY), "it has no rows"))?;
    let opening = analysis.opening();
    let conditions = labels::conditions(&analysis);

    let (mut pictures, mut slices) = (Vec::new(), Vec::new());
    for index in 0..analysis.slices.len() {
        check(stop)?;
        let finding = analysis.finding(index);
        let picture = Picture::of_finding(&analysis, &finding, &conditions);
        let fair_share = (MOST_ROWS_IN_ALL / analysis.slices.len()).max(LEAST_ROWS_OF_A_SLICE);
        let most_rows =
            if index == opening { MOST_TABLE_ROWS } else { fair_share.min(MOST_TABLE_ROWS) };
        slices.push(FigureSlice {
            label: labels::of_slice(&analysis.layout, &finding.baseline.point),
            finding: picture.finding.clone(),
            groups: Vec::new(),
            data: SliceData {
                metric: picture.metric.clone(),
                comparisons: picture.comparisons.clone(),
                changes: picture.table.clone(),
                table: table(results, &analysis, &finding, most_rows)?,
                leading: finding.leading_axes,
            },
        });
        pictures.push(picture);
    }
    let mut histograms = empty_histograms(results, &analysis, &pictures);
    let examples = read_runs(results, &analysis, &mut histograms, stop)?;
    for (slice, picture) in slices.iter_mut().zip(&pictures) {
        slice.groups = figures::groups(&analysis, picture, &mut histograms);
    }

    let mut scope = conditions.clone();
    if plan.point_count() > 1 {
        let games = counted(results.totals().games, "game");
        scope.push(format!("{}, {games}", counted(plan.point_count(), "point")));
    }
    let text = PageText {
        scope: scope.join(" · "),
        warnings: warnings(results),
        omissions: omissions(results, &analysis),
        table: slices[opening].data.table.clone(),
        rules: rules::in_brief(record, &|parameter| plan.levels(parameter).to_vec()),
        commands: [command::run(record)].into_iter().chain(examples).collect(),
        version: results.program_version().to_owned(),
    };
    let extras =
        PageExtras { changes: pictures[opening].table.clone(), maps: drawings::of_plan(record) };
    let saved_conditions: Vec<_> = conditions.into_iter().chain(results.partial_notice()).collect();
    let figures = Figures {
        title: record.title.clone(),
        conditions: saved_conditions.join(" · "),
        shape: analysis.layout.shape.name(),
        axes: figures::axes(&analysis, &pictures),
        slices,
        opening,
        goal: None,
        effects: variance_shares(results)?,
    };
    Ok(text.html(&figures, &extras))
}

fn warnings(results: &Results) -> Vec<String> {
    let (plan, counts) = (&results.plan, results.plan.counts());
    // The page's command reads a table's points from a file, so no flag can change their values.
    let folder = plan.record().from_table.then_some(Path::new("FOLDER"));
    let mut messages = notes::on_results(plan, results.totals(), folder);
    if counts.overfull + counts.unplayable + counts.off_population + counts.repeated > 0 {
        messages.extend(notes::on_plan(plan).into_iter().map(Message::new));
    }
    let partial = results.partial_notice().map(|notice| {
        format!("{} The sweep is unfinished, and these are its first points.", sentence(&notice))
    });
    partial.into_iter().chain(messages.iter().map(notes::in_sentences)).collect()
}

/// The rows of `effects.csv`, if they help to rank the parameters by some metric.
fn variance_shares(results: &Results) -> Result<Vec<VarianceShare>, Error> {
    let effects = results.effects()?;
    let mut metrics = Effect::metrics(results.plan.record().counters());
    if metrics.all(|metric: Metric| shares::notable(&effects, metric).is_empty()) {
        return Ok(Vec::new());
    }
    let named = |Effect { metric, source, share }| VarianceShare {
        metric: metric.name(),
        source: source.name(),
        share,
    };
    Ok(effects.into_iter().map(named).collect())
}

/// Bins for each point that is pictured alone. Points that share a picture share their bins.
fn empty_histograms(
    results: &Results,
    analysis: &Analysis,
    pictures: &[Picture],
) -> HashMap<Point, Histograms> {
    let mut histograms = HashMap::new();
    if analysis.layout.shape != Shape::Point || !results.has_runs() {
        return histograms;
    }
    // Where assumptions are changed one at a time, the pictures overlap, so all share their bins.
    let together = if analysis.layout.changes_one_at_a_time() { pictures.len() } else { 1 };
    for pictures in pictures.chunks(together) {
        let groups = pictures.iter().flat_map(|picture| &picture.groups);
        let rows: Vec<&Summary> = groups.map(|group| &analysis.pictured[group.rows[0]]).collect();
        let empty = Histograms::spanning(&rows, results.plan.record().counters());
        histograms.extend(rows.iter().map(|row| (row.point, empty.clone())));
    }
    histograms
}

/// Fills the histograms, and returns the commands that play some example games.
fn read_runs(
    results: &Results,
    analysis: &Analysis,
    histograms: &mut HashMap<Point, Histograms>,
    stop: &AtomicBool,
) -> Result<Vec<Command>, Error> {
    let Some(runs) = results.runs()? else { return Ok(first_game(analysis).into_iter().collect()) };
    let mut examples = ExampleGames::default();
    for run in runs.take(runs_to_read(results, analysis) as usize) {
        check(stop)?;
        let run = run?;
        if let Some(histograms) = histograms.get_mut(&run.point) {
            histograms.add(&run);
        }
        examples.add(run);
    }
    Ok(examples.commands())
}

fn runs_to_read(results: &Results, analysis: &Analysis) -> u64 {
    let runs = results.totals().runs();
    if analysis.layout.shape == Shape::Point { runs } else { runs.min(MOST_RUNS_SEARCHED) }
}

/// With no runs to choose from, the example is the first game of the point where games last longest.
fn first_game(analysis: &Analysis) -> Option<Command> {
    let length = |row: &Summary| row.get(Counter::TurnsPlayed).mean;
    let longest = analysis.pictured.iter().max_by(|a, b| length(a).total_cmp(&length(b)))?;
    let seed = analysis.layout.plan.seeds().min();
    Some(Command {
        purpose: "The first game of the point where games last longest".to_owned(),
        line: format!("{} --watch", scoreboard::command(&longest.point, seed)),
    })
}

fn omissions(results: &Results, analysis: &Analysis) -> Vec<String> {
    let (plan, runs) = (&results.plan, results.totals().runs());
    let all = grouped(plan.point_count());
    let mut notes = Vec::new();
    if (analysis.pictured.len() as u64) < plan.point_count() {
        let thinned = analysis.layout.varied().filter(|axis| axis.levels.len() < axis.swept);
        let thinned = thinned.map(|axis| {
            let [kept, swept] = [axis.levels.len(), axis.swept].map(|count| grouped(count as u64));
            format!("{kept} of the {swept} {}", axis.dimension.plural())
        });
        let which = match listed(thinned.collect()) {
            levels if levels.is_empty() => format!("from all over {SUMMARY}"),
            levels => format!("at {levels}, evenly spaced"),
        };
        let shown = grouped(analysis.pictured.len() as u64);
        notes.push(format!("thinned: the pictures use {shown} of the {all} points, {which}"));
    }
    if analysis.is_thinned {
        let used = grouped(analysis.observations().count() as u64);
        notes.push(format!("the findings use {used} of the {all} points"));
    }
    let read = runs_to_read(results, analysis);
    if !results.has_runs() {
        notes.push(format!("this sweep has no {RUNS}, which histograms and example games need"));
    } else if read < runs {
        let [read, all] = [read, runs].map(grouped);
        notes.push(format!(
            "the games at the end are chosen from the first {read} of the {all} rows of {RUNS}"
        ));
    }
    notes.iter().map(|note| sentence(note)).collect()
}

/// The rows of one slice, with all those that its finding cites.
fn table(
    results: &Results,
    analysis: &Analysis,
    finding: &Finding,
    most_rows: usize,
) -> Result<PageTable, Error> {
    let plan = &results.plan;
    let keys = Field::keys(plan);
    let fields = [&keys[..], &Field::results(plan)].concat();
    let rows = rows_to_list(results, analysis, finding, most_rows)?;
    let extent = extent(rows.len(), plan.point_count(), SUMMARY);
    Ok(PageTable {
        caption: format!("Counters are means. {extent}"),
        header: fields.iter().map(|field| heading(field.name())).collect(),
        rows: rows.iter().map(|row| fields.iter().map(|field| field.cell(row)).collect()).collect(),
        keys: keys.len(),
    })
}
