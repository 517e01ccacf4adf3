//! What a turn looks like in a terminal: the map, and the scoreboard beside it.

use crossterm::style::{Color, ContentStyle, Stylize};

use crate::model::{Counter, Edges, Event, Game, Kind, Point};
use crate::report::scoreboard::{self, FIGURES, POPULATIONS};

const KEYS: &str = "space pause   n step   + - speed   q quit";
const GAP: &str = "  ";
/// Wide enough for the longest verdict.
const PANEL_WIDTH: usize = 34;
const PANEL_HEIGHT: usize = 15;

/// The columns and rows that a map of this size needs.
pub fn size_needed(map_size: u32) -> (usize, usize) {
    let side = map_size as usize;
    // The last column stays empty, since clearing the rest of a full line would clear it too.
    let columns = (2 * side + 2 + GAP.len() + PANEL_WIDTH).max(KEYS.len()) + 1;
    (columns, (side + 2).max(PANEL_HEIGHT) + 1)
}

/// Draws turns, in colour or not. The letters alone tell everything apart.
pub struct Screen {
    pub colour: bool,
}

impl Screen {
    pub fn lines(&self, game: &Game, point: Point, status: &str) -> Vec<String> {
        let mut lines = self.map(game, point.setup.edges);
        let blank = " ".repeat(2 * game.map().size() as usize + 2);
        lines.resize(lines.len().max(PANEL_HEIGHT), blank);
        for (line, entry) in lines.iter_mut().zip(self.panel(game, point.turns, status)) {
            *line += &format!("{GAP}{entry}");
        }
        lines.push(self.paint(KEYS, ContentStyle::new().dim()));
        lines
    }

    /// Two characters to a cell make it square. Edges that wrap are dashed.
    fn map(&self, game: &Game, edges: Edges) -> Vec<String> {
        let map = game.map();
        let side = map.size() as usize;
        let nobody = self.paint(". ", ContentStyle::new().dim());
        let obstacle = self.paint("##", ContentStyle::new().with(Color::AnsiValue(245)));
        let look = |cell| match map.get(cell) {
            Some(kind) => self.person(kind, ' '),
            None if map.is_obstacle(cell) => obstacle.clone(),
            None => nobody.clone(),
        };
        let mut cells: Vec<String> = map.cells().map(look).collect();
        for &event in game.events() {
            match event {
                Event::Kill(cell) if map.is_free(cell) => cells[map.index(cell)] = self.kill(),
                Event::Bite(cell) if !map.is_free(cell) => cells[map.index(cell)] = self.bite(),
                // Under the original rules, people can come and go later in the same turn. The
                // cell then shows who is there now.
                Event::Kill(_) | Event::Bite(_) => {}
            }
        }
        let (across, down) = if edges == Edges::Wrap { ("╌", '╎') } else { ("─", '│') };
        let edge = across.repeat(2 * side);
        let rows = cells.chunks(side).map(|row| format!("{down}{}{down}", row.concat()));
        let mut lines = vec![format!("┌{edge}┐")];
        lines.extend(rows);
        lines.push(format!("└{edge}┘"));
        lines
    }

    fn panel(&self, game: &Game, turn_limit: u32, status: &str) -> Vec<String> {
        let entry = |key: &str, counter| {
            format!("{key} {:<15}{:>6}", scoreboard::label(counter), game.get(counter))
        };
        let turn = format!("Turn {} of {turn_limit}", game.get(Counter::TurnsPlayed));
        let mut lines = vec![self.paint(&turn, ContentStyle::new().bold()), status.to_owned()];
        lines.push(String::new());
        lines.extend(POPULATIONS.map(|(kind, counter)| entry(&self.person(kind, ' '), counter)));
        lines.push(String::new());
        lines.extend(FIGURES.map(|counter| entry("  ", counter)));
        lines.push(String::new());
        lines.push(format!("{} killed this turn", self.kill()));
        lines.push(format!("{} bitten this turn", self.bite()));
        lines
    }

    fn person(&self, kind: Kind, mark: char) -> String {
        let (ink, ground) = match kind {
            Kind::Zombie => (231, 160),
            Kind::Victim => (231, 26),
            Kind::Hunter => (16, 220),
        };
        let style = ContentStyle::new().with(Color::AnsiValue(ink)).on(Color::AnsiValue(ground));
        self.paint(&format!("{}{mark}", kind.letter()), style)
    }

    fn kill(&self) -> String {
        self.paint("><", ContentStyle::new().bold())
    }

    fn bite(&self) -> String {
        self.person(Kind::Zombie, '*')
    }

    fn paint(&self, text: &str, style: ContentStyle) -> String {
        if self.colour { style.apply(text).to_string() } else { text.to_owned() }
    }
}
