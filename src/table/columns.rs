//! The typed columns that a plan gives, and a row's cells in the same order.

use crate::model::{
    Codes, Counter, Domain, Labels, Outcome, Parameter, ParameterSet, PlanLabels, Run, Value,
};
use crate::plan::Record;
use crate::sweep::Summary;

/// A column of one of the tables of results.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its name in the header.
    pub name: String,
    /// What its cells hold, where they are not empty.
    pub kind: ColumnKind,
}

/// The type of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnKind {
    /// One of these names, which sort in this order.
    Name(Vec<&'static str>),
    /// One of a plan's scenarios or maps, or nothing.
    Label(Labels),
    /// Counts.
    Whole,
    /// Chances and statistics.
    Real,
}

use ColumnKind::{Real, Whole};

impl Column {
    pub(crate) fn new(name: impl ToString, kind: ColumnKind) -> Self {
        Self { name: name.to_string(), kind }
    }

    pub(crate) fn of_names(name: &str, names: impl IntoIterator<Item = &'static str>) -> Self {
        Self::new(name, ColumnKind::Name(names.into_iter().collect()))
    }

    /// A scenario's or a map's column needs the plan's names, which [`Columns::column`] has.
    pub(crate) fn of(parameter: Parameter) -> Self {
        match parameter.domain() {
            Domain::Label => Self::new(parameter, ColumnKind::Label(Labels::default())),
            Domain::Name(names) => Self::of_names(parameter.name(), names.iter().copied()),
            Domain::Chance => Self::new(parameter, Real),
            Domain::Count(..) | Domain::Cells => Self::new(parameter, Whole),
        }
    }
}

const OUTCOME_STATISTICS: [(&str, ColumnKind); 4] =
    [("runs", Whole), ("share", Real), ("ci_low", Real), ("ci_high", Real)];
const COUNTER_STATISTICS: [(&str, ColumnKind); 9] = [
    ("mean", Real),
    ("sd", Real),
    ("ci_low", Real),
    ("ci_high", Real),
    ("min", Whole),
    ("p05", Real),
    ("median", Real),
    ("p95", Real),
    ("max", Whole),
];

/// Which parameters and counters a plan's tables have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    pub(crate) parameters: ParameterSet,
    pub(crate) counters: &'static [Counter],
    pub(crate) labels: PlanLabels,
}

/// Those of a plan that names no assumption, and has no `peak`.
impl Default for Columns {
    fn default() -> Self {
        let parameters = Parameter::all().filter(|it| !it.is_optional()).collect();
        Self { parameters, counters: Counter::ALL, labels: PlanLabels::default() }
    }
}

impl Columns {
    pub(crate) fn of(record: &Record) -> Self {
        Self { parameters: record.columns(), counters: record.counters(), labels: record.labels }
    }

    /// The column that holds a parameter's values.
    pub(crate) fn column(self, parameter: Parameter) -> Column {
        match parameter.domain() {
            Domain::Label => Column::new(parameter, ColumnKind::Label(self.labels.of(parameter))),
            _ => Column::of(parameter),
        }
    }

    /// Those of `points.csv`, with which the other tables begin.
    pub(crate) fn of_points(self) -> Vec<Column> {
        self.parameters.iter().map(|parameter| self.column(parameter)).collect()
    }

    #[inline]
    pub(crate) fn point_cells(self, codes: &Codes, mut cell: impl FnMut(Value)) {
        self.parameters.iter().for_each(|parameter| cell(parameter.value(codes[parameter])));
    }

    pub(crate) fn of_runs(self) -> Vec<Column> {
        let mut columns = self.of_points();
        columns.push(Column::new("seed", Whole));
        columns.push(Column::of_names("outcome", Outcome::ALL.map(Outcome::name)));
        columns.extend(self.run_counters().map(|counter| Column::new(counter, Whole)));
        columns
    }

    /// The counters in the order of `runs.csv`, where the turns come first.
    #[inline]
    pub(crate) fn run_counters(self) -> impl Iterator<Item = Counter> {
        let others = self.counters.iter().copied().filter(|&it| it != Counter::TurnsPlayed);
        [Counter::TurnsPlayed].into_iter().chain(others)
    }

    pub(crate) fn run_cells(self, run: &Run, mut cell: impl FnMut(Value)) {
        self.point_cells(&run.point.codes(), &mut cell);
        self.game_cells(run, cell);
    }

    /// The cells of a run that follow its point's.
    #[inline]
    pub(crate) fn game_cells(self, run: &Run, mut cell: impl FnMut(Value)) {
        cell(Value::Whole(run.seed));
        cell(Value::Name(run.outcome().name()));
        self.run_counters().for_each(|counter| cell(run.get(counter).into()));
    }

    pub(crate) fn of_summaries(self) -> Vec<Column> {
        let mut columns = self.of_points();
        columns.push(Column::new("runs", Whole));
        let named = |of: &'static str| move |(it, kind)| Column::new(format!("{of}_{it}"), kind);
        for outcome in Outcome::ALL {
            columns.extend(OUTCOME_STATISTICS.map(named(outcome.name())));
        }
        for counter in self.counters {
            columns.extend(COUNTER_STATISTICS.map(named(counter.name())));
        }
        columns
    }

    #[inline]
    pub(crate) fn summary_cells(self, summary: &Summary, mut cell: impl FnMut(Value)) {
        use Value::{Real, Undefined, Whole};

        self.point_cells(&summary.point.codes(), &mut cell);
        cell(Whole(summary.runs()));
        for outcome in Outcome::ALL {
            let interval = summary.interval(outcome);
            let cells: [Value; OUTCOME_STATISTICS.len()] = [
                Whole(summary.count(outcome)),
                Real(summary.share(outcome)),
                Real(interval.low),
                Real(interval.high),
            ];
            cells.into_iter().for_each(&mut cell);
        }
        for counter in &summary.counters[..self.counters.len()] {
            let cells: [Value; COUNTER_STATISTICS.len()] = [
                Real(counter.mean),
                counter.sd.map_or(Undefined, Real),
                counter.interval.map_or(Undefined, |interval| Real(interval.low)),
                counter.interval.map_or(Undefined, |interval| Real(interval.high)),
                Whole(counter.min.into()),
                Real(counter.p05),
                Real(counter.median),
                Real(counter.p95),
                Whole(counter.max.into()),
            ];
            cells.into_iter().for_each(&mut cell);
        }
    }
}
