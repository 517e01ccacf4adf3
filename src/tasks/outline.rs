//! A dataset's finding, and what a notebook shows of it: its picture and its main columns.

use serde_json::json;

use super::Findings;
use super::report::chosen_metric;
use super::show::PointFilter;
use crate::analysis::layout::Focus;
use crate::error::Error;
use crate::folder::Dataset;
use crate::input::Key;
use crate::model::{Counter, Outcome, Parameter, Point};
use crate::plan::{Metric, Plan, abridged};
use crate::report::picture::Picture;
use crate::report::scoreboard::FIGURES;
use crate::report::wording::{counted, listed, sentence};
use crate::work::{Task, Work};

/// What Python's `plot()` may choose. It may change in any release.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct OutlineOptions {
    pub metric: Option<String>,
    /// The parameter whose values are the curves or the panels.
    pub by: Option<String>,
    /// The number that the curves run along.
    pub along: Option<String>,
    /// Parameters, each with the values to keep, as its key would take them.
    pub filters: Vec<(String, String)>,
}

impl Dataset {
    /// The finding that the terminal and the report open on, with its table of each case against
    /// the baseline. It is about this outcome or counter, or else the plan's own `metric`.
    pub fn findings(&self, metric: Option<&str>, work: &Work) -> Result<Findings, Error> {
        let options = OutlineOptions { metric: metric.map(String::from), ..Default::default() };
        let picture = work.run(|task| self.picture(&options, task))?;
        let picture = picture.ok_or_else(|| Error::incomplete("no point is finished yet"))?;
        Ok(Findings::new(picture.finding, picture.table))
    }

    /// JSON for the Python package, which may change in any release. The picture's rows are
    /// indices into the summary.
    #[doc(hidden)]
    pub fn outline(&self, work: &Work) -> Result<String, Error> {
        self.outline_of(&OutlineOptions::default(), work)
    }

    /// The same, of what a user has chosen to look at.
    #[doc(hidden)]
    pub fn outline_of(&self, options: &OutlineOptions, work: &Work) -> Result<String, Error> {
        let (plan, results) = (self.plan(), self.results());
        let mut picture = work.run(|task| self.picture(options, task))?;
        if let Some(Picture { groups, row_numbers, .. }) = &mut picture {
            for row in groups.iter_mut().flat_map(|group| &mut group.rows) {
                *row = row_numbers[*row];
            }
        }
        let (points, runs) = (plan.point_count(), results.totals().runs());
        let outline = json!({
            "title": plan.record().title,
            "size": format!("{}, {}", counted(points, "point"), counted(runs, "run")),
            "partial": results.partial_notice().as_deref().map(sentence),
            "has_runs": !plan.record().summary_only,
            "columns": main_columns(plan, chosen_metric(plan, options.metric.as_deref())?),
            "picture": picture,
        });
        Ok(outline.to_string())
    }

    fn picture(&self, options: &OutlineOptions, task: &Task) -> Result<Option<Picture>, Error> {
        let plan = self.plan();
        let metric = chosen_metric(plan, options.metric.as_deref())?;
        let filter = PointFilter::new(&options.filters, plan)?;
        let keeps = |point: &Point| filter.keeps(point);
        let mut focus = Focus {
            by: options.by.as_deref().map(|name| swept_parameter(plan, name)).transpose()?,
            along: options.along.as_deref().map(|name| swept_parameter(plan, name)).transpose()?,
            filter: None,
        };
        if let Some(along) = focus.along {
            if !along.is_number() {
                return Err(Error::input(format!(
                    "a curve cannot run along `{along}`: it is no number"
                )));
            }
            if focus.by == Some(along) {
                return Err(Error::input(format!(
                    "`{along}` cannot be both the axis and the curves"
                )));
            }
        }
        if !options.filters.is_empty() {
            if !plan.points().any(|point| keeps(&point)) {
                return Err(filter.no_point(plan));
            }
            focus.filter = Some(&keeps);
        }
        let mut rows = task.counting(plan.point_count(), self.results().summaries()?);
        Picture::focused(plan, metric, focus, &mut rows)
    }
}

fn swept_parameter(plan: &Plan, name: &str) -> Result<Parameter, Error> {
    let swept = plan.swept();
    let parameter = Parameter::named(name).or_else(|| Key::named(name).and_then(Key::parameter));
    parameter.filter(|parameter| swept.contains(parameter)).ok_or_else(|| {
        let error = Error::input(format!("`{}` is not among the swept parameters", abridged(name)));
        match listed(swept.iter().map(|parameter| format!("`{parameter}`")).collect()) {
            names if names.is_empty() => error.help("this sweep has a single point"),
            names => error.help(format!("this sweep varies {names}")),
        }
    })
}

/// The names of the summary's columns that a notebook shows. The metric's come first.
fn main_columns(plan: &Plan, leading: Metric) -> Vec<String> {
    let value_column = |metric: Metric| match metric {
        Metric::Share(outcome) => format!("{outcome}_share"),
        Metric::Mean(counter) => format!("{counter}_mean"),
    };
    let mut columns: Vec<String> = plan.swept().iter().map(ToString::to_string).collect();
    columns.extend(["runs".to_owned(), value_column(leading)]);
    columns.extend(["ci_low", "ci_high"].map(|end| format!("{}_{end}", leading.name())));
    let counters = FIGURES.into_iter().chain([Counter::TurnsPlayed]).map(Metric::Mean);
    let others = Outcome::ALL.into_iter().map(Metric::Share).chain(counters);
    columns.extend(others.filter(|&metric| metric != leading).map(value_column));
    columns
}
