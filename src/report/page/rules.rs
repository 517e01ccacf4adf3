//! The rules in brief, for a reader who was only sent the page.

use crate::model::Rules;

const GAME: &str = "Zombies, victims and hunters start on random cells of a square map, one to a \
    cell. Humans win once no zombie is left, and zombies once no victim or hunter is. A game that \
    reaches its turn limit first is undecided.";

const TURN: &str = "A turn has three phases. First, in random order, zombies step to a free cell \
    among their 4 neighbours, and hunters, and victims next to a zombie, to one among their 8. \
    Then each hunter kills up to two zombies among its 8 neighbours: a single or a double kill. \
    Last, every victim or hunter with a zombie among its 4 neighbours is bitten, and becomes one.";

/// Paragraphs on the game, and on each of these rule sets.
pub fn in_brief(played: &[u32]) -> Vec<String> {
    let sets = played.iter().map(|&place| Rules::ALL[place as usize]);
    let sets = sets.map(|rules| format!("Under the {rules} rules, {}", particulars(rules)));
    [GAME, TURN].map(String::from).into_iter().chain(sets).collect()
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
