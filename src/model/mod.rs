//! What a game is: its parameters, map, rule sets, counters and random stream.
//!
//! This is the readable statement of the model. Whatever is faster lives in `engine` and is
//! tested against it.

mod choices;
mod drawing;
mod game;
mod labels;
mod map;
mod original;
mod parameter;
mod phased;
mod placement;
mod score;
mod setup;
mod steering;
#[cfg(test)]
pub(crate) mod storyboard;
mod stream;
mod town;
mod value;

pub use choices::{
    Aim, Edges, Generator, MoveOrder, NewZombies, Outbreak, Panic, Rules, UnknownRules,
};
pub use drawing::{Drawing, Mark};
pub use game::{Game, words_drawn};
pub use labels::{Label, Labels, NamedMap, PlanLabels};
pub use map::{Cell, DIAGONAL, DIRECTIONS, Direction, Kind, Map, ORTHOGONAL, Tile};
pub use original::WALKS;
pub use parameter::{Codes, MAX_TURNS, Parameter, ParameterSet, Setup};
pub use phased::MovePolicy;
pub use placement::{ZONES, distance_from_middle};
pub use score::{Counter, Outcome, Run, Score};
pub use setup::{MAX_SEED, Point, SetupError};
pub use stream::{Draw, Stream, generator, mix};
pub use town::Event;
pub use value::{Chance, Coded, Domain, MAP_SIZES, MILLION, Value};
