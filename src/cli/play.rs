//! `play`: one game, printed, watched, or saved as a page.

use std::path::PathBuf;

use super::failure::Failure;
use super::key_args::{KeyArgs, Keys};
use super::monitor::Terminal;
use super::{console, watch};
use crate::input::{Key, whole_number};
use crate::model::MAX_SEED;
use crate::report::replay::{MAX_REPLAY_MEGABYTES, MAX_REPLAY_TURNS};
use crate::report::scoreboard::{self, FIGURES, POPULATIONS};
use crate::{Config, Counter, GameChoice, Parameter, Run, Work};

struct GameKeys;

impl Keys for GameKeys {
    const SWEEPS: bool = false;

    fn takes(key: Key) -> bool {
        matches!(key, Key::Parameter(_) | Key::Peak)
    }
}

const EXAMPLES: &str = "\
Examples:
  zombie-sweep play 20 300 20 100
  zombie-sweep play 20 300 20 1000 --seed 7 --watch
  zombie-sweep play 80 600 100 500 --map-size 40 --rules pursuit --html game.html
  zombie-sweep play results/town --row 12 --watch";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Zombies, victims, hunters and the most turns to play; or a results folder, with --row
    #[arg(value_name = "X Y Z T | DIR")]
    words: Vec<String>,
    /// Play this row of the folder's runs.csv, counted from 1 below the header
    #[arg(long, value_name = "N", value_parser = whole_number)]
    row: Option<u64>,
    /// Fixes the game, as in a row of runs.csv [default: random, and printed]
    #[arg(long, value_name = "N", value_parser = seed, conflicts_with = "row")]
    seed: Option<u64>,
    #[command(flatten)]
    keys: KeyArgs<GameKeys>,
    /// Print one JSON object, with the columns of runs.csv
    #[arg(long, conflicts_with = "watch")]
    json: bool,
    /// Animate the game in the terminal; off a terminal, print every turn as text
    #[arg(long)]
    watch: bool,
    #[arg(long, value_name = "FILE", help = format!(
        "Write a page that replays the game offline, \
         up to {MAX_REPLAY_TURNS} turns or {MAX_REPLAY_MEGABYTES} MB"
    ))]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let terminal = Terminal::new(false);
    let work = Work::new(&terminal);
    let game = args.game(&work)?;
    if args.watch {
        watch::check_room(game.point())?;
    }
    let mut run = None;
    if let Some(path) = &args.html {
        run = Some(crate::save_replay(&game, path, &work)?);
        console::note(format_args!("wrote {}", path.display()));
    }
    if args.watch {
        // An interrupted game prints no result, and its seed must not be lost with it.
        if args.seed.or(args.row).is_none() {
            console::note(format_args!("the seed is {}", game.seed()));
        }
        run = Some(watch::watch(game.point(), game.seed())?);
    }
    let run = run.map_or_else(|| crate::play(&game, &work), Ok)?;
    console::print(match args.json {
        true => {
            let cells = game.cells(&run).into_iter().map(|(name, value)| (name, value.to_json()));
            serde_json::Value::from_iter(cells).to_string()
        }
        false => as_text(&run, &game.columns.counters[Counter::ALL.len()..]),
    })
}

fn seed(text: &str) -> Result<u64, String> {
    whole_number(text).map_err(|flaw| format!("{flaw}; use a whole number from 0 to {MAX_SEED}"))
}

impl Args {
    fn game(&self, work: &Work) -> Result<GameChoice, Failure> {
        let keys = Parameter::all().filter(|it| it.letter().is_some()).map(Key::Parameter);
        let has_flag = |key| self.keys.0.iter().any(|(given, _)| *given == key);
        let config = match (&self.words[..], self.row) {
            ([folder], Some(row)) if self.keys.0.is_empty() => {
                return Ok(GameChoice::from_row(folder.as_ref(), row, work)?);
            }
            (_, Some(_)) => {
                return Err(Failure::refused(
                    "--row takes a results folder, and the row says all else",
                ));
            }
            ([folder], None) if PathBuf::from(folder).is_dir() => {
                return Err(Failure::refused(
                    "a folder needs --row, to say which of its runs to play",
                ));
            }
            ([], None) => Config::new(),
            (words @ [_, _, _, _], None) if !keys.clone().any(has_flag) => keys
                .zip(words)
                .fold(Config::new(), |config, (key, word)| config.with(key, word.clone())),
            _ => {
                return Err(Failure::refused(
                    "give either all of <X> <Y> <Z> <T>, as in `play 20 300 20 100`, or -x, -y, -z and -t",
                ));
            }
        };
        Ok(GameChoice::new(&self.keys.over(config), self.seed, work)?)
    }
}

fn as_text(run: &Run, extra: &[Counter]) -> String {
    let line =
        |&counter: &Counter| format!("{:<15}{:>6}", scoreboard::label(counter), run.get(counter));
    let groups = [&FIGURES[..], &POPULATIONS.map(|(_, counter)| counter), extra];
    let groups = groups.into_iter().filter(|group| !group.is_empty());
    let figures = groups.map(|group| Vec::from_iter(group.iter().map(line)).join("\n"));
    let at_once = run.get(Counter::ZombiesKilled)
        - (run.get(Counter::SingleKills) + 2 * run.get(Counter::DoubleKills));
    let note = format!("{at_once} of the zombies were killed three or more at a time");
    let figures = figures.chain((at_once > 0).then_some(note));
    let heading = [format!("Seed {}: {}", run.seed(), run.point()), scoreboard::verdict(run)];
    Vec::from_iter(heading.into_iter().chain(figures)).join("\n\n")
}
