//! The rules in brief, for a reader who was only sent the page.

use crate::model::{Parameter, Rules};
use crate::plan::Record;
use crate::report::dimension::Dimension;
use crate::report::wording::listed;

const GAME: &str = "Zombies, victims and hunters start on random cells of a square map, one to a \
    cell. Humans win once no zombie is left, and zombies once no victim or hunter is. A game that \
    reaches its turn limit first is undecided.";

const TURN: &str = "A turn has three phases. First, in random order, zombies step to a free cell \
    among their 4 neighbours, and hunters, and victims next to a zombie, to one among their 8. \
    Then each hunter kills up to two zombies among its 8 neighbours: a single or a double kill. \
    Last, every victim or hunter with a zombie among its 4 neighbours is bitten, and becomes one.";

/// Paragraphs on the game, on each rule set that was played, and on each assumption that was
/// changed. `played` gives a parameter's levels.
pub fn in_brief(record: &Record, played: impl Fn(Parameter) -> Vec<u32>) -> Vec<String> {
    let sets = played(Parameter::Rules).into_iter().map(|code| Rules::ALL[code as usize]);
    let sets = sets.map(|rules| format!("Under the {rules} rules, {}", particulars(rules)));
    let assumptions = record.columns().iter().filter(|parameter| parameter.is_assumption());
    let changes = assumptions.filter_map(|it| change(Dimension::new(record, it), &played(it)));
    [GAME, TURN].map(String::from).into_iter().chain(sets).chain(changes).collect()
}

fn change(assumption: Dimension, levels: &[u32]) -> Option<String> {
    let (parameter, default) = (assumption.parameter()?, assumption.default()?);
    let show = |&level: &u32| assumption.show(level);
    let here = match levels {
        [only] if *only == default => return None,
        [least, _, _, _, .., most] => format!("from {} to {}", show(least), show(most)),
        _ => listed(levels.iter().map(show).collect()),
    };
    let (label, help) = (parameter.definition().label, parameter.help().to_lowercase());
    Some(format!("{label} ({help}): {here} here, and {} in the exercise.", parameter.show(default)))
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
