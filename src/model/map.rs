//! The map: who stands where, and which cells are neighbours.

use std::fmt;

/// What a person is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Wanders, and bites.
    Zombie,
    /// Stands still, and flees from zombies.
    Victim,
    /// Wanders, and kills zombies.
    Hunter,
}

impl Kind {
    /// The three kinds, in the order in which they are placed.
    pub const ALL: [Self; 3] = [Self::Zombie, Self::Victim, Self::Hunter];

    /// The letter that stands for this kind on a map drawn as text.
    pub fn letter(self) -> char {
        match self {
            Self::Zombie => 'Z',
            Self::Victim => 'V',
            Self::Hunter => 'H',
        }
    }

    /// The directions in which this kind can step, under the phased rule sets.
    pub(crate) fn directions(self) -> &'static [Direction] {
        match self {
            Self::Zombie => &ORTHOGONAL,
            Self::Victim | Self::Hunter => &DIRECTIONS,
        }
    }
}

/// A step as (dx, dy). Right is x + 1 and down is y + 1.
pub type Direction = (i32, i32);

/// The 4 neighbours, in reading order.
pub const ORTHOGONAL: [Direction; 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
/// The 8 neighbours, in reading order.
pub const DIRECTIONS: [Direction; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A place on the map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// A square map with at most one person a cell. It prints as rows of `Z`, `V`, `H` and `.`.
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    size: u16,
    people: Vec<Option<Kind>>,
}

impl Map {
    pub(crate) fn empty(size: u32) -> Self {
        Self { size: size as u16, people: vec![None; size.pow(2) as usize] }
    }

    /// The length of a side.
    pub fn size(&self) -> u32 {
        self.size.into()
    }

    /// Who stands on a cell. Nobody stands off the map.
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        let on_map = cell.x < self.size && cell.y < self.size;
        if on_map { self.people[self.index(cell)] } else { None }
    }

    /// Everybody on the map, in reading order.
    pub fn people(&self) -> impl Iterator<Item = (Cell, Kind)> {
        self.cells().zip(&self.people).filter_map(|(cell, person)| Some((cell, (*person)?)))
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| Cell { x, y }))
    }

    /// A cell's place in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.size) + usize::from(cell.x)
    }

    pub(crate) fn set(&mut self, cell: Cell, person: Option<Kind>) {
        let index = self.index(cell);
        self.people[index] = person;
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.get(cell).is_none()
    }

    pub(crate) fn move_person(&mut self, from: Cell, to: Cell) {
        let person = self.get(from);
        self.set(from, None);
        self.set(to, person);
    }

    /// The next cell in a direction, unless that is off the map.
    pub(crate) fn neighbour(&self, cell: Cell, (dx, dy): Direction) -> Option<Cell> {
        let (x, y) = (i32::from(cell.x) + dx, i32::from(cell.y) + dy);
        let side = 0..i32::from(self.size);
        (side.contains(&x) && side.contains(&y)).then_some(Cell { x: x as u16, y: y as u16 })
    }

    pub(crate) fn neighbours(
        &self,
        cell: Cell,
        directions: &'static [Direction],
    ) -> impl Iterator<Item = Cell> + Clone {
        directions.iter().filter_map(move |&direction| self.neighbour(cell, direction))
    }

    pub(crate) fn free_around(
        &self,
        cell: Cell,
        directions: &'static [Direction],
    ) -> impl Iterator<Item = Cell> + Clone {
        self.neighbours(cell, directions).filter(|&next| self.is_free(next))
    }

    pub(crate) fn zombies_around(
        &self,
        cell: Cell,
        directions: &'static [Direction],
    ) -> impl Iterator<Item = Cell> {
        self.neighbours(cell, directions).filter(|&next| self.get(next) == Some(Kind::Zombie))
    }

    pub(crate) fn touches_zombie(&self, cell: Cell, directions: &'static [Direction]) -> bool {
        self.zombies_around(cell, directions).next().is_some()
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.people.chunks(self.size.into()) {
            let letters = row.iter().map(|person| person.map_or('.', Kind::letter));
            writeln!(f, "{}", letters.collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

#[cfg(test)]
impl Map {
    /// Reads a square picture whose rows are separated by white space.
    pub fn from_picture(picture: &str) -> Self {
        let kind = |letter| Kind::ALL.into_iter().find(|kind| kind.letter() == letter);
        let people: Vec<_> = picture.split_whitespace().flat_map(str::chars).map(kind).collect();
        let size = picture.split_whitespace().count();
        assert_eq!(people.len(), size * size, "the picture is not square");
        Self { size: size as u16, people }
    }
}
