//! Gathers the cells of a table's points into a design.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::alignment::Alignment;
use super::header::Header;
use super::map_column::MapColumn;
use super::marks::DecimalMarks;
use super::points::Source;
use super::request::Field;
use super::results::{self, GameResult};
use super::row::{Cell, Row};
use super::scenario_column::ScenarioColumn;
use super::totals;
use super::values::{self, Level};
use crate::input::names::quoted;
use crate::input::number::Number;
use crate::message::Message;
use crate::model::{Coded, Labels, Parameter};
use crate::plan::{Design, DesignRow, MAX_LISTED_POINTS, Origin, PlanError};

/// What a table holds.
pub struct Contents {
    pub design: Design,
    /// In a table of games, what each of the design's rows reports. Otherwise it is empty.
    pub results: Vec<GameResult>,
}

/// A count such as `1.500`, which can be read only once the table's decimal mark is known.
struct AmbiguousCell {
    /// The index of its row among the points.
    index: usize,
    field: Field,
    cell: Cell,
    number: Number,
}

pub struct Reader<'a> {
    source: &'a Source<'a>,
    header: Header,
    alignment: Alignment,
    points: Vec<DesignRow>,
    results: Vec<GameResult>,
    scenarios: ScenarioColumn,
    maps: MapColumn<'a>,
    /// The columns with anything in them, named or not.
    used: BTreeSet<usize>,
    marks: DecimalMarks,
    ambiguous_cells: Vec<AmbiguousCell>,
    /// The fields of which some cell holds a value. Any other column may be free text.
    with_values: HashSet<Field>,
    /// For each column that may be free text, what is wrong with its first cell that is no value.
    first_errors: HashMap<Field, PlanError>,
    /// How many cells were rounded, and what became of the first.
    rounded: Option<(u64, String)>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source<'a>, header: Header, alignment: Alignment) -> Self {
        Self {
            source,
            alignment,
            points: Vec::new(),
            results: Vec::new(),
            scenarios: ScenarioColumn::default(),
            maps: MapColumn::new(source.request.folder, header.is_of_our_results()),
            used: header.row.cells.iter().map(|cell| cell.column).collect(),
            marks: DecimalMarks::default(),
            ambiguous_cells: Vec::new(),
            with_values: HashSet::new(),
            first_errors: HashMap::new(),
            rounded: None,
            header,
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// The line of the last point so far.
    pub fn last_line(&self) -> Option<u64> {
        self.points.last().map(|point| point.line)
    }

    pub fn add(&mut self, row: &Row) -> Result<(), PlanError> {
        self.read_row(row).map_err(|error| self.at_line(error, row.line))
    }

    /// An error in a map's own file keeps its place there.
    fn at_line(&self, error: PlanError, line: u64) -> PlanError {
        error.or_at(&Origin::Line(self.source.request.name.to_owned(), line))
    }

    fn read_row(&mut self, row: &Row) -> Result<(), PlanError> {
        if self.points.len() == MAX_LISTED_POINTS {
            let limit = format!("a table may have {MAX_LISTED_POINTS} rows at most");
            return Err(PlanError::new(limit).help("split it, or sweep ranges instead"));
        }
        self.alignment.check(&self.header, row)?;
        let is_map = |cell: &Cell| self.maps.has_file_for(cell.as_name());
        totals::check_is_no_total(self.source.request, &self.header, row, &is_map)?;
        self.used.extend(row.cells.iter().map(|cell| cell.column));
        self.marks.learn_from(row);

        self.points.push(DesignRow { line: row.line, ..DesignRow::default() });
        if self.source.request.has_results {
            self.results.push(GameResult::default());
        }
        let columns: Vec<(Field, usize)> = self.header.columns.clone().into_iter().collect();
        for (field, column) in columns {
            match row.get(column) {
                Some(cell) => self.read_cell(field, cell, row.line)?,
                None => self.read_empty_cell(field, row.line, column)?,
            }
        }
        Ok(())
    }

    fn read_cell(&mut self, field: Field, cell: &Cell, line: u64) -> Result<(), PlanError> {
        let Err(error) = self.read_value(field, cell) else {
            self.with_values.insert(field);
            return Ok(());
        };
        let is_bad_value = match field {
            _ if !field.may_be_free_text() => return Err(error),
            Field::MAP if self.maps.is_meant_for_a_map(cell.as_name()) => return Err(error),
            Field::MAP => false,
            _ => field.parameter().is_some_and(|it| values::is_meant_for(it, cell)),
        };
        if is_bad_value {
            return Err(error.help("if the column means something else, rename it"));
        }
        self.keep_first_error(field, error, line);
        Ok(())
    }

    fn read_empty_cell(&mut self, field: Field, line: u64, column: usize) -> Result<(), PlanError> {
        let error = if (self.source.is_merged)(line, column) {
            PlanError::new(format!("`{field}` is in a merged cell"))
                .help("unmerge the cells, and fill in each")
        } else if field == Field::MAP || field.parameter().is_none() {
            // This is the open square, or a result that was not observed.
            return Ok(());
        } else {
            PlanError::new(format!("`{field}` is empty")).help("fill it in, or remove the row")
        };
        if !field.may_be_free_text() {
            return Err(error);
        }
        self.keep_first_error(field, error, line);
        Ok(())
    }

    fn keep_first_error(&mut self, field: Field, error: PlanError, line: u64) {
        if !self.first_errors.contains_key(&field) {
            self.first_errors.insert(field, self.at_line(error, line));
        }
    }

    /// Reads a cell of the last row.
    fn read_value(&mut self, field: Field, cell: &Cell) -> Result<(), PlanError> {
        cell.check_is_calculated(field.name())?;
        let index = self.points.len() - 1;
        let (parameter, code) = match field {
            Field::SCENARIO => (Parameter::Scenario, self.scenarios.place_of(cell)?),
            Field::MAP => (Parameter::Map, self.maps.place_of(cell.as_name())?),
            Field::Parameter(it) if !it.is_number() => (it, values::choice(it, cell)?),
            Field::Outcome | Field::Counter(_) if results::is_missing(cell) => return Ok(()),
            Field::Outcome => {
                self.results[index].outcome = Some(results::outcome(cell)?);
                return Ok(());
            }
            Field::Parameter(_) | Field::Counter(_) => {
                let number = values::number(field, cell)?;
                if !values::is_ambiguous(field, cell, number) {
                    return self.set_number(index, field, &cell.text, number);
                }
                let cell = cell.clone();
                self.ambiguous_cells.push(AmbiguousCell { index, field, cell, number });
                return Ok(());
            }
        };
        self.points[index].set(parameter, code, false);
        Ok(())
    }

    fn set_number(
        &mut self,
        index: usize,
        field: Field,
        text: &str,
        number: Number,
    ) -> Result<(), PlanError> {
        if let Field::Counter(counter) = field {
            let count = results::count(number).map_err(|it| values::refusal(field, text, it))?;
            self.results[index].counters[counter as usize] = Some(count);
        } else if let Field::Parameter(parameter) = field {
            let level = values::level(parameter, text, number, self.source.request.round)?;
            self.set_level(index, parameter, text, level);
        }
        Ok(())
    }

    fn set_level(&mut self, index: usize, parameter: Parameter, text: &str, level: Level) {
        let point = &mut self.points[index];
        point.set(parameter, level.code, level.is_density);
        if level.is_rounded {
            let first =
                || format!("{} on line {} to {}", quoted(text), point.line, level.show(parameter));
            let (count, _) = self.rounded.get_or_insert_with(|| (0, first()));
            *count += 1;
        }
    }

    pub fn finish(mut self, notes: &mut Vec<Message>) -> Result<Contents, PlanError> {
        let request = self.source.request;
        self.leave_out_free_text(notes)?;
        notes.extend(self.alignment.note(&self.header).map(Message::new));
        notes.extend(self.header.doubtful_names(&self.used).map(Message::new));
        notes.extend(self.header.left_out(request, &self.used));
        self.settle_ambiguous_cells(notes)?;
        match self.rounded {
            Some((1, first)) => notes.push(format!("rounded {first}").into()),
            Some((n, first)) => notes.push(format!("rounded {n} cells, such as {first}").into()),
            None => {}
        }
        put_in_labels(&mut self.points, Parameter::Scenario, self.scenarios.labels());
        put_in_labels(&mut self.points, Parameter::Map, self.maps.finish(notes));
        let design = Design {
            name: request.name.to_owned(),
            columns: self.header.columns.keys().filter_map(|field| field.parameter()).collect(),
            rows: self.points,
        };
        notes.extend(totals::note_on_sum(&design).map(Message::new));
        Ok(Contents { design, results: self.results })
    }

    /// Leaves out each column that only shares a parameter's name, since no cell of it is a value.
    fn leave_out_free_text(&mut self, notes: &mut Vec<Message>) -> Result<(), PlanError> {
        for (field, column) in self.header.columns.clone() {
            let is_needed = self.with_values.contains(&field)
                || self.with_values.is_empty()
                || !field.may_be_free_text()
                || field == Field::MAP && self.header.is_of_our_results();
            if is_needed {
                self.first_errors.remove(&field).map_or(Ok(()), Err)?;
                continue;
            }
            self.header.columns.remove(&field);
            // A column that is the label is still read, as that.
            if !self.header.is_read(column) {
                self.used.remove(&column);
                let value = match field.parameter().filter(|it| !it.is_label()) {
                    Some(parameter) => parameter.domain().to_string(),
                    None => "a map's path, or the name of one in the folder `maps`".to_owned(),
                };
                let note = format!("left out the column `{field}`, since no cell of it is {value}");
                notes.push(note.into());
            }
        }
        Ok(())
    }

    /// A note tells of the first such cell with a point, and of the first with a comma.
    fn settle_ambiguous_cells(&mut self, notes: &mut Vec<Message>) -> Result<(), PlanError> {
        let mut noted_marks = HashSet::new();
        for ambiguous in std::mem::take(&mut self.ambiguous_cells) {
            let AmbiguousCell { index, field, cell, number } = ambiguous;
            let line = self.points[index].line;
            let (number, reason) =
                (self.marks.settle(number, cell.kind, self.source.request.round))
                    .map_err(|flaw| self.at_line(values::refusal(field, &cell.text, flaw), line))?;
            self.set_number(index, field, &cell.text, number)
                .map_err(|it| self.at_line(it, line))?;
            if noted_marks.insert(number.decimal_mark) {
                let (text, value) = (quoted(&cell.text), number.value.to_real());
                notes.push(format!("read {text} on line {line} as {value}, since {reason}").into());
            }
        }
        Ok(())
    }
}

/// Scenarios and maps get their codes only once all are known. Until then a row holds the place of
/// its own among them, counted from 1, or 0 if it has none.
fn put_in_labels(points: &mut [DesignRow], parameter: Parameter, labels: Labels) {
    for point in points {
        if let Some(index) = point.values[parameter].checked_sub(1) {
            point.values[parameter] = labels.get(index as usize).code();
        }
    }
}
