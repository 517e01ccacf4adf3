//! The user's games, point by point.

use std::array::from_fn;
use std::collections::{BTreeMap, HashSet};

use super::conservation::{self, Flaw};
use super::sample::{Figures, METRICS, Observed, Sample, metric_at};
use crate::input::table::{Contents, GameResult};
use crate::message::Message;
use crate::model::{Counter, Parameter, Point};
use crate::plan::{Design, DesignRow, Metric, Origin, PlanError};

/// The fewest games that a point may have.
const LEAST_GAMES: usize = 30;
const MAX_POINTS: usize = 1000;

/// A game's line in the table, and what it reports.
type Line = (u64, GameResult);

pub struct ObservedTable {
    /// A row for each point, in sorted order. Its line is that of the point's first game.
    pub design: Design,
    /// The games of each of those rows.
    pub observed: Vec<Observed>,
    lines: Vec<Vec<Line>>,
}

impl ObservedTable {
    pub fn new(contents: Contents, notes: &mut Vec<Message>) -> Result<Self, PlanError> {
        let Contents { design: Design { name, columns, rows }, results } = contents;
        let mut points: BTreeMap<_, (DesignRow, Vec<Line>)> = BTreeMap::new();
        for (row, result) in rows.into_iter().zip(results) {
            let (_, lines) = points.entry(row.content()).or_insert((row, Vec::new()));
            lines.push((row.line, result));
        }
        let design = Design { name, columns, rows: Vec::new() };
        let mut table = Self { design, observed: Vec::new(), lines: Vec::new() };
        let mut with_gaps = BTreeMap::new();
        let mut lines_left_out = Vec::new();
        for (row, lines) in points.into_values() {
            let has_metric = metrics_of(&lines, &mut with_gaps);
            if has_metric.contains(&true) {
                table.add(row, lines, has_metric)?;
            } else {
                lines_left_out.push(row.line);
            }
        }

        let name = &table.design.name;
        for (column, line) in with_gaps {
            notes.push(Message::new(format!(
                "{name}: left out `{column}` at each point where only some games have it, as on \
                 line {line}"
            )));
        }
        if table.observed.is_empty() {
            let counters: Vec<&str> = Counter::ALL.iter().map(|it| it.name()).collect();
            return Err(PlanError::new(format!("{name} has no outcome or counter to compare"))
                .help(format!(
                    "give each game a row, with any of outcome, {}",
                    counters.join(", ")
                )));
        }
        if let Some(line) = lines_left_out.iter().min() {
            let note = format!("left out each point with no outcome or counter, as on line {line}");
            notes.push(Message::new(format!("{name}: {note}")));
        }
        notes.extend(table.note_on_turn_limits());
        Ok(table)
    }

    fn add(
        &mut self,
        row: DesignRow,
        lines: Vec<Line>,
        has_metric: [bool; METRICS],
    ) -> Result<(), PlanError> {
        let place = Origin::Line(self.design.name.clone(), row.line);
        if lines.len() < LEAST_GAMES {
            let games = lines.len();
            let cause =
                format!("a point needs {LEAST_GAMES} games or more, and this one has {games}");
            let error = PlanError::new(cause).at(&place).help("play more, or remove its rows");
            return Err(match self.design.columns.contains(&Parameter::Turns) {
                true => error
                    .help("`turns` is the limit; the turns that a game took are `turns_played`"),
                false => error,
            });
        }
        if self.observed.len() == MAX_POINTS {
            let limit = format!("a table of games may have {MAX_POINTS} points at most");
            return Err(PlanError::new(limit).at(&place).help("a few with many games tell more"));
        }
        let figures = |(_, result): &Line| -> Figures {
            from_fn(|index| figure(result, index).filter(|_| has_metric[index]).unwrap_or(0))
        };
        let mut games: Vec<Figures> = lines.iter().map(figures).collect();
        // Sorted, so that the order of the table's rows changes nothing.
        games.sort_unstable();
        self.design.rows.push(row);
        self.observed.push(Observed { sample: Sample::new(games), has_metric });
        self.lines.push(lines);
        Ok(())
    }

    /// A sweep reads all its turn limits off the same games, so its `runs.csv` may repeat them.
    fn note_on_turn_limits(&self) -> Option<Message> {
        let without_turns = |row: &DesignRow| (row.values.with(Parameter::Turns, 0), row.densities);
        let setups: HashSet<_> = self.design.rows.iter().map(without_turns).collect();
        let text =
            "some points differ only in `turns`, and their rows are taken for separate games";
        let note = Message::new(format!("{}: {text}", self.design.name));
        (setups.len() < self.design.rows.len())
            .then(|| note.help("if they are the same games at several turns, keep one turn limit"))
    }

    pub fn games(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// Whether any point has a metric.
    pub fn has(&self, metric: Metric) -> bool {
        let mut indices = (0..METRICS).filter(|&index| metric_at(index) == metric);
        indices.any(|index| self.observed.iter().any(|observed| observed.has_metric[index]))
    }

    /// For each candidate, a line that it could never give, with the reason. A line that no rules
    /// could give is an error.
    pub fn contradictions(
        &self,
        candidates: &[Vec<Point>],
    ) -> Result<Vec<Option<(u64, Flaw)>>, PlanError> {
        let mut contradictions = vec![None; candidates.len()];
        for (index, lines) in self.lines.iter().enumerate() {
            let mut flaws = BTreeMap::new();
            for (points, contradiction) in candidates.iter().zip(&mut contradictions) {
                let point = &points[index];
                let flaw = flaws.entry(conservation::relevant_codes(point));
                *contradiction =
                    contradiction.or(*flaw.or_insert_with(|| worst_flaw(point, lines)));
            }
            let is_for_any_rules =
                |flaw: &Option<(u64, Flaw)>| flaw.is_some_and(|(_, flaw)| !flaw.depends_on_rules());
            if flaws.values().all(is_for_any_rules)
                && let Some(&Some((line, flaw))) = flaws.values().next()
            {
                return Err(PlanError::new(format!("no rules could give this row: {flaw}"))
                    .at(&Origin::Line(self.design.name.clone(), line))
                    .help(flaw.advice()));
            }
        }
        Ok(contradictions)
    }
}

/// The first line that no rules could give at a point, or else the first that its own could not.
fn worst_flaw(point: &Point, lines: &[Line]) -> Option<(u64, Flaw)> {
    let flaw_of = |(line, game): &Line| Some((*line, conservation::check(point, game).err()?));
    lines.iter().filter_map(flaw_of).min_by_key(|&(line, flaw)| (flaw.depends_on_rules(), line))
}

/// The metrics that every game of a point has. One that only some have is no use, since they may
/// be the unusual games. Its column is added to `with_gaps`, with a line that lacks it.
fn metrics_of(lines: &[Line], with_gaps: &mut BTreeMap<&'static str, u64>) -> [bool; METRICS] {
    from_fn(|index| {
        let has_it = |(_, result): &Line| figure(result, index).is_some();
        let Some(&(line, _)) = lines.iter().find(|line| !has_it(line)) else { return true };
        if lines.iter().any(has_it) {
            let column = match metric_at(index) {
                Metric::Mean(counter) => counter.name(),
                Metric::Share(_) => "outcome",
            };
            with_gaps.entry(column).or_insert(line);
        }
        false
    })
}

fn figure(result: &GameResult, index: usize) -> Option<u32> {
    match metric_at(index) {
        Metric::Mean(counter) => result.get(counter),
        Metric::Share(outcome) => result.outcome.map(|own| u32::from(own == outcome)),
    }
}
