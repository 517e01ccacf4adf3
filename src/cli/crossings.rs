//! `crossings`: where a curve passes a level.

use super::failure::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::refused("`crossings` is not built yet"))
}
