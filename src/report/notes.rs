//! Notes on a plan, and warnings on its results.

use std::path::{Path, PathBuf};

use super::command::Flags;
use super::wording::{counted, grouped, percent, sentence};
use crate::message::{Advice, Message};
use crate::model::{Coded, Kind, Label, MAX_SEED, MAX_TURNS, Mark, Outcome, Parameter, Setup};
use crate::plan::{Key, Plan, PointCounts, Source, cells_at, percentage};
use crate::sweep::{CutShort, Totals};

/// Advice lists a plan's turn limits only if they take no more characters than this.
const LONGEST_LIST: usize = 200;

/// What became of the combinations that are not played.
pub fn on_plan(plan: &Plan) -> Vec<String> {
    let (counts, record) = (plan.counts(), plan.record());
    let mut notes = Vec::new();
    if counts.overfull > 0 {
        let has_obstacles = plan.levels(Parameter::Obstacles).iter().any(|&level| level > 0);
        let who = if has_obstacles { "people and obstacles" } else { "people" };
        let points = counted(counts.overfull, "point");
        notes.push(format!("skipping {points} with more {who} than cells"));
    }
    if counts.unplayable > 0 {
        let points = counted(counts.unplayable, "point");
        notes.push(format!("skipping {points} that would join `original` with a reading"));
    }
    notes.extend(Parameter::all().filter_map(|parameter| rounded_to_nothing(plan, parameter)));
    notes.extend(Kind::ALL.into_iter().filter_map(|kind| unused_zone(plan, kind)));
    if record.sample.is_some() {
        notes.push(on_sample(counts));
    } else if record.from_table {
        notes.extend(on_table(counts));
    } else if counts.repeated > 0 {
        let points = counted(counts.repeated, "point");
        notes.push(format!("some densities give the same counts, so {points} would repeat others"));
    }
    notes
}

/// Names a first seed that was drawn at random, without which the games could not be played again.
pub fn on_random_first_seed(seed: u64) -> Message {
    let advice = Advice::set("play these games again", Key::FirstSeed.name(), seed);
    Message::new(format!("the first seed is {seed}")).help(advice)
}

fn on_sample(counts: &PointCounts) -> String {
    let losses = [
        (counts.repeated, "repeated"),
        (counts.overfull, "overfull"),
        (counts.unplayable, "unplayable"),
        (counts.off_population, "outside `population`"),
    ];
    let sampled = counts.points + losses.iter().map(|(count, _)| count).sum::<u64>();
    let mut note =
        format!("{} of the {} sampled points remain", grouped(counts.points), grouped(sampled));
    for (count, why) in losses.into_iter().filter(|&(count, _)| count > 0) {
        note += &format!("; {} {why}", grouped(count));
    }
    note
}

fn on_table(counts: &PointCounts) -> Vec<String> {
    let mut notes = Vec::new();
    if counts.repeated > 0 {
        let rows = counted(counts.repeated, "row");
        notes.push(format!("the table repeats {rows}, and each point counts once"));
    }
    if counts.off_population > 0 {
        let points = counted(counts.off_population, "point");
        notes.push(format!("`population` leaves out {points} of the table"));
    }
    notes
}

/// Tells if a parameter's least density above 0 rounds to nothing on the smallest map. Of a plan's
/// scenarios, it tells of the first in which it does.
fn rounded_to_nothing(plan: &Plan, parameter: Parameter) -> Option<String> {
    if !plan.scenarios().is_empty() {
        return plan.scenarios().iter().find_map(|own| rounded_to_nothing(own, parameter));
    }
    let mut densities: Vec<u64> = Vec::new();
    if let Some(levels) = plan.record().levels(parameter).filter(|levels| levels.is_density) {
        // The least above 0 is one of the first two.
        densities.extend(levels.set.iter().take(2));
    }
    if let Some(design) = plan.design() {
        let rows = design.rows.iter().filter(|row| row.densities.contains(parameter));
        densities.extend(rows.map(|row| u64::from(row.values[parameter])));
    }
    let least = densities.into_iter().filter(|&density| density > 0).min()?;
    let (open_cells, map) = smallest_map(plan)?;
    let is_nothing = cells_at(least as u32, open_cells) == 0;
    is_nothing.then(|| format!("{} of {map} rounds to no {parameter}", percentage(least)))
}

/// Tells of the first map whose zone for a kind stays empty because no number was given.
fn unused_zone(plan: &Plan, kind: Kind) -> Option<String> {
    if !plan.scenarios().is_empty() {
        return plan.scenarios().iter().find_map(|own| unused_zone(own, kind));
    }
    let population = Parameter::POPULATIONS[kind as usize];
    if plan.record().parameters.get(&population) != Some(&Source::Map) {
        return None;
    }
    let has_only_a_zone = |map: &Label| {
        map.drawing().is_some_and(|drawing| {
            drawing.count(Mark::Zone(kind)) > 0 && drawing.count(Mark::Person(kind)) == 0
        })
    };
    let mut maps = plan.levels(Parameter::Map).iter().map(|&code| Label::from_code(code));
    let (name, letter) = (maps.find(has_only_a_zone)?.name()?, Mark::Zone(kind).letter());
    Some(format!("nobody starts on the `{letter}` cells of the map `{name}`: set `{population}`"))
}

/// The open cells of the plan's smallest map, and what to call that map.
fn smallest_map(plan: &Plan) -> Option<(u32, String)> {
    let described = |&code: &u32| {
        let map = Label::from_code(code);
        let (Some(name), Some(drawing)) = (map.name(), map.drawing()) else {
            let side = *plan.levels(Parameter::MapSize).first()?;
            return Some((side * side, format!("a {side}×{side} map")));
        };
        Some((drawing.side().pow(2) - drawing.count(Mark::Wall), format!("the map `{name}`")))
    };
    plan.levels(Parameter::Map).iter().filter_map(described).min()
}

/// What limits a sweep's results. With their folder, the advice is a whole command.
pub fn on_results(plan: &Plan, totals: &Totals, folder: Option<&Path>) -> Vec<Message> {
    let mut warnings = Vec::new();
    if let Some(worst) = totals.most_cut_short {
        let CutShort { point, .. } = worst;
        let mut warning = Message::new(undecided(totals, worst));
        warning.advice.extend(why_endless(&point.setup));
        let longer = point.turns.saturating_mul(10).clamp(10_000, MAX_TURNS);
        if longer > point.turns && (totals.cut_short > 1 || can_end(&point.setup)) {
            warning = warning.help(advise_longer_games(plan, longer, folder));
        }
        warnings.push(warning);
    }
    if totals.capped_points > 0 {
        let cap = plan.seeds().len();
        let (points, runs) = (counted(totals.capped_points, "point"), counted(cap, "run"));
        let mut warning =
            Message::new(format!("{points} reached the cap of {runs} before the margin"));
        let seeds_available = MAX_SEED + 1 - plan.seeds().min().max(1);
        let more = cap.saturating_mul(10).min(seeds_available);
        if more > cap {
            warning =
                warning.help(advise_more(plan, "allow more", "runs", more.to_string(), folder));
        }
        warnings.push(warning);
    }
    warnings
}

/// Advice to look at the games again at a later turn.
fn advise_longer_games(plan: &Plan, longer: u32, folder: Option<&Path>) -> Advice {
    let (record, purpose) = (plan.record(), "see how those games end");
    let in_words = || format!("to {purpose}, raise the turn limits").into();
    // No flag reaches the turn limits of a table or of a scenario.
    let Some(limits) = record.levels(Parameter::Turns).map(|levels| &levels.set) else {
        return in_words();
    };
    if record.sample.is_some() && limits.len() > 1 {
        return in_words();
    }
    // The plan's own limits are kept if possible, so that a time course is not lost. A sample cannot
    // keep them, since it would draw among them.
    let all_limits = format!("{limits},{longer}");
    if record.sample.is_none()
        && plan.can_take_another_turn_limit()
        && all_limits.len() <= LONGEST_LIST
    {
        return advise_more(plan, purpose, "turns", all_limits, folder);
    }
    match folder {
        Some(folder) => Advice::task(purpose, "run", folder)
            .and("turns", longer)
            .and("output", unused_name_beside(folder).display()),
        None => Advice::set(purpose, "turns", longer),
    }
}

/// Advice to give a key a value with which the plan has all its present runs, and more.
fn advise_more(
    plan: &Plan,
    purpose: &str,
    key: &'static str,
    value: String,
    folder: Option<&Path>,
) -> Advice {
    let Some(folder) = folder else { return Advice::set(purpose, key, value) };
    let can_extend = !plan.record().summary_only && plan.record().sample.is_none();
    let how = if can_extend { "extend" } else { "overwrite" };
    Advice::task(purpose, "run", folder).and(key, value).and(how, true)
}

/// A name such as `town-longer` for another folder, which nothing has yet.
fn unused_name_beside(folder: &Path) -> PathBuf {
    let stem = match folder.file_name() {
        Some(_) => format!("{}-longer", folder.display()),
        None => folder.join("longer").display().to_string(),
    };
    let mut name = PathBuf::from(&stem);
    for number in 2.. {
        if !name.exists() {
            break;
        }
        name = format!("{stem}-{number}").into();
    }
    name
}

/// How many runs were undecided, over the whole sweep and at its worst point.
fn undecided(totals: &Totals, CutShort { point, undecided_share }: CutShort) -> String {
    let (share, turns) = (percent(undecided_share), point.turns);
    let many = format!("{} of the {}", grouped(totals.cut_short), grouped(totals.series));
    let worst = format!("The most is {share}, at turn {turns} ({})", point.setup);
    let overall = totals.outcomes[Outcome::Undecided as usize] as f64 / totals.games as f64;
    match (totals.series, totals.points == totals.series) {
        (1, _) => format!("{share} of runs were still undecided at turn {turns}"),
        (_, true) => format!(
            "{} of all runs were still undecided, and a tenth or more at {many} points. {worst}",
            percent(overall)
        ),
        // The totals count a game at each of its limits, so they give no share of all games.
        (_, false) => format!(
            "at the last turn limit, a tenth or more of the runs were still undecided in {many} \
             setups. {worst}"
        ),
    }
}

/// Whether anybody can be killed or bitten.
pub fn can_end(setup: &Setup) -> bool {
    setup.bite_chance.0 > 0 || (setup.kill_chance.0 > 0 && setup.hunters > 0)
}

/// Why a higher turn limit may leave a setup's games undecided.
pub fn why_endless(setup: &Setup) -> Option<Advice> {
    let why = if !can_end(setup) {
        "no turn limit ends a game in which nobody can be killed or bitten"
    } else if setup.obstacles > 0 {
        "no turn limit ends a game in which obstacles wall the two sides apart"
    } else if setup.open_cells() < setup.map_size.pow(2) {
        "no turn limit ends a game in which walls keep the two sides apart"
    } else {
        return None;
    };
    Some(why.into())
}

/// A message and its advice as the running text of a page.
pub fn in_sentences(message: &Message) -> String {
    let mut sentences = vec![sentence(&message.text)];
    sentences.extend(message.advice.iter().map(|advice| sentence(&advice.spelled(&Flags))));
    sentences.join(" ")
}
