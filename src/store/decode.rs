//! Reads this program's own CSV files back, strictly: anything unexpected is damage.

use std::array::from_fn;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use csv::{ByteRecord, ByteRecordIter};

use super::StoreError;
use super::columns::{point_header, run_counters, run_header, summary_header};
use crate::model::{Counter, Outcome, Parameter, Point, Rules, Run, Score};
use crate::stats::{Distribution, Interval};
use crate::sweep::Summary;

pub fn runs(path: &Path) -> Result<Rows<Run>, StoreError> {
    Rows::open(path, &run_header(), |cells| cells.run())
}

/// The reals are as they were written, to 10 digits.
pub fn summaries(path: &Path) -> Result<Rows<Summary>, StoreError> {
    Rows::open(path, &summary_header(), |cells| cells.summary())
}

pub fn points(path: &Path) -> Result<Rows<Point>, StoreError> {
    Rows::open(path, &point_header(), |cells| cells.point())
}

/// The rows of a file, read one at a time.
pub struct Rows<T> {
    reader: csv::Reader<Reopening>,
    record: ByteRecord,
    parse: fn(&mut Cells) -> Option<T>,
}

impl<T> Rows<T> {
    pub(super) fn open(
        path: &Path,
        header: &[String],
        parse: fn(&mut Cells) -> Option<T>,
    ) -> Result<Self, StoreError> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.buffer_capacity(Reopening::BUFFER).from_reader(Reopening::new(path));
        if reader.byte_headers().map_err(|error| unreadable(path, error))? != header {
            return Err(StoreError::damaged(path, "its header is not the expected one"));
        }
        Ok(Self { reader, record: ByteRecord::new(), parse })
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
    type Item = Result<T, StoreError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.reader.read_byte_record(&mut self.record) {
            Ok(false) => None,
            Ok(true) => Some((self.parse)(&mut Cells(self.record.iter())).ok_or_else(|| {
                StoreError::damaged(
                    self.path(),
                    format!("line {} is not a possible row", self.line()),
                )
            })),
            Err(error) => Some(Err(unreadable(self.path(), error))),
        }
    }
}

pub(super) fn unreadable(path: &Path, error: csv::Error) -> StoreError {
    let why = error.to_string();
    match error.into_kind() {
        csv::ErrorKind::Io(source) => {
            StoreError::Io { action: "read", path: path.to_owned(), source }
        }
        _ => StoreError::damaged(path, why),
    }
}

/// A file that is open only during each read, so that thousands of shards can be read side by side.
pub struct Reopening {
    path: PathBuf,
    offset: u64,
}

impl Reopening {
    pub const BUFFER: usize = 32 << 10;

    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), offset: 0 }
    }
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

pub(super) struct Cells<'a>(ByteRecordIter<'a>);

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

    pub fn whole_or_empty(&mut self) -> Option<Option<u32>> {
        match self.text()? {
            "" => Some(None),
            text => text.parse().ok().map(Some),
        }
    }

    /// A rule set's place.
    pub fn rules(&mut self) -> Option<u32> {
        let name = self.text()?;
        Some(Rules::ALL.iter().position(|rules| rules.name() == name)? as u32)
    }

    fn point(&mut self) -> Option<Point> {
        let mut values = [self.rules()?; 6];
        for parameter in &Parameter::ALL[1..] {
            values[*parameter as usize] =
                self.number().filter(|value| parameter.range().contains(value))?;
        }
        Point::from_values(values).ok()
    }

    fn run(&mut self) -> Option<Run> {
        let (point, seed) = (self.point()?, self.number()?);
        let name = self.text()?;
        let outcome = Outcome::ALL.into_iter().find(|outcome| outcome.name() == name)?;
        let mut counters = [0; Counter::COUNT];
        for counter in run_counters() {
            counters[counter as usize] = self.number()?;
        }
        let score = Score::from_counters(&point.setup, counters)?;
        let lasted = match outcome {
            Outcome::Undecided => score.turns_played == point.turns,
            _ => score.turns_played <= point.turns,
        };
        (lasted && score.outcome(&point.setup) == outcome).then_some(Run { point, seed, score })
    }

    fn summary(&mut self) -> Option<Summary> {
        let (point, runs): (_, u64) = (self.point()?, self.number()?);
        let mut outcomes = [0; 3];
        for count in &mut outcomes {
            *count = self.number().filter(|&count| count <= runs)?;
            // The share and its interval follow from the counts.
            self.0.nth(2)?;
        }
        let mut counters = from_fn(|_| Distribution::default());
        for counter in &mut counters {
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
