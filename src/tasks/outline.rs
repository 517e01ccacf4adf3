//! What a notebook shows of a dataset: its finding, its picture and its main columns.

use serde_json::json;

use super::dataset::Dataset;
use crate::error::Error;
use crate::model::{Counter, Outcome};
use crate::report::picture::Picture;
use crate::report::pictured_among;
use crate::report::scoreboard::FIGURES;
use crate::report::wording::{counted, grouped, sentence};
use crate::sweep::Summary;
use crate::work::{Task, Work};

/// Past this many points, the picture is thinned as a report's is.
const ALL_UP_TO: u64 = 50_000;

impl Dataset {
    /// JSON for the Python package, which may change in any release. The picture's rows are
    /// indices into the summary.
    #[doc(hidden)]
    pub fn outline(&self, work: &Work) -> Result<String, Error> {
        let (plan, picture) = (&self.plan, work.run(|task| self.picture(task))?);
        let wins = ["share", "ci_low", "ci_high"].map(|it| format!("{}_{it}", Outcome::HumansWin));
        let others = [Outcome::ZombiesWin, Outcome::Undecided].map(|it| format!("{it}_share"));
        let means =
            FIGURES.into_iter().chain([Counter::TurnsPlayed]).map(|it| format!("{it}_mean"));
        let mut columns = Vec::from_iter(plan.swept().iter().map(ToString::to_string));
        columns.extend(["runs".to_owned()].into_iter().chain(wins).chain(others).chain(means));
        let (points, runs) =
            (counted(plan.point_count(), "point"), counted(self.facts.runs, "run"));
        let outline = json!({
            "title": plan.record().title,
            "size": format!("{points}, {runs}"),
            "partial": self.facts.partial.as_deref().map(sentence),
            "has_runs": !plan.record().summary_only,
            "columns": columns,
            "picture": picture,
        });
        Ok(outline.to_string())
    }

    fn picture(&self, task: &Task) -> Result<Option<Picture>, Error> {
        let (plan, points) = (&self.plan, self.plan.point_count());
        if points <= ALL_UP_TO {
            let rows = task.counting(points, self.summaries()?).collect::<Result<Vec<_>, _>>()?;
            return Ok(Picture::of(plan, &rows));
        }
        let rows = pictured_among(self.summaries()?, plan, task.stop)?;
        let mut all = plan.points().enumerate();
        let index = |row: &Summary| Some(all.find(|(_, point)| *point == row.point)?.0);
        let indices = Vec::from_iter(rows.iter().filter_map(index));
        Ok(Picture::of(plan, &rows).map(|mut picture| {
            let own = picture.groups.iter_mut().flat_map(|group| &mut group.rows);
            own.for_each(|row| *row = indices[*row]);
            picture.conditions += &format!(" · thinned to {} points", grouped(rows.len() as u64));
            picture
        }))
    }
}
