//! One game as a web page that needs nothing but itself.

use std::sync::atomic::AtomicBool;

use serde::Serialize;
use serde_json::json;

use super::html::Template;
use super::scoreboard::{self, FIGURES, POPULATIONS};
use super::wording::{capitalised, sentence};
use crate::engine::{Stopped, check};
use crate::model::{Counter, Edges, Event, Game, Map, Mark, Run};

/// The most turns that a page shows.
pub const MAX_REPLAY_TURNS: usize = 20_000;
/// The most megabytes of frames in a page, which is what limits a large map.
pub const MAX_REPLAY_MEGABYTES: usize = 16;
/// How every replay page begins, so that one can be told from any other file.
pub const SIGNATURE: &str = "<!doctype html><!-- zombie-sweep replay -->";

const TEMPLATE: Template = Template {
    html: include_str!("page.html"),
    style: include_str!("page.css"),
    script: include_str!("page.js"),
    library: "",
};

/// A game, recorded from its start to its end or to a page's limits.
pub struct Replay {
    run: Run,
    /// The cells that nobody can enter, by their position in reading order.
    obstacles: Vec<usize>,
    /// The start, then each turn, as JSON.
    frames: Vec<String>,
}

/// The packed map, the counters, and the cells of the kills and of the bites.
///
/// It is a tuple because names would be repeated in the page for every turn.
#[derive(Serialize)]
struct Frame(String, Vec<u32>, Vec<usize>, Vec<usize>);

impl Replay {
    /// Records as much of a run as fits in a page, unless it is stopped.
    pub fn record(run: Run, stop: &AtomicBool) -> Result<Self, Stopped> {
        let mut game = Game::new(run.point.setup, run.seed);
        let map = game.map();
        let obstacles = map.cells().filter(|&cell| map.is_obstacle(cell));
        let obstacles = obstacles.map(|cell| map.index(cell)).collect();
        let mut frames = Vec::new();
        let mut bytes = 0;
        while frames.len() <= MAX_REPLAY_TURNS {
            check(stop)?;
            let frame = json!(Frame::of(&game)).to_string();
            bytes += frame.len() + 1;
            if bytes > MAX_REPLAY_MEGABYTES * 1_000_000 {
                break;
            }
            frames.push(frame);
            if game.get(Counter::TurnsPlayed) == run.point.turns || !game.step() {
                break;
            }
        }
        Ok(Self { run, obstacles, frames })
    }

    /// Says so if the page stops before the game does.
    pub fn shortfall(&self) -> Option<String> {
        let (shown, played) = (self.frames.len() - 1, self.run.get(Counter::TurnsPlayed));
        (shown < played as usize).then(|| {
            format!(
                "only the first {shown} of the {played} turns are shown: a replay holds at most \
                 {MAX_REPLAY_TURNS} turns and {MAX_REPLAY_MEGABYTES} MB of frames"
            )
        })
    }

    /// The page.
    pub fn page(&self) -> String {
        let Run { point, seed, .. } = self.run;
        let (verdict, shortfall) = (scoreboard::verdict(&self.run), self.shortfall());
        let about = json!({
            "size": point.setup.map_size,
            "obstacles": self.obstacles,
            "verdict": if shortfall.is_some() { "The replay stops here" } else { &verdict },
            "is_cut_short": shortfall.is_some(),
            "counters": counters().map(scoreboard::label).collect::<Vec<_>>(),
        });
        let drawing = point.setup.drawing();
        let has_walls = drawing.is_some_and(|drawing| drawing.count(Mark::Wall) > 0);
        let obstacle_name = match (has_walls, point.setup.obstacles > 0) {
            (true, true) => Some("wall or obstacle"),
            (true, false) => Some("wall"),
            (false, true) => Some("obstacle"),
            (false, false) => None,
        };
        let shortfall = shortfall.map(|shortfall| {
            format!("{} The whole game: {}.", sentence(&shortfall), verdict.to_lowercase())
        });
        let text = json!({
            "caption": capitalised(&format!("{point}, seed {seed}")),
            "verdict": verdict,
            "command": scoreboard::command(&point, seed),
            "map_path": scoreboard::map_path(&point),
            "drawing": drawing.map(ToString::to_string),
            "shortfall": shortfall,
            "obstacle_name": obstacle_name,
            "wraps": point.setup.edges == Edges::Wrap,
        });
        let data = format!(r#"{{"about":{about},"frames":[{}]}}"#, self.frames.join(","));
        TEMPLATE.render(&text, &data)
    }
}

impl Frame {
    fn of(game: &Game) -> Self {
        let map = game.map();
        let (mut kills, mut bites) = (Vec::new(), Vec::new());
        for &event in game.events() {
            match event {
                Event::Kill(cell) => kills.push(map.index(cell)),
                Event::Bite(cell) => bites.push(map.index(cell)),
            }
        }
        Self(pack(map), counters().map(|counter| game.get(counter)).collect(), kills, bites)
    }
}

/// The three populations, then the five figures.
fn counters() -> impl Iterator<Item = Counter> {
    POPULATIONS.into_iter().map(|(_, counter)| counter).chain(FIGURES)
}

/// Three cells to a character, two bits each and lowest first: 0 for nobody, or 1 + the kind.
fn pack(map: &Map) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut triples = vec![0; (map.size().pow(2) as usize).div_ceil(3)];
    for (cell, kind) in map.people() {
        let index = map.index(cell);
        triples[index / 3] |= (1 + kind as usize) << (index % 3 * 2);
    }
    triples.into_iter().map(|triple| char::from(DIGITS[triple])).collect()
}
