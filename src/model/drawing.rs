//! A town that the user has drawn: its walls, its fixed people and its starting zones.

use std::fmt;
use std::hash::{Hash, Hasher};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::map::{Cell, Kind};
use super::setup::SetupError;
use super::stream::mix;
use super::value::MAP_SIZES;

/// What is drawn on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Open,
    Wall,
    /// Somebody of this kind starts here.
    Person(Kind),
    /// Part of the zone where this kind starts.
    Zone(Kind),
}

impl Mark {
    pub fn from_letter(letter: char) -> Option<Self> {
        let all = Kind::ALL.map(Self::Person).into_iter().chain(Kind::ALL.map(Self::Zone));
        [Self::Open, Self::Wall].into_iter().chain(all).find(|mark| mark.letter() == letter)
    }

    pub fn letter(self) -> char {
        match self {
            Self::Open => '.',
            Self::Wall => '#',
            Self::Person(kind) => kind.letter(),
            Self::Zone(kind) => kind.letter().to_ascii_lowercase(),
        }
    }
}

/// A square picture with a mark on every cell. It prints as its rows, the top one first.
#[derive(Clone, PartialEq, Eq)]
pub struct Drawing {
    fingerprint: u64,
    side: u32,
    marks: Vec<Mark>,
    /// The cells of each mark are counted once, since every point is checked against them.
    open: u32,
    walls: u32,
    people: [u32; 3],
    zones: [u32; 3],
}

impl Drawing {
    /// A picture that is not square is filled out with walls, on the right or below.
    pub fn new(rows: &[Vec<Mark>]) -> Result<Self, SetupError> {
        let side = rows.iter().map(Vec::len).fold(rows.len(), usize::max);
        if !MAP_SIZES.contains(&(side as u32)) {
            return Err(SetupError::MapSize(side as u32));
        }
        let mut marks = vec![Mark::Wall; side * side];
        for (cells, row) in marks.chunks_mut(side).zip(rows) {
            cells[..row.len()].copy_from_slice(row);
        }
        let count = |wanted| marks.iter().filter(|&&mark| mark == wanted).count() as u32;
        Ok(Self {
            fingerprint: marks.iter().fold(0, |hash, mark| mix(hash ^ u64::from(mark.letter()))),
            side: side as u32,
            open: count(Mark::Open),
            walls: count(Mark::Wall),
            people: Kind::ALL.map(Mark::Person).map(count),
            zones: Kind::ALL.map(Mark::Zone).map(count),
            marks,
        })
    }

    /// Reads rows that hold nothing but the letters of marks, as this program stores them.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let marks = |row: &str| row.chars().map(Mark::from_letter).collect();
        let rows: Vec<Vec<Mark>> = rows.into_iter().map(marks).collect::<Option<_>>()?;
        Self::new(&rows).ok()
    }

    pub fn side(&self) -> u32 {
        self.side
    }

    /// Every cell's mark, in reading order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn mark(&self, cell: Cell) -> Mark {
        self.marks[usize::from(cell.y) * self.side as usize + usize::from(cell.x)]
    }

    /// How many cells have this mark.
    pub fn count(&self, mark: Mark) -> u32 {
        match mark {
            Mark::Open => self.open,
            Mark::Wall => self.walls,
            Mark::Person(kind) => self.people[kind as usize],
            Mark::Zone(kind) => self.zones[kind as usize],
        }
    }

    /// The mark of the cells on which those of a kind start who are not drawn.
    pub fn start_of(&self, kind: Kind) -> Mark {
        if self.count(Mark::Zone(kind)) > 0 { Mark::Zone(kind) } else { Mark::Open }
    }

    /// A hash of the cells, which stands for the map in a run's random stream and so never changes.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Its rows of letters, the top one first.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        let letters = |row: &[Mark]| row.iter().map(|mark| mark.letter()).collect();
        self.marks.chunks(self.side as usize).map(letters)
    }
}

impl Hash for Drawing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl Serialize for Drawing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Drawing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        Self::from_rows(rows.iter().map(String::as_str))
            .ok_or_else(|| Error::custom("these rows are not a map"))
    }
}
