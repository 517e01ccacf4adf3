//! Games that nothing can change any more end at once, with the rows that playing them would give.

use super::*;

const SEALED: &str = "zzz#.... zzz#.... zzz#.... zzz#.... ####.... ........ ........ ........";

/// The jobs would take minutes each if they were played.
#[track_caller]
fn assert_ends_at_once(setup: Setup) {
    let limits = [0, 7, 1000, MAX_TURNS];
    for engine in ENGINES {
        let scores = play(engine, &jobs(setup, 3, &limits));
        for (seed, scores) in (1..).zip(scores.chunks(limits.len())) {
            let mut game = Game::new(setup, seed);
            let played = [0, 7, 1000].map(|turns| game.play_until(turns).score);
            assert_eq!(scores[..3], played, "{engine:?}: {setup}");
            assert_eq!(scores[3], Score { turns_played: MAX_TURNS, ..played[2] });
        }
    }
}

#[test]
fn a_game_in_which_nobody_can_be_hurt_ends_at_once() {
    for setup in in_every_world(6, [3, 4, 2]) {
        let harmless = Setup { bite_chance: Chance(0), ..setup };
        assert_ends_at_once(Setup { kill_chance: Chance(0), ..harmless });
        assert_ends_at_once(Setup { hunters: 0, ..harmless });
    }
}

#[test]
fn a_game_whose_sides_are_walled_apart_ends_at_once() {
    for &rules in Rules::ALL {
        assert_ends_at_once(Setup { rules, ..on_drawing(SEALED, [4, 9, 3]) });
    }
}

#[test]
fn a_game_ends_once_only_walled_in_people_are_left() {
    let picture = "Z.V.# V...# ##### ...#V ...#H";
    assert_ends_at_once(on_drawing(picture, [1, 3, 1]));
}

#[test]
fn no_game_among_many_obstacles_is_ended_too_soon() {
    let mut undecided = 0;
    for world in in_every_world(6, [2, 3, 1]) {
        for (kill_chance, bite_chance) in [(1000, 1000), (0, 2000), (2000, 0)] {
            let (kill_chance, bite_chance) = (Chance(kill_chance), Chance(bite_chance));
            let setup = Setup { obstacles: 19, kill_chance, bite_chance, ..world };
            let played: Vec<Score> =
                (1..=12).map(|seed| Game::new(setup, seed).play_until(800).score).collect();
            undecided += played.iter().filter(|score| score.turns_played == 800).count();
            for engine in ENGINES {
                assert_eq!(play(engine, &jobs(setup, 12, &[800])), played, "{engine:?}: {setup}");
            }
        }
    }
    assert!(undecided > 100);
}
