//! `heat`: where on the map things happen.

use super::failure::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::refused("`heat` is not built yet"))
}
