//! A goal and its target in words.

use crate::plan::Goal;

/// A target as a percentage, with all its digits.
pub fn target_percentage(target: f64) -> String {
    format!("{}%", (target * 1e12).round() / 1e10)
}

/// The clause that a goal has some value, as in "humans win at least 50% of games".
pub fn goal_clause(goal: Goal, value: &str) -> String {
    match goal {
        Goal::HumansWin => format!("humans win {value} of games"),
        Goal::ZombiesWin => format!("zombies win {value} of games"),
        Goal::VictimsSaved => format!("{value} of victims are saved on average"),
    }
}
