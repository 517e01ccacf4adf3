//! Pictures: the HTML report of a sweep, and the page that replays a game.
