//! `play`: one game, printed, watched, or saved as a page.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::{Failure, console, watch};
use crate::folder::{parent_of, write_atomically};
use crate::input::whole_number;
use crate::model::{Game, MAP_SIZES, MAX_SEED, Parameter, Point, Rules, Run, Setup};
use crate::report::replay::{self, MAX_REPLAY_MEGABYTES, MAX_REPLAY_TURNS, Replay};
use crate::report::scoreboard::{self, FIGURES, POPULATIONS};
use crate::table::columns::Columns;

const EXAMPLES: &str = "\
Examples:
  zombie-sweep play 20 300 20 100
  zombie-sweep play 20 300 20 1000 --seed 7 --watch
  zombie-sweep play 80 600 100 500 --map-size 40 --rules pursuit --html game.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The number of zombies
    #[arg(value_name = "X", value_parser = value_of(Parameter::Zombies))]
    zombies: u32,
    /// The number of victims
    #[arg(value_name = "Y", value_parser = value_of(Parameter::Victims))]
    victims: u32,
    /// The number of hunters
    #[arg(value_name = "Z", value_parser = value_of(Parameter::Hunters))]
    hunters: u32,
    /// The most turns to play
    #[arg(value_name = "T", value_parser = value_of(Parameter::Turns))]
    turns: u32,
    /// Fixes the game, as in a row of runs.csv [default: random, and printed]
    #[arg(long, value_parser = |text: &str| number("the seed", 0..=MAX_SEED, text))]
    seed: Option<u64>,
    #[arg(long, default_value_t, help = rules_help())]
    rules: Rules,
    /// The side of the map
    #[arg(long, default_value_t = 20, value_parser = value_of(Parameter::MapSize))]
    map_size: u32,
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
    let point = args.point()?;
    let seed = args.seed.unwrap_or_else(|| rand::random_range(0..=MAX_SEED));
    if args.watch {
        watch::check_room(point)?;
    }
    let recorded = args.html.map(|path| save_replay(point, seed, &path)).transpose()?;
    let run = if args.watch {
        // An interrupted game prints no result, and its seed must not be lost with it.
        if args.seed.is_none() {
            console::note(format_args!("the seed is {seed}"));
        }
        watch::watch(point, seed)?
    } else {
        recorded.unwrap_or_else(|| Game::new(point.setup, seed).play_until(point.turns))
    };
    console::print(if args.json { as_json(&run) } else { as_text(&run) })
}

impl Args {
    fn point(&self) -> Result<Point, Failure> {
        let Self { rules, map_size, zombies, victims, hunters, turns, .. } = *self;
        let setup = Setup::new(rules, map_size, zombies, victims, hunters).map_err(|error| {
            let people = zombies + victims + hunters;
            Failure::refused(match MAP_SIZES.into_iter().find(|side| side * side >= people) {
                Some(side) => format!("{error}: use fewer people, or --map-size {side} or more"),
                None => format!("{error}: use fewer people, since no map holds so many"),
            })
        })?;
        Ok(Point { setup, turns })
    }
}

fn rules_help() -> String {
    format!("The rule set: {}", Parameter::Rules.choices().join(", "))
}

fn value_of(parameter: Parameter) -> impl Fn(&str) -> Result<u32, String> + Clone {
    let (least, most) = parameter.range().into_inner();
    move |text| number(parameter.name(), least.into()..=most.into(), text).map(|n| n as u32)
}

fn number(name: &str, range: RangeInclusive<u64>, text: &str) -> Result<u64, String> {
    let (least, most) = (range.start(), range.end());
    let rule = format!("{name} must be a whole number from {least} to {most}");
    let value = whole_number(text).map_err(|cause| format!("{cause}; {rule}"))?;
    range.contains(&value).then_some(value).ok_or(rule)
}

fn as_text(run: &Run) -> String {
    let line = |counter| format!("{:<15}{:>6}", scoreboard::label(counter), run.get(counter));
    [
        format!("Seed {}: {}", run.seed, run.point),
        scoreboard::verdict(run),
        FIGURES.map(line).join("\n"),
        POPULATIONS.map(|(_, counter)| line(counter)).join("\n"),
    ]
    .join("\n\n")
}

fn as_json(run: &Run) -> String {
    let mut cells = Vec::new();
    let columns = Columns::default();
    columns.run_cells(run, |value| cells.push(serde_json::Value::from(value)));
    serde_json::Value::from_iter(columns.of_runs().into_iter().map(|it| it.name).zip(cells))
        .to_string()
}

fn save_replay(point: Point, seed: u64, path: &Path) -> Result<Run, Failure> {
    let cannot_write =
        |error| Failure::refused(format!("cannot write {}: {error}", path.display()));
    if !may_replace(path).map_err(cannot_write)? {
        return Err(Failure::refused(format!(
            "{} exists and is not a replay page: give --html another name, or remove it first",
            path.display()
        )));
    }
    let replay = Replay::record(point, seed);
    write_atomically(path, replay.page().as_bytes())?;
    if let Some(shortfall) = replay.shortfall() {
        console::warning(shortfall);
    }
    console::note(format_args!("wrote {}", path.display()));
    Ok(replay.run())
}

/// Whether nothing would be lost: there is no such file, or an empty one, or an earlier replay.
fn may_replace(path: &Path) -> io::Result<bool> {
    if !path.try_exists()? {
        let folder = parent_of(path);
        let missing = || io::Error::other(format!("create the folder {} first", folder.display()));
        return folder.is_dir().then_some(true).ok_or_else(missing);
    }
    if !path.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(replay::SIGNATURE.len() as u64).read_to_end(&mut start)?;
    Ok(start.is_empty() || start == replay::SIGNATURE.as_bytes())
}
