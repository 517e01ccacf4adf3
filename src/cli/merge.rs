//! `merge`: joins shards into an ordinary results folder.

use std::path::PathBuf;

use super::Failure;
use super::ending::{conclude, unless_cut_short};
use super::progress::Bar;
use super::report::ReportArg;
use super::signals::Signals;
use super::wording::counted;
use super::work_args::WorkArgs;
use crate::engine::Engine;
use crate::folder::names::MANIFEST;
use crate::folder::{Ending, Folder, Mode, Order, Results, Shards, Status};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that each `run --shard` was given
    dir: PathBuf,

    /// Replace results that the folder already holds
    #[arg(long)]
    overwrite: bool,

    #[command(flatten)]
    report: ReportArg,

    #[command(flatten)]
    work: WorkArgs,
}

const EXAMPLES: &str = "\
Example:
  zombie-sweep run town.toml -o results/town --shard 1/2
  zombie-sweep run town.toml -o results/town --shard 2/2
  zombie-sweep merge results/town";

pub fn run(args: Args) -> Result<(), Failure> {
    let folder = Folder::new(&args.dir);
    let signals = Signals::catch()?;
    let Some(shards) = Shards::gather(&folder)? else {
        if !folder.file(MANIFEST).exists() {
            let path = args.dir.display();
            return Err(Failure::refused(format!(
                "there are no shards in {path}\nhelp: `run --shard K/N -o {path}` makes them"
            )));
        }
        let results = Results::open(&folder)?;
        let checked =
            results.check_files(signals.flag()).map(|()| Ending::AlreadyComplete(results));
        return conclude(&unless_cut_short(checked, &signals)?, &args.work, &args.report, &signals);
    };
    let mode = if args.overwrite { Mode::Overwrite } else { Mode::Keep };
    let result = args.work.on_pool(|| {
        let bar = Bar::new(&shards.plan, None, args.work.quiet);
        let on_status = &|status: Status| bar.show(status);
        let stop = signals.flag();
        shards.merge(Order {
            plan: &shards.plan,
            shard: None,
            mode,
            engine: Engine::Auto,
            stop,
            on_status,
        })
    })?;
    conclude(&unless_cut_short(result, &signals)?, &args.work, &args.report, &signals)?;
    args.work
        .note(format!("the {} can now be deleted", counted(shards.count() as u64, "shard folder")));
    Ok(())
}
