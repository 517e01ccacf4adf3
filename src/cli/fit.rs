//! `fit`: which rules could have produced a table of games.

use super::failure::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::refused("`fit` is not built yet"))
}
