//! `play`: one game, printed, watched, or saved as a page.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::key_args::{KeyArgs, Keys};
use super::monitor::Terminal;
use super::{console, watch};
use crate::export::OutputFile;
use crate::input::{Key, whole_number};
use crate::model::MAX_SEED;
use crate::report::replay::{MAX_REPLAY_MEGABYTES, MAX_REPLAY_TURNS};
use crate::report::scoreboard::{self, FIGURES, PEAKS, POPULATIONS};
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
  zombie-sweep play --map keep.txt -t 100 --positions game.csv
  zombie-sweep play town.toml --scenario barricades -z 20
  zombie-sweep play results/town --row 12 --watch";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Zombies, victims, hunters and the most turns to play; or a config that flags narrow down to
    /// one point; or a results folder, with --row
    #[arg(value_name = "X Y Z T | CONFIG | DIR")]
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
    /// Write turn, row, column and kind for every person at every turn, as CSV
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    /// Replace the file of positions if it exists
    #[arg(long, requires = "positions")]
    overwrite: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let terminal = Terminal::new(false);
    let work = Work::new(&terminal);
    let game = args.game(&work)?;
    if args.watch {
        watch::check_terminal_size(game.point())?;
    }
    // Both files are checked before either is written.
    if let Some(path) = &args.positions {
        OutputFile { path, overwrite: args.overwrite, signature: None }.check()?;
        if args.html.as_ref() == Some(path) {
            return Err(Failure::refused("--html and --positions name the same file"));
        }
    }
    let mut run = None;
    if let Some(path) = &args.html {
        run = Some(crate::save_replay(&game, path, &work)?);
        console::note(format_args!("wrote {}", path.display()));
    }
    if let Some(path) = &args.positions {
        crate::save_positions(&game, path, args.overwrite, &work)?;
        console::note(format_args!("wrote {}", path.display()));
    }
    if args.watch {
        // An interrupted game prints no result, and its seed must not be lost with it.
        if args.seed.is_none() && args.row.is_none() {
            console::note(format_args!("the seed is {}", game.seed()));
        }
        run = Some(watch::watch(game.point(), game.seed())?);
    }
    let run = match run {
        Some(run) => run,
        None => crate::play(&game, &work)?,
    };
    console::print(if args.json { as_json(&game, &run) } else { as_text(&game, &run) })
}

fn seed(text: &str) -> Result<u64, String> {
    whole_number(text).map_err(|flaw| format!("{flaw}; use a whole number from 0 to {MAX_SEED}"))
}

impl Args {
    fn game(&self, work: &Work) -> Result<GameChoice, Failure> {
        let Some(row) = self.row else {
            return Ok(GameChoice::new(&self.keys.over(self.config()?), self.seed, work)?);
        };
        match &self.words[..] {
            [folder] if self.keys.0.is_empty() => {
                Ok(GameChoice::from_row(Path::new(folder), row, work)?)
            }
            _ => Err(Failure::refused("--row takes a results folder, and the row says all else")),
        }
    }

    /// What the words without a flag say.
    fn config(&self) -> Result<Config, Failure> {
        let xyzt: Vec<Key> =
            Parameter::all().filter(|it| it.letter().is_some()).map(Key::Parameter).collect();
        let has_xyzt_flag = self.keys.0.iter().any(|(key, _)| xyzt.contains(key));
        match &self.words[..] {
            [] => Ok(Config::new()),
            [path] if Path::new(path).is_dir() && self.keys.0.is_empty() => {
                Err(Failure::refused("a folder needs --row, to say which of its runs to play"))
            }
            [path] if names_a_file(path) => Ok(Config::open(path)),
            words if words.len() == xyzt.len() && !has_xyzt_flag => {
                let mut config = Config::new();
                for (key, word) in xyzt.into_iter().zip(words) {
                    config = config.with(key, word.clone());
                }
                Ok(config)
            }
            _ => Err(Failure::refused(
                "give either all of <X> <Y> <Z> <T>, as in `play 20 300 20 100`, or -x, -y, -z and -t",
            )),
        }
    }
}

/// A lone word such as `20` or `20,300,20,100` is more likely a slip than a config that is missing.
fn names_a_file(word: &str) -> bool {
    Path::new(word).exists() || word.chars().any(char::is_alphabetic)
}

fn as_json(game: &GameChoice, run: &Run) -> String {
    let cells = game.cells(run).into_iter().map(|(name, value)| (name, value.to_json()));
    serde_json::Value::Object(cells.collect()).to_string()
}

fn as_text(game: &GameChoice, run: &Run) -> String {
    let figures = |counters: &[Counter]| {
        let line = |&counter| format!("{:<15}{:>6}", scoreboard::label(counter), run.get(counter));
        counters.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    let mut paragraphs = vec![
        format!("Seed {}: {}", run.seed(), run.point()),
        scoreboard::verdict(run),
        figures(&FIGURES),
        figures(&POPULATIONS.map(|(_, counter)| counter)),
    ];
    if game.columns.counters.contains(&Counter::PeakZombies) {
        paragraphs.push(figures(&PEAKS));
    }
    let in_ones_and_twos = run.get(Counter::SingleKills) + 2 * run.get(Counter::DoubleKills);
    let in_larger_groups = run.get(Counter::ZombiesKilled) - in_ones_and_twos;
    if in_larger_groups > 0 {
        paragraphs
            .push(format!("{in_larger_groups} of the zombies were killed three or more at a time"));
    }
    paragraphs.join("\n\n")
}
