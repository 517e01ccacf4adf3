//! What a fit found, in words.

use super::wording::{counted, decimal, grouped, listed, percent, printable, table, wrapped};
use crate::analysis::fit::{
    Entrant, FitFinding, Flaw, Gap, MOST_GAMES_FORESEEN, Remaining, Separation, Standing,
};
use crate::model::{Counter, Outcome, Parameter, Point};
use crate::plan::Metric;

/// How many consistent candidates are listed.
const LISTED: usize = 12;

pub fn overview(finding: &FitFinding) -> String {
    let paragraphs = match finding.consistent().next() {
        Some(nearest) => what_remains(finding, nearest),
        None => what_differs(finding),
    };
    paragraphs.join("\n\n")
}

fn what_remains(finding: &FitFinding, nearest: &Standing) -> Vec<String> {
    let (consistent, all) = (finding.consistent().count(), finding.standings.len());
    let games = the_games(finding);
    if all == 1 {
        let candidate = described(finding, finding.entrant(nearest));
        return vec![wrapped(&format!(
            "The one candidate is consistent with {games}: {candidate}."
        ))];
    }
    let (count, all) = (grouped(consistent as u64), grouped(all as u64));
    let verb = if consistent == 1 { "is" } else { "are" };
    let on_defaults = match finding.default_rules().map(Standing::is_consistent) {
        Some(true) if consistent == 1 => " It has the default rules.",
        Some(true) => " The default rules are among them.",
        Some(false) => " The default rules are rejected.",
        None => "",
    };
    let mut paragraphs = vec![
        wrapped(&format!(
            "{count} of the {all} candidates {verb} consistent with {games}.{on_defaults} If the \
             true one is among the {all}, it stays consistent at least 95% of the time."
        )),
        remaining_values(finding),
    ];
    if consistent > 1 {
        paragraphs.push(consistent_candidates(finding));
        paragraphs.extend(advice_on_counters(finding));
    }
    paragraphs
}

fn remaining_values(finding: &FitFinding) -> String {
    let is_open = finding.remaining.iter().any(|remaining| remaining.rivals.is_some());
    let mut rows = vec![vec!["Parameter".to_owned(), "Values that remain".to_owned()]];
    if is_open {
        rows[0].push("What would tell them apart".to_owned());
    }
    for remaining in &finding.remaining {
        let mut values = values(remaining);
        if finding.default_rules().is_some() && lacks_the_default(remaining) {
            values += " (not the default)";
        }
        let mut row = vec![remaining.parameter.to_string(), values];
        row.extend(remaining.rivals.map(|rivals| more_data(remaining, rivals)));
        rows.push(row);
    }
    table(&rows, 3)
}

/// Whether the parameter is one of the rules, and no consistent candidate has its default.
fn lacks_the_default(Remaining { parameter, codes, .. }: &Remaining) -> bool {
    let is_rule = *parameter == Parameter::Rules || parameter.is_assumption();
    is_rule && parameter.default().is_some_and(|default| !codes.contains(&default))
}

fn values(Remaining { parameter, codes, is_unbroken, .. }: &Remaining) -> String {
    let show = |&code: &u32| value(*parameter, code);
    match &codes[..] {
        [least, .., most] if parameter.is_number() && codes.len() > 3 => {
            let gaps = if *is_unbroken { "" } else { ", with gaps" };
            format!("{} to {}{gaps}", show(least), show(most))
        }
        _ => codes.iter().map(show).collect::<Vec<_>>().join(", "),
    }
}

fn more_data(remaining: &Remaining, rivals: [u32; 2]) -> String {
    let [one, other] = rivals.map(|code| value(remaining.parameter, code));
    let pair =
        if remaining.codes.len() > 2 { format!("{one} from {other}: ") } else { String::new() };
    match remaining.separation {
        Some(Separation { point, games }) => {
            format!("{pair}about {} games at {}", grouped(games), town(&point))
        }
        None => format!("{pair}over {} games, if they differ at all", grouped(MOST_GAMES_FORESEEN)),
    }
}

fn consistent_candidates(finding: &FitFinding) -> String {
    let is_open = |it: &&Remaining| it.codes.len() > 1;
    let open: Vec<Parameter> =
        finding.remaining.iter().filter(is_open).map(|it| it.parameter).collect();
    let names = open.iter().map(|parameter| parameter.name()).chain(["distance", "p_value"]);
    let mut rows: Vec<Vec<String>> = vec![names.map(str::to_owned).collect()];
    for standing in finding.consistent().take(LISTED) {
        let entrant = finding.entrant(standing);
        let cell = |&it: &Parameter| entrant.has(it).then(|| value(it, entrant.code(it)));
        let mut row: Vec<String> = open.iter().map(|it| cell(it).unwrap_or_default()).collect();
        row.push(format!("{:.2}", standing.nearness.distance()));
        row.push(format!("{:.2}", standing.p_value));
        rows.push(row);
    }
    let caption = match finding.consistent().count() {
        ..=LISTED => "The consistent candidates, the nearest first:".to_owned(),
        _ => format!("The nearest {LISTED} of the consistent candidates:"),
    };
    format!("{caption}\n{}", table(&rows, open.len()))
}

/// Names the counters that the table lacks. Only four matter, since the others follow from them or
/// from the point.
fn advice_on_counters(finding: &FitFinding) -> Option<String> {
    use Counter::{
        DoubleKills, HuntersBitten, HuntersLeft, SingleKills, VictimsBitten, VictimsLeft,
    };
    let alternatives: [&[Counter]; 4] = [
        &[SingleKills],
        &[DoubleKills],
        &[VictimsBitten, VictimsLeft],
        &[HuntersBitten, HuntersLeft],
    ];
    let is_missing = |any: &&[Counter]| any.iter().all(|it| finding.missing_counters.contains(it));
    let missing: Vec<String> =
        alternatives.into_iter().filter(is_missing).map(|any| any[0].to_string()).collect();
    if missing.is_empty() {
        return None;
    }
    Some(wrapped(&format!("More counters would help: the table lacks {}.", listed(missing))))
}

/// The names of the candidate that a table's means are set against.
#[derive(Clone, Copy)]
struct Yardstick {
    in_sentence: &'static str,
    heading: &'static str,
}

impl Yardstick {
    const NEAREST: Self = Self { in_sentence: "the nearest candidate", heading: "Nearest" };
    const DEFAULT_RULES: Self = Self { in_sentence: "the default rules", heading: "Default rules" };
}

fn what_differs(finding: &FitFinding) -> Vec<String> {
    let nearest = &finding.standings[0];
    let entrant = finding.entrant(nearest);
    let rejected = match finding.standings.len() {
        1 => "the one candidate is rejected".to_owned(),
        2 => "both candidates are rejected".to_owned(),
        count => format!("all {} candidates are rejected", grouped(count as u64)),
    };
    let (candidate, distance) = (described(finding, entrant), nearest.nearness.distance());
    let worth = match finding.is_near() {
        true => format!("The nearest is a likely reading, at a distance of only {distance:.2}"),
        false => {
            format!("Even the nearest is far, at {distance:.2}, so it is no guide to the rules")
        }
    };
    let mut paragraphs = vec![
        wrapped(&format!("Nothing is consistent with {}: {rejected}.", the_games(finding))),
        wrapped(&format!("{worth}: {candidate}.")),
    ];
    if let Some((line, flaw)) = finding.contradiction {
        let advice = match flaw {
            Flaw::PastKillLimit(_) => " Try candidates with a higher kill_limit.",
            _ => "",
        };
        paragraphs
            .push(wrapped(&format!("It could never give line {line}, where {flaw}.{advice}")));
    }
    // A far candidate has faults of its own, which would be blamed on the table.
    let (yardstick, standing) = match finding.default_rules() {
        Some(default_rules) if !finding.is_near() => (Yardstick::DEFAULT_RULES, default_rules),
        _ => (Yardstick::NEAREST, nearest),
    };
    let clear_gaps: Vec<&Gap> = standing.nearness.gaps.iter().filter(|gap| gap.is_clear).collect();
    if let Some(largest) = clear_gaps.first() {
        let entrant = finding.entrant(standing);
        let town = place(entrant, largest.point);
        paragraphs.push(wrapped(&format!("At {town}, {}.", difference(largest, yardstick))));
        paragraphs.push(gaps(entrant, &clear_gaps, yardstick));
    } else if finding.contradiction.is_none() {
        paragraphs.push(wrapped(
            "No one counter is clearly off: they differ only when taken together. Chance alone \
             rejects the true candidate up to one time in twenty, so try again with fresh games.",
        ));
    }
    paragraphs
}

fn gaps(entrant: &Entrant, gaps: &[&Gap], yardstick: Yardstick) -> String {
    let header = ["What differs", "At", "Yours", yardstick.heading];
    let mut rows = vec![header.map(str::to_owned).to_vec()];
    for gap in gaps {
        let show = |mean: f64| match gap.metric {
            Metric::Share(_) => percent(mean),
            Metric::Mean(_) if mean < 10.0 => format!("{mean:.2}"),
            Metric::Mean(_) => decimal(mean),
        };
        let (name, town) = (gap.metric.name().to_owned(), place(entrant, gap.point));
        rows.push(vec![name, town, show(gap.observed_mean), show(gap.candidate_mean)]);
    }
    table(&rows, 2)
}

/// One gap as a clause, in the user's own units.
fn difference(gap: &Gap, yardstick: Yardstick) -> String {
    let Gap { observed_mean: yours, candidate_mean: theirs, .. } = *gap;
    let other = yardstick.in_sentence;
    let counter = match gap.metric {
        Metric::Mean(counter) => counter,
        Metric::Share(outcome) => {
            let ending = match outcome {
                Outcome::HumansWin => "the humans win",
                Outcome::ZombiesWin => "the zombies win",
                Outcome::Undecided => "nobody has won",
            };
            let (yours, theirs) = (percent(yours), percent(theirs));
            return format!("{ending} {yours} of your games, against {theirs} under {other}");
        }
    };
    let (subject, things) = match counter {
        Counter::SingleKills => ("your hunters make", "single kills"),
        Counter::DoubleKills => ("your hunters make", "double kills"),
        Counter::ZombiesKilled => ("your hunters kill", "zombies"),
        Counter::VictimsBitten => ("your zombies bite", "victims"),
        Counter::HuntersBitten => ("your zombies bite", "hunters"),
        Counter::ZombiesLeft => ("your games end with", "zombies"),
        Counter::VictimsLeft => ("your games end with", "victims"),
        Counter::HuntersLeft => ("your games end with", "hunters"),
        Counter::TurnsPlayed => ("your games last", "turns"),
        Counter::PeakZombies => ("your outbreaks peak at", "zombies"),
        Counter::PeakTurn => ("your outbreaks peak after", "turns"),
    };
    // A percentage is no help where it rounds to 0, or where one mean is several times the other.
    let change = 100.0 * (yours - theirs).abs() / theirs;
    if (1.0..99.5).contains(&change) {
        let direction = if yours > theirs { "more" } else { "fewer" };
        format!("{subject} {change:.0}% {direction} {things} than under {other}")
    } else {
        format!("{subject} {yours:.2} {things} on average, against {theirs:.2} under {other}")
    }
}

fn the_games(finding: &FitFinding) -> String {
    let games = counted(finding.observed_games as u64, "game");
    format!("the {games} of {}", printable(&finding.table))
}

/// A candidate's value of each varied parameter, or its rule set if nothing is varied.
fn described(finding: &FitFinding, entrant: &Entrant) -> String {
    let parameters =
        if finding.varied.is_empty() { &[Parameter::Rules] } else { &finding.varied[..] };
    let own = parameters.iter().copied().filter(|&parameter| entrant.has(parameter));
    settings(own, &entrant.points[0])
}

fn town(point: &Point) -> String {
    settings(Parameter::POPULATIONS.into_iter().chain([Parameter::Turns]), point)
}

/// One of the table's points, by whatever sets it apart from the others.
fn place(entrant: &Entrant, index: usize) -> String {
    let point = &entrant.points[index];
    let differs =
        |&it: &Parameter| entrant.points.iter().any(|other| other.get(it) != point.get(it));
    if entrant.points.len() == 1 {
        town(point)
    } else {
        settings(Parameter::all().filter(differs), point)
    }
}

fn settings(parameters: impl Iterator<Item = Parameter>, point: &Point) -> String {
    let setting = |parameter| format!("{parameter} {}", value(parameter, point.get(parameter)));
    parameters.map(setting).collect::<Vec<_>>().join(", ")
}

fn value(parameter: Parameter, code: u32) -> String {
    match (parameter, code) {
        (Parameter::Map, 0) => "(the open square)".to_owned(),
        _ => parameter.show(code),
    }
}
