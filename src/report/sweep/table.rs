//! Rows of `summary.csv` as a table for people, in the terminal or in the page.

use crate::model::{Counter, Outcome, Parameter};
use crate::plan::Plan;
use crate::report::dimension::Dimension;
use crate::report::page::figures::MOST_COMPARED;
use crate::report::scoreboard::{FIGURES, PEAKS, POPULATIONS};
use crate::report::wording::{decimal, grouped, percent, table_with_gap};
use crate::sweep::Summary;

/// The width that a table keeps within, beside the columns of its parameters past the second.
const WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field<'a> {
    Level(Dimension<'a>),
    Runs,
    Share(Outcome),
    /// That of the humans' chance.
    Interval,
    Mean(Counter),
}

impl<'a> Field<'a> {
    /// Those that say which point a row is.
    pub fn keys(plan: &'a Plan) -> Vec<Self> {
        let (record, swept) = (plan.record(), plan.swept());
        let has_totals = record.population.as_ref().is_some_and(|totals| totals.len() > 1);
        let parameters = swept.into_iter().map(|parameter| Dimension::new(record, parameter));
        has_totals
            .then_some(Dimension::People)
            .into_iter()
            .chain(parameters)
            .map(Self::Level)
            .collect()
    }

    /// Those that follow them.
    pub fn results(plan: &Plan) -> Vec<Self> {
        let mut fields = Vec::from_iter(plan.margin().map(|_| Self::Runs));
        fields.extend([Self::Share(Outcome::HumansWin), Self::Interval]);
        fields.extend([Outcome::ZombiesWin, Outcome::Undecided].map(Self::Share));
        if plan.levels(Parameter::Turns).len() > MOST_COMPARED {
            fields.extend(POPULATIONS.map(|(_, counter)| Self::Mean(counter)));
        }
        fields.extend(FIGURES.map(Self::Mean));
        fields.extend(PEAKS.into_iter().filter(|_| plan.record().peak).map(Self::Mean));
        fields.push(Self::Mean(Counter::TurnsPlayed));
        fields
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Level(dimension) => dimension.name(),
            Self::Runs => "runs",
            Self::Share(outcome) => outcome.name(),
            Self::Interval => "95%_interval",
            Self::Mean(counter) => counter.name(),
        }
    }

    pub fn cell(self, row: &Summary) -> String {
        match self {
            Self::Level(dimension) => dimension.show(dimension.of(&row.point)),
            Self::Runs => grouped(row.runs()),
            Self::Share(outcome) => percent(row.share(outcome)),
            Self::Interval => {
                let interval = row.interval(Outcome::HumansWin);
                let [low, high] = [interval.low, interval.high].map(percent);
                format!("{}-{high}", low.trim_end_matches('%'))
            }
            Self::Mean(counter) => decimal(row.get(counter).mean),
        }
    }

    /// Its column in the terminal, under a heading of two lines.
    fn column(self, rows: &[&Summary]) -> Vec<String> {
        let (top, bottom) = self.name().split_once('_').unwrap_or(("", self.name()));
        [top, bottom]
            .map(str::to_owned)
            .into_iter()
            .chain(rows.iter().map(|it| self.cell(it)))
            .collect()
    }
}

/// Some rows of a plan, in the order given, as the terminal shows them.
///
/// The humans' chance and the exercise's five figures are always there. Other columns give way
/// where the table would be too wide.
pub fn table<'a>(plan: &Plan, rows: impl IntoIterator<Item = &'a Summary>) -> String {
    let (rows, keys) = (Vec::from_iter(rows), Field::keys(plan));
    let fields = keys.iter().copied().chain(Field::results(plan));
    let mut columns = Vec::from_iter(fields.map(|field| (field, field.column(&rows))));
    let width = |columns: &[(Field, Vec<String>)], gap: usize| {
        let widest = |cells: &[String]| cells.iter().map(String::len).max().unwrap_or(0);
        let parameters = keys.len().saturating_sub(plan.swept().len().saturating_sub(2));
        let counted = columns[..parameters].iter().chain(&columns[keys.len()..]);
        counted.map(|(_, cells)| widest(cells) + gap).sum::<usize>() - gap
    };

    let undecided = Field::Share(Outcome::Undecided);
    let is_all_decided = rows.iter().all(|row| row.count(Outcome::Undecided) == 0);
    let minor = [Field::Mean(Counter::TurnsPlayed), Field::Share(Outcome::ZombiesWin)];
    let minor = is_all_decided.then_some(undecided).into_iter().chain(minor).map(|it| (it, 2));
    let major = [Field::Mean(Counter::PeakTurn), undecided, Field::Mean(Counter::PeakZombies)];
    let major = major.into_iter().chain([Field::Runs]);
    let major = major.chain(POPULATIONS.into_iter().rev().map(|(_, it)| Field::Mean(it)));
    // The minor columns go before the gaps are narrowed, and the major ones after.
    for (spare, gap) in minor.chain(major.map(|it| (it, 1))) {
        if width(&columns, gap) > WIDTH {
            columns.retain(|(field, _)| *field != spare);
        }
    }

    let line = |index: usize| columns.iter().map(|(_, cells)| cells[index].clone()).collect();
    let lines = Vec::from_iter((0..rows.len() + 2).map(line));
    let gap = if width(&columns, 2) > WIDTH { 1 } else { 2 };
    let means = columns.iter().filter(|(field, _)| matches!(field, Field::Mean(_))).count();
    format!("{}\n(The last {means} columns are means.)", table_with_gap(&lines, 0, gap))
}
