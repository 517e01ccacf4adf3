//! Reads this program's own CSV files back, strictly: anything unexpected is damage.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use csv::{ByteRecord, ByteRecordIter};

use super::columns::{Column, Columns};
use crate::error::{Context, Error};
use crate::model::{Coded, Codes, Counter, Domain, Label, Outcome, Parameter, Point, Run, Score};
use crate::stats::{Distribution, Interval};
use crate::sweep::Summary;

pub fn runs(path: &Path, columns: Columns) -> Result<Rows<Run>, Error> {
    Rows::open(path, &columns.of_runs(), move |cells| cells.run(columns))
}

/// The reals are as they were written, to 10 digits.
pub fn summaries(csv: impl Into<Reopening>, columns: Columns) -> Result<Rows<Summary>, Error> {
    Rows::open(csv, &columns.of_summaries(), move |cells| cells.summary(columns))
}

pub fn points(path: &Path, columns: Columns) -> Result<Rows<Point>, Error> {
    Rows::open(path, &columns.of_points(), move |cells| cells.point(columns))
}

type Parser<T> = dyn Fn(&mut Cells) -> Option<T> + Send;

/// The rows of a file, read one at a time.
pub struct Rows<T> {
    reader: csv::Reader<Reopening>,
    record: ByteRecord,
    parse: Box<Parser<T>>,
    /// How many more rows may be read.
    left: u64,
}

impl<T> Rows<T> {
    pub fn open(
        csv: impl Into<Reopening>,
        columns: &[Column],
        parse: impl Fn(&mut Cells) -> Option<T> + Send + 'static,
    ) -> Result<Self, Error> {
        let (csv, mut builder) = (csv.into(), csv::ReaderBuilder::new());
        let path = &csv.path.clone();
        let mut reader = builder.buffer_capacity(Reopening::BUFFER).from_reader(csv);
        let header = reader.byte_headers().map_err(|error| unreadable(path, error))?;
        if !header.iter().eq(columns.iter().map(|column| column.name.as_bytes())) {
            return Err(Error::damaged(path, "its header is not the expected one"));
        }
        Ok(Self { reader, record: ByteRecord::new(), parse: Box::new(parse), left: u64::MAX })
    }

    /// Ends after this many rows. What follows them in an unfinished file may be torn.
    pub fn first(self, rows: u64) -> Self {
        Self { left: rows, ..self }
    }

    /// The byte at which the next row starts.
    pub fn byte(&self) -> u64 {
        self.reader.position().byte()
    }

    /// Goes to the row that starts at this byte. Line numbers mean nothing after that.
    pub fn seek(&mut self, byte: u64) -> Result<(), Error> {
        let mut position = csv::Position::new();
        position.set_byte(byte);
        let sought = self.reader.seek_raw(SeekFrom::Start(byte), position);
        sought.map_err(|error| unreadable(self.path(), error))
    }

    /// The line of the row that was read last.
    pub fn line(&self) -> u64 {
        self.record.position().map_or(1, csv::Position::line)
    }

    pub fn path(&self) -> &Path {
        &self.reader.get_ref().path
    }
}

impl<T> Iterator for Rows<T> {
    type Item = Result<T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        match self.reader.read_byte_record(&mut self.record) {
            Ok(false) => None,
            Ok(true) => Some((self.parse)(&mut Cells(self.record.iter())).ok_or_else(|| {
                Error::damaged(self.path(), format!("line {} is not a possible row", self.line()))
            })),
            Err(error) => Some(Err(unreadable(self.path(), error))),
        }
    }
}

impl Rows<Summary> {
    /// Finds a point's row by bisection, among the first `bytes` of the file.
    pub fn of_point(&mut self, point: &Point, bytes: u64) -> Result<Summary, Error> {
        // The row starts after `low`, and no later than `high`.
        let (mut low, mut high) = (0, bytes);
        while low < high {
            let middle = low.midpoint(high);
            let mut file =
                BufReader::new(Reopening { offset: middle, ..self.reader.get_ref().clone() });
            let start = middle + file.skip_until(b'\n').context("read", self.path())? as u64;
            self.seek(start)?;
            self.left = u64::from(start < bytes);
            match self.next().transpose()? {
                Some(row) if row.point == *point => return Ok(row),
                Some(row) if row.point < *point => low = start,
                _ => high = middle,
            }
        }
        Err(Error::damaged(self.path(), format!("it has no row for {point}")))
    }
}

pub fn unreadable(path: &Path, error: csv::Error) -> Error {
    let why = error.to_string();
    match error.into_kind() {
        csv::ErrorKind::Io(source) => Error::io("read", path, source),
        _ => Error::damaged(path, why),
    }
}

/// A file that is open only during each read, so that thousands of shards can be read side by side.
#[derive(Clone)]
pub struct Reopening {
    path: PathBuf,
    /// Its bytes, if they are in memory. The path is then only a name for messages.
    held: Option<Arc<Vec<u8>>>,
    offset: u64,
}

impl Reopening {
    pub const BUFFER: usize = 32 << 10;

    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), held: None, offset: 0 }
    }

    pub fn in_memory(name: &str, bytes: impl Into<Arc<Vec<u8>>>) -> Self {
        Self { path: name.into(), held: Some(bytes.into()), offset: 0 }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Reopening {
    fn from(path: &P) -> Self {
        Self::new(path.as_ref())
    }
}

impl Seek for Reopening {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(offset) = to else { return Err(io::ErrorKind::Unsupported.into()) };
        self.offset = offset;
        Ok(offset)
    }
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &self.held {
            Some(bytes) => bytes.get(self.offset as usize..).unwrap_or_default().read(buffer)?,
            None => {
                let mut file = File::open(&self.path)?;
                file.seek(SeekFrom::Start(self.offset))?;
                file.read(buffer)?
            }
        };
        self.offset += count as u64;
        Ok(count)
    }
}

#[derive(Clone)]
pub struct Cells<'a>(ByteRecordIter<'a>);

impl Cells<'_> {
    pub fn text(&mut self) -> Option<&str> {
        str::from_utf8(self.0.next()?).ok()
    }

    pub fn number<T: FromStr>(&mut self) -> Option<T> {
        self.text()?.parse().ok()
    }

    pub fn real(&mut self) -> Option<f64> {
        self.real_or_empty()?
    }

    pub fn real_or_empty(&mut self) -> Option<Option<f64>> {
        match self.text()? {
            "" => Some(None),
            text => text.parse().ok().filter(|real: &f64| real.is_finite()).map(Some),
        }
    }

    /// The code of one of a plan's parameters. An empty cell is the open square's.
    pub fn code(&mut self, parameter: Parameter, columns: Columns) -> Option<u32> {
        if !parameter.is_label() {
            return self.code_or_empty(parameter)?;
        }
        match self.text()? {
            "" => Some(Label::NONE.code()),
            name => columns.labels.of(parameter).named(name).map(Label::code),
        }
    }

    /// The code of a parameter that is neither a scenario nor a map.
    pub fn code_or_empty(&mut self, parameter: Parameter) -> Option<Option<u32>> {
        let code = match (self.text()?, parameter.domain()) {
            ("", _) => return Some(None),
            (text, Domain::Name(names)) => names.iter().position(|&name| name == text)? as u32,
            (text, Domain::Chance) => Domain::Chance.code_of_number(text.parse().ok()?)?,
            (_, Domain::Label) => return None,
            (text, domain) => text.parse().ok().filter(|code| domain.range().contains(code))?,
        };
        Some(Some(code))
    }

    fn point(&mut self, columns: Columns) -> Option<Point> {
        let mut codes = Codes::default();
        for parameter in columns.parameters.iter() {
            codes[parameter] = self.code(parameter, columns)?;
        }
        Point::from_codes(&codes).ok()
    }

    fn run(&mut self, columns: Columns) -> Option<Run> {
        let (point, seed) = (self.point(columns)?, self.number()?);
        let name = self.text()?;
        let outcome = Outcome::ALL.into_iter().find(|outcome| outcome.name() == name)?;
        let mut counters = [0; Counter::COUNT];
        for counter in columns.run_counters() {
            counters[counter as usize] = self.number()?;
        }
        let score = Score::from_counters(&point.setup, columns.counters, &counters)?;
        let lasted = match outcome {
            Outcome::Undecided => score.turns_played == point.turns,
            _ => score.turns_played <= point.turns,
        };
        (lasted && score.outcome(&point.setup) == outcome).then_some(Run { point, seed, score })
    }

    fn summary(&mut self, columns: Columns) -> Option<Summary> {
        let (point, runs): (_, u64) = (self.point(columns)?, self.number()?);
        let mut outcomes = [0; 3];
        for count in &mut outcomes {
            *count = self.number().filter(|&count| count <= runs)?;
            // The share and its interval follow from the counts.
            self.0.nth(2)?;
        }
        let mut counters = [Distribution::default(); Counter::COUNT];
        for counter in &mut counters[..columns.counters.len()] {
            *counter = self.distribution()?;
        }
        let total = outcomes.into_iter().try_fold(0, u64::checked_add);
        (runs > 0 && total == Some(runs)).then_some(Summary { point, outcomes, counters })
    }

    fn distribution(&mut self) -> Option<Distribution> {
        let (mean, sd) = (self.real()?, self.real_or_empty()?);
        let interval = self.real_or_empty()?.zip(self.real_or_empty()?);
        Some(Distribution {
            mean,
            sd,
            interval: interval.map(|(low, high)| Interval { low, high }),
            min: self.number()?,
            p05: self.real()?,
            median: self.real()?,
            p95: self.real()?,
            max: self.number()?,
        })
    }
}
