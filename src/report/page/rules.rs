//! The rules in brief, for a reader who was only sent the page.

use crate::model::{Parameter, Rules};
use crate::plan::Record;
use crate::report::dimension::Dimension;
use crate::report::wording::listed;

/// Of more numbers than this, only the range is given.
const MOST_LISTED: usize = 4;

const GAME: &str = "Zombies, victims and hunters start on random cells of a square map, one to a \
    cell. Humans win once no zombie is left, and zombies once no victim or hunter is. A game that \
    reaches its turn limit first is undecided.";

const TURN: &str = "A turn has three phases. First, in random order, zombies step to a free cell \
    among their 4 neighbours, and hunters, and victims next to a zombie, to one among their 8. \
    Then each hunter kills up to two zombies among its 8 neighbours: a single or a double kill. \
    Last, every victim or hunter with a zombie among its 4 neighbours is bitten, and becomes one.";

const DRAWN_MAPS: &str = "On a drawn map, nobody can enter a wall. Those who are drawn start \
    where they are. The others start at random on the zone of their kind or, if it has none, on \
    the plain cells.";

/// Paragraphs on the game, on each rule set that was played, and on each assumption or reading
/// that was changed. `played` gives a parameter's levels.
pub fn in_brief(record: &Record, played: &dyn Fn(Parameter) -> Vec<u32>) -> Vec<String> {
    let sets = played(Parameter::Rules).into_iter().map(|code| Rules::ALL[code as usize]);
    let sets = sets.map(|rules| format!("Under the {rules} rules, {}", particulars(rules)));
    let assumptions = record.columns().iter().filter(|parameter| parameter.is_assumption());
    // The levels are densities only if every scenario gives them as such.
    let dimension =
        |it| if record.is_density(it) { Dimension::new(record, it) } else { Dimension::Of(it) };
    let changes = assumptions.filter_map(|it| change(dimension(it), &played(it)));
    let maps = record.maps().next().map(|_| DRAWN_MAPS.to_owned());
    [GAME, TURN].map(String::from).into_iter().chain(sets).chain(maps).chain(changes).collect()
}

fn change(assumption: Dimension, levels: &[u32]) -> Option<String> {
    let (parameter, default) = (assumption.parameter()?, assumption.default()?);
    let show = |&level: &u32| assumption.show(level);
    let here = match levels {
        [only] if *only == default => return None,
        [least, .., most] if levels.len() > MOST_LISTED && assumption.is_number() => {
            format!("from {} to {}", show(least), show(most))
        }
        _ => listed(levels.iter().map(show).collect()),
    };
    let (label, help) = (parameter.definition().label, parameter.help().to_lowercase());
    let default = parameter.show(default);
    Some(match meaning_of_reading(parameter) {
        Some(meaning) => format!(
            "{label} is a reading of the rules: {here} here, and {default} by default. {meaning}"
        ),
        None => format!("{label} ({help}): {here} here, and {default} in the exercise."),
    })
}

/// The exercise's wording leaves these open, so none of their values is the exercise's own.
fn meaning_of_reading(parameter: Parameter) -> Option<&'static str> {
    Some(match parameter {
        Parameter::MoveOrder => {
            "With scan, people move row by row from the top left. With three letters, they move \
             kind by kind: z for zombies, v for victims and h for hunters."
        }
        Parameter::Panic => {
            "A victim moves if a zombie is next to it as the turn starts or, with own-move, when \
             its own place in the order comes."
        }
        Parameter::Aim => {
            "A hunter with more zombies near than it can kill picks at random, or first among \
             those on its 4 sides, or first among those on its 4 corners."
        }
        Parameter::BiteLimit => "It is the most humans that one zombie bites in a turn.",
        Parameter::NewZombies => {
            "Somebody who is bitten waits for the next turn or, with bite, can bite in the same \
             turn, so that a bite runs rightwards and downwards through a crowd."
        }
        _ => return None,
    })
}

fn particulars(rules: Rules) -> &'static str {
    match rules {
        Rules::Statement => "nobody steers: every free cell is as likely as another.",
        Rules::OneTry => "a mover tries one random direction, and stays put if it is blocked.",
        Rules::Pursuit => {
            "hunters steer towards the nearest zombie, and zombies the nearest human."
        }
        Rules::Original => {
            "the turn is instead that of the exercise's own program: hunters, then victims, then \
             zombies each move and act at once, only 4 neighbours count, and a new zombie can bite \
             in the turn that made it."
        }
    }
}
