//! Pictures: the HTML report of a sweep, and the page that replays a game.

pub mod replay;
pub mod scoreboard;
