//! What a game is: its parameters, map, rule sets, counters and random stream.
//!
//! This is the readable statement of the model. Whatever is faster lives in `engine` and is
//! tested against it.

mod game;
mod map;
mod original;
mod parameter;
mod phased;
mod rules;
mod score;
mod setup;
mod steering;
#[cfg(test)]
mod storyboard;
mod stream;

pub use game::{Event, Game, words_drawn};
pub use map::{Cell, DIRECTIONS, Direction, Kind, Map};
pub use parameter::Parameter;
pub use phased::KILL_LIMIT;
pub use rules::{Rules, UnknownRules};
pub use score::{Counter, Outcome, Run, Score};
pub use setup::{DEFAULT_MAP_SIZE, MAP_SIZES, MAX_SEED, MAX_TURNS, Point, Setup, SetupError};
pub use stream::{Draw, Stream, generator, mix};
