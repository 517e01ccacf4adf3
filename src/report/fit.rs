//! Which rules could have produced a table of games.
