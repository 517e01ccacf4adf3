//! Heat maps in characters. The shades alone say everything, and colour only tells them apart.

use super::{cell_value, extent, total};
use crate::analysis::heat::{HeatMap, HeatMeasure, largest};
use crate::report::wording::capitalised;

/// Each stands for a fifth of the scale. A cell where nothing ever happened is blank.
const SHADES: [char; 5] = ['·', '░', '▒', '▓', '█'];
const WALL: char = '#';
const GAP: &str = "  ";
/// The widest heading of a picture fits in this many columns.
const NARROWEST_PANEL: usize = 18;

/// How to draw.
pub struct Canvas<'a> {
    /// The columns that a line may take.
    pub width: usize,
    /// Gives a run of shades the colour of its measure, or leaves it plain.
    pub paint: &'a dyn Fn(HeatMeasure, &str) -> String,
}

impl Canvas<'_> {
    /// The five pictures of each point, and a key.
    pub fn draw(&self, maps: &[HeatMap], conditions: &str) -> String {
        let scales = HeatMeasure::ALL.iter().map(|&measure| (measure, largest(maps, measure)));
        let scales: Vec<(HeatMeasure, f64)> = scales.collect();
        let mut paragraphs = vec![self.broken_at_commas(conditions)];
        for map in maps {
            if !map.label().is_empty() {
                paragraphs.push(self.broken_at_commas(&capitalised(map.label())));
            }
            paragraphs.extend(self.draw_point(map, &scales));
        }
        paragraphs.push(key(maps));
        paragraphs.join("\n\n")
    }

    /// A list on lines that fit, with each name beside its value.
    fn broken_at_commas(&self, list: &str) -> String {
        let mut lines: Vec<String> = Vec::new();
        for item in list.split_inclusive(", ") {
            match lines.last_mut() {
                Some(line) if line.chars().count() + item.chars().count() <= self.width => {
                    *line += item;
                }
                _ => lines.push(item.to_owned()),
            }
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    /// Returns a paragraph for each row of pictures.
    fn draw_point(&self, map: &HeatMap, scales: &[(HeatMeasure, f64)]) -> Vec<String> {
        let grid = Grid::fitting(map, self.width);
        let panels: Vec<Vec<String>> =
            scales.iter().map(|&(measure, top)| self.panel(&grid, measure, top)).collect();
        let across = ((self.width + GAP.len()) / (grid.panel_width() + GAP.len())).max(1);

        let mut paragraphs = Vec::new();
        if grid.block > 1 {
            paragraphs.push(format!("Each character is the mean of {0}×{0} cells.", grid.block));
        }
        if across >= panels.len() {
            paragraphs.push(side_by_side(&panels));
        } else {
            // What happened and who is left start on separate rows.
            let (events, ends) = panels.split_at(2);
            paragraphs.extend(events.chunks(across).chain(ends.chunks(across)).map(side_by_side));
        }
        paragraphs
    }

    /// One picture with its heading and its scale, as lines that are all equally wide.
    fn panel(&self, grid: &Grid, measure: HeatMeasure, top: f64) -> Vec<String> {
        let width = grid.panel_width();
        let padding = " ".repeat(width - grid.columns - 2);
        let border = "─".repeat(grid.columns);
        let values = grid.map.values(measure);

        let mut lines = vec![
            format!("{:width$}", measure.title()),
            format!("{:width$}", total(grid.map, measure)),
            format!("┌{border}┐{padding}"),
        ];
        for row in 0..grid.rows {
            let shades: String = (0..grid.columns)
                .map(|column| shade(grid.mean(&values, row, column), top))
                .collect();
            let between_walls = shades.split(WALL).map(|run| (self.paint)(measure, run));
            let painted = between_walls.collect::<Vec<_>>().join(&WALL.to_string());
            lines.push(format!("│{painted}│{padding}"));
        }
        lines.push(format!("└{border}┘{padding}"));
        let scale = match top > 0.0 {
            true => format!("█ up to {}", cell_value(measure, top)),
            false => "0 everywhere".to_owned(),
        };
        lines.push(format!("{scale:width$}"));
        lines
    }
}

/// The characters that a map is drawn with.
struct Grid<'a> {
    map: &'a HeatMap,
    /// A character stands for a square with this many cells a side.
    block: usize,
    rows: usize,
    columns: usize,
}

impl<'a> Grid<'a> {
    fn fitting(map: &'a HeatMap, width: usize) -> Self {
        let (rows, columns) = extent(map);
        let block = columns.div_ceil(width.max(NARROWEST_PANEL) - 2);
        Self { map, block, rows: rows.div_ceil(block), columns: columns.div_ceil(block) }
    }

    fn panel_width(&self) -> usize {
        NARROWEST_PANEL.max(self.columns + 2)
    }

    /// The mean of the cells under a character, unless all of them are walls.
    fn mean(&self, values: &[Option<f64>], row: usize, column: usize) -> Option<f64> {
        let (mut sum, mut count) = (0.0, 0_u32);
        let rows = values.chunks(self.map.side() as usize);
        for cells in rows.skip(row * self.block).take(self.block) {
            for value in cells.iter().skip(column * self.block).take(self.block).flatten() {
                sum += value;
                count += 1;
            }
        }
        (count > 0).then(|| sum / f64::from(count))
    }
}

fn shade(value: Option<f64>, top: f64) -> char {
    match value {
        None => WALL,
        Some(0.0) => ' ',
        Some(value) => {
            let fifths = (value / top * SHADES.len() as f64).ceil() as usize;
            SHADES[fifths.clamp(1, SHADES.len()) - 1]
        }
    }
}

fn side_by_side(panels: &[Vec<String>]) -> String {
    let mut lines = Vec::new();
    for index in 0..panels[0].len() {
        let parts: Vec<&str> = panels.iter().map(|panel| panel[index].as_str()).collect();
        lines.push(parts.join(GAP).trim_end().to_owned());
    }
    lines.join("\n")
}

fn key(maps: &[HeatMap]) -> String {
    let walls = if maps.iter().any(HeatMap::has_walls) { "\n# is a wall." } else { "" };
    format!(
        "The shades {} are fifths of the figure under a picture. A blank is 0.{walls}\n\
         Kills and bites are means of a game. Who is left is a share of the games.",
        String::from_iter(SHADES)
    )
}
