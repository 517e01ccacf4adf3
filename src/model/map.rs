//! The map: who stands where, and which cells are neighbours.

use std::fmt;

use super::choices::Edges;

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
/// The other four of the 8 neighbours, in reading order.
pub const DIAGONAL: [Direction; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
/// The 8 neighbours, in reading order.
pub const DIRECTIONS: [Direction; 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A position on the map, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

/// What is on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Free,
    Obstacle,
    Person(Kind),
}

impl Tile {
    fn person(self) -> Option<Kind> {
        if let Self::Person(kind) = self { Some(kind) } else { None }
    }

    fn letter(self) -> char {
        match self {
            Self::Free => '.',
            Self::Obstacle => '#',
            Self::Person(kind) => kind.letter(),
        }
    }
}

/// A square map with at most one person a cell. It prints as rows of `Z`, `V`, `H`, `#` for an
/// obstacle and `.` for a free cell.
#[derive(Clone, PartialEq, Eq)]
pub struct Map {
    size: u16,
    edges: Edges,
    tiles: Vec<Tile>,
}

impl Map {
    pub(crate) fn empty(size: u32, edges: Edges) -> Self {
        Self { size: size as u16, edges, tiles: vec![Tile::Free; size.pow(2) as usize] }
    }

    /// The length of a side.
    pub fn size(&self) -> u32 {
        self.size.into()
    }

    /// Who stands on a cell. Nobody stands on an obstacle, or off the map.
    pub fn get(&self, cell: Cell) -> Option<Kind> {
        self.tile(cell)?.person()
    }

    /// Whether a cell of the map is one that nobody can enter.
    pub fn is_obstacle(&self, cell: Cell) -> bool {
        self.tile(cell) == Some(Tile::Obstacle)
    }

    /// Everybody on the map, in reading order.
    pub fn people(&self) -> impl Iterator<Item = (Cell, Kind)> {
        self.cells().zip(&self.tiles).filter_map(|(cell, tile)| Some((cell, tile.person()?)))
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| Cell { x, y }))
    }

    /// A cell's position in reading order.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.size) + usize::from(cell.x)
    }

    pub(crate) fn tile(&self, cell: Cell) -> Option<Tile> {
        (cell.x < self.size && cell.y < self.size).then(|| self.tiles[self.index(cell)])
    }

    pub(crate) fn set_tile(&mut self, cell: Cell, tile: Tile) {
        let index = self.index(cell);
        self.tiles[index] = tile;
    }

    pub(crate) fn set(&mut self, cell: Cell, person: Option<Kind>) {
        self.set_tile(cell, person.map_or(Tile::Free, Tile::Person));
    }

    pub(crate) fn is_free(&self, cell: Cell) -> bool {
        self.tile(cell) == Some(Tile::Free)
    }

    pub(crate) fn move_person(&mut self, from: Cell, to: Cell) {
        let person = self.get(from);
        self.set(from, None);
        self.set(to, person);
    }

    /// The next cell in a direction, unless a wall is in the way.
    pub(crate) fn neighbour(&self, cell: Cell, (dx, dy): Direction) -> Option<Cell> {
        let size = i32::from(self.size);
        let step = |from: u16, by: i32| match i32::from(from) + by {
            to if (0..size).contains(&to) => Some(to as u16),
            to => (self.edges == Edges::Wrap).then(|| to.rem_euclid(size) as u16),
        };
        Some(Cell { x: step(cell.x, dx)?, y: step(cell.y, dy)? })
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

    /// The victims and hunters among a cell's 4 neighbours.
    pub(crate) fn humans_beside(&self, cell: Cell) -> impl Iterator<Item = (Cell, Kind)> {
        let person = |next| Some((next, self.get(next)?));
        let people = self.neighbours(cell, &ORTHOGONAL).filter_map(person);
        people.filter(|&(_, kind)| kind != Kind::Zombie)
    }

    pub(crate) fn touches_zombie(&self, cell: Cell, directions: &'static [Direction]) -> bool {
        self.zombies_around(cell, directions).next().is_some()
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.tiles.chunks(self.size.into()) {
            let letters: String = row.iter().map(|tile| tile.letter()).collect();
            writeln!(f, "{letters}")?;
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
        let all = || Kind::ALL.map(Tile::Person).into_iter().chain([Tile::Free, Tile::Obstacle]);
        let tile = |letter| all().find(|tile| tile.letter() == letter).expect("a tile's letter");
        let tiles: Vec<_> = picture.split_whitespace().flat_map(str::chars).map(tile).collect();
        let size = picture.split_whitespace().count();
        assert_eq!(tiles.len(), size * size, "the picture is not square");
        Self { size: size as u16, edges: Edges::Walls, tiles }
    }

    pub(crate) fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }
}
