//! Plays a plan's games, and says where on the map things happen in them.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::config::Config;
use super::show::PointFilter;
use crate::analysis::heat::{self, Games};
pub use crate::analysis::heat::{HeatMap, HeatMeasure};
use crate::error::{Context, Error};
use crate::export::OutputFile;
use crate::folder::check_is_no_dash;
use crate::folder::memory::{check_memory, reserve_table};
use crate::message::Advice;
use crate::model::{Parameter, Point, Value};
use crate::plan::Plan;
use crate::report::heat::terminal::Canvas;
use crate::report::heat::{conditions, label, page};
use crate::report::wording::{counted, grouped};
use crate::table::columns::{Column, ColumnKind, Columns};
use crate::table::typed::Table;
use crate::table::writer::{CsvWriter, unnamed_output};
use crate::work::{Task, Work};

/// The most points that [`heat`] draws at once.
const MAX_POINTS: usize = 64;

/// Which points [`heat`] plays, and where their maps go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HeatOptions {
    /// Parameters, each with the values to keep, as its key would take them.
    pub filters: Vec<(String, String)>,
    /// A file to write, as by [`Heat::save`]. It is checked before any game is played.
    pub output: Option<PathBuf>,
    /// Replace that file if it exists.
    pub overwrite: bool,
}

/// Where things happen in the games of some points.
#[derive(Clone, Debug)]
pub struct Heat {
    title: Option<String>,
    columns: Columns,
    conditions: String,
    maps: Vec<HeatMap>,
}

/// Plays the games of up to 64 points, and adds up their kills, bites and survivors cell by cell.
///
/// They are the games that [`run`](crate::run) plays, so the cells add up to its summary.
///
/// ```
/// use zombie_sweep::{Config, HeatMeasure, HeatOptions, Work};
///
/// let town = Config::new().set("zombies", 3)?.set("victims", 9)?.set("hunters", 0)?;
/// let town = town.set("turns", 0)?.set("map_size", 4)?.set("runs", 8)?;
/// let heat = zombie_sweep::heat(&town, &HeatOptions::default(), &Work::default())?;
/// let shares = heat.maps()[0].values(HeatMeasure::Zombies);
/// assert_eq!(shares.iter().flatten().sum::<f64>(), 3.0);
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
pub fn heat(config: &Config, options: &HeatOptions, work: &Work) -> Result<Heat, Error> {
    if let Some(path) = &options.output {
        Form::of(path)?.file(path, options.overwrite).check()?;
    }
    let plan = &config.plan(work)?;
    let filter = &PointFilter::new(&options.filters, plan)?;
    let games = work.run(|task| choose_games(plan, filter, task))?;

    // Each thread counts one setup at a time by itself.
    let on_a_thread = games.iter().map(Games::bytes).max().unwrap_or(0);
    let in_the_result: u64 = games.iter().map(Games::bytes).sum();
    check_memory("the maps", in_the_result + on_a_thread * work.thread_count() as u64, work)?;

    let heat = Heat::new(plan, work.run(|task| heat::play(&games, plan.seeds(), task))?);
    if let Some(path) = &options.output {
        heat.save(path, options.overwrite, work)?;
    }
    Ok(heat)
}

/// The games of the points that the filter keeps.
fn choose_games(plan: &Plan, filter: &PointFilter, task: &Task) -> Result<Vec<Games>, Error> {
    task.begin("choosing the games");
    let mut chosen = Vec::new();
    let mut points = Vec::new();
    for series in plan.series() {
        task.check()?;
        let mut limits = Vec::new();
        for point in series.points().filter(|point| filter.keeps(point)) {
            limits.push(point.turns);
            points.push(point);
        }
        if points.len() > MAX_POINTS {
            return Err(too_many_points(plan, &points));
        }
        if !limits.is_empty() {
            chosen.push((series, limits));
        }
    }
    if chosen.is_empty() {
        return Err(filter.no_point(plan));
    }

    let mut games = Vec::new();
    for (series, limits) in chosen {
        let runs = match plan.margin() {
            // The limits that were filtered out count too, as they do in the sweep.
            Some(margin) => heat::runs_within(margin, series, plan.seeds(), task)?,
            None => plan.seeds().len(),
        };
        games.push(Games { setup: series.setup, limits, runs });
    }
    Ok(games)
}

/// The error for a plan with too many points. `kept` are the first that the filter keeps.
fn too_many_points(plan: &Plan, kept: &[Point]) -> Error {
    let error = Error::input(format!(
        "at most {MAX_POINTS} points can be drawn at once, and the plan has {}",
        grouped(plan.point_count())
    ));
    // Fixing the parameter that has the most values leaves the fewest points.
    let count_values = |&parameter: &Parameter| {
        kept.iter().map(|point| point.get(parameter)).collect::<BTreeSet<_>>().len()
    };
    let widest = Parameter::all().max_by_key(count_values).expect("there are parameters");
    let middle = kept[kept.len() / 2].value(widest);
    error.help(Advice::set("keep fewer", "where", format!("{widest}={middle}")))
}

impl Heat {
    fn new(plan: &Plan, mut maps: Vec<HeatMap>) -> Self {
        let columns = Columns::of(plan.record());
        let parameters: Vec<Parameter> = columns.parameters.iter().collect();
        let points: Vec<Point> = maps.iter().map(HeatMap::point).collect();
        for map in &mut maps {
            map.label = label(&map.point(), &points, &parameters);
        }
        let conditions = conditions(&maps, &parameters, plan.seeds().min());
        Self { title: plan.record().title.clone(), columns, conditions, maps }
    }

    /// A map for each point, in the order of the plan.
    pub fn maps(&self) -> &[HeatMap] {
        &self.maps
    }

    /// How many games each map counts, and the parameters that all of them share.
    pub fn conditions(&self) -> String {
        self.conditions.clone()
    }

    /// The largest value on any map, which is the top of the scale that they share.
    pub fn largest(&self, measure: HeatMeasure) -> f64 {
        heat::largest(&self.maps, measure)
    }

    /// The maps in plain characters, on lines of at most 100.
    pub fn overview(&self) -> String {
        self.draw(&Canvas { width: 100, paint: &|_, shades| shades.to_owned() })
    }

    pub(crate) fn draw(&self, canvas: &Canvas) -> String {
        canvas.draw(&self.maps, &self.conditions)
    }

    /// The maps as a web page that needs no network.
    pub fn page(&self) -> String {
        page::html(&self.maps, self.title.as_deref(), &self.conditions)
    }

    /// A row for each cell of each point. A drawn wall's values are missing.
    pub fn table(&self, work: &Work) -> Result<Table, Error> {
        let rows = self.row_count();
        let mut table = reserve_table(&counted(rows, "cell"), &self.header(), rows, work)?;
        work.run(|task| {
            self.each_row(task, &mut |cells| {
                cells.iter().map(|&cell| as_in_csv(cell)).for_each(table.new_row());
                Ok(())
            })
        })?;
        Ok(table)
    }

    /// Writes that table as CSV.
    pub fn write_csv(&self, to: &mut (dyn Write + Send), work: &Work) -> Result<(), Error> {
        work.run(|task| self.write_rows(to, unnamed_output(), task))
    }

    /// Writes the table to a `.csv` file, or the page to an `.html` file.
    ///
    /// Without `overwrite`, it replaces only an empty file or an earlier page of heat maps.
    pub fn save(&self, path: &Path, overwrite: bool, work: &Work) -> Result<(), Error> {
        let form = Form::of(path)?;
        work.run(|task| {
            form.file(path, overwrite).write(task, &mut |to| match form {
                Form::Table => self.write_rows(to, path, task),
                Form::Page => to.write_all(self.page().as_bytes()).context("write", path),
            })
        })
    }

    fn header(&self) -> Vec<Column> {
        let mut header = self.columns.of_points();
        header.extend(["row", "column", "runs"].map(|name| Column::new(name, ColumnKind::Whole)));
        header.extend(HeatMeasure::ALL.iter().map(|it| Column::new(it.name(), ColumnKind::Real)));
        header
    }

    fn row_count(&self) -> u64 {
        self.maps.iter().map(|map| u64::from(map.side().pow(2))).sum()
    }

    fn write_rows(&self, to: &mut dyn Write, path: &Path, task: &Task) -> Result<(), Error> {
        let mut csv = CsvWriter::begin(to, path, &self.header())?;
        self.each_row(task, &mut |cells| csv.write_row(cells))?;
        csv.finish()
    }

    fn each_row(
        &self,
        task: &Task,
        visit: &mut dyn FnMut(&[Value]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        for (done, map) in (0..).zip(&self.maps) {
            task.advance("maps", done, self.maps.len() as u64);
            let mut cells = Vec::new();
            self.columns.point_cells(&map.point().codes(), |cell| cells.push(cell));
            let cells_of_point = cells.len();
            let side = u64::from(map.side());
            for index in 0..side * side {
                task.check()?;
                cells.truncate(cells_of_point);
                cells.extend([index / side + 1, index % side + 1, map.runs()].map(Value::Whole));
                for &measure in HeatMeasure::ALL {
                    let value = map.value(measure, index as usize);
                    cells.push(value.map_or(Value::Undefined, Value::Real));
                }
                visit(&cells)?;
            }
        }
        Ok(())
    }
}

/// A real number with the 10 digits that the CSV file has, as in every other [`Table`].
fn as_in_csv(cell: Value) -> Value {
    match cell {
        Value::Real(real) => Value::Real(format!("{real:.9e}").parse().unwrap_or(real)),
        other => other,
    }
}

/// What a file gets, by the end of its name.
#[derive(Clone, Copy)]
enum Form {
    Table,
    Page,
}

impl Form {
    fn of(path: &Path) -> Result<Self, Error> {
        check_is_no_dash(path)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("csv") => Ok(Self::Table),
            Some("html" | "htm") => Ok(Self::Page),
            _ => {
                Err(Error::input(format!("the name {} does not say what to write", path.display()))
                    .help("end it in .html for a page, or in .csv for a table"))
            }
        }
    }

    fn file(self, path: &Path, overwrite: bool) -> OutputFile<'_> {
        let signature = match self {
            Self::Table => None,
            Self::Page => Some(page::SIGNATURE),
        };
        OutputFile { path, overwrite, signature }
    }
}
