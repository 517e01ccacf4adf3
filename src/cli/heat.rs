//! `heat`: where on the map things happen.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crossterm::style::{Color, Stylize};

use super::console;
use super::failure::Failure;
use super::key_args::Keys;
use super::monitor::Terminal;
use super::plan_args::PlanArgs;
use super::show::filter;
use super::work_args::{EngineArg, WorkArgs};
use crate::input::Key;
use crate::report::heat::terminal::Canvas;
use crate::{Heat, HeatMeasure, HeatOptions, Work};

struct HeatKeys;

impl Keys for HeatKeys {
    fn takes(_: Key) -> bool {
        true
    }

    /// These change no map. They are accepted so that the flags of a sweep can be given as they are.
    fn shows(key: Key) -> bool {
        ![Key::SummaryOnly, Key::Peak, Key::ByRow, Key::Metric].contains(&key)
    }
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    plan: PlanArgs<HeatKeys>,

    /// Keep only the points with these values, as in hunters=20-30. It can be given again. At most
    /// 64 points may be left
    #[arg(long = "where", value_name = "PARAMETER=SET", value_parser = filter)]
    #[arg(help_heading = "Points")]
    filters: Vec<(String, String)>,

    /// Write a page to FILE.html, or a table with a row for each cell to FILE.csv
    #[arg(short, long, value_name = "FILE", help_heading = OUTPUT)]
    output: Option<PathBuf>,

    /// Print that table instead of the maps
    #[arg(long, conflicts_with = "output", help_heading = OUTPUT)]
    stdout: bool,

    /// Replace the file if it exists
    #[arg(long, requires = "output", help_heading = OUTPUT)]
    overwrite: bool,

    #[command(flatten)]
    engine: EngineArg,

    #[command(flatten)]
    work: WorkArgs,
}

const OUTPUT: &str = "Output";

const EXAMPLES: &str = "\
Examples:
  zombie-sweep heat -x 20 -y 300 -z 20 -t 100 --outbreak centre
  zombie-sweep heat --map keep.txt -x 20 -y 80 -z 8 -t 1000 -o keep.html
  zombie-sweep heat results/town --where hunters=20,30 --stdout > cells.csv";

pub fn run(args: Args) -> Result<(), Failure> {
    let terminal = Terminal::new(args.work.quiet);
    let work = Work { engine: args.engine.engine, ..args.work.on(&terminal) };
    let config = args.plan.config();
    let Args { filters, output, overwrite, .. } = args;
    let options = HeatOptions { filters, output, overwrite };
    let heat = crate::heat(&config, &options, &work)?;

    if args.stdout {
        // A bar would be mixed up with the rows.
        let without_bar = Terminal::new(true);
        heat.write_csv(&mut io::stdout(), &Work::new(&without_bar))?;
    } else if let Some(path) = &options.output {
        terminal.note(format_args!("wrote {}", path.display()));
    } else {
        console::print(picture(&heat))?;
    }
    Ok(())
}

/// The maps as wide as the terminal is, and in colour if it wants that.
fn picture(heat: &Heat) -> String {
    let stdout = io::stdout();
    let width = match crossterm::terminal::size() {
        Ok((columns @ 1.., _)) if stdout.is_terminal() => usize::from(columns),
        _ => return heat.overview(),
    };
    let wants_colour = console::wants_colour(&stdout);
    let paint = |measure, shades: &str| match wants_colour && !shades.is_empty() {
        true => shades.with(colour(measure)).to_string(),
        false => shades.to_owned(),
    };
    heat.draw(&Canvas { width, paint: &paint })
}

/// The terminal's own colours, which its user has chosen to be legible on its background.
fn colour(measure: HeatMeasure) -> Color {
    match measure {
        HeatMeasure::ZombiesKilled => Color::Magenta,
        HeatMeasure::HumansBitten => Color::DarkGreen,
        HeatMeasure::Zombies => Color::Red,
        HeatMeasure::Victims => Color::Blue,
        HeatMeasure::Hunters => Color::DarkYellow,
    }
}
