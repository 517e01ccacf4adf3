//! The answer in a few sentences. Each says what was observed, and how sure that is.

use std::collections::BTreeMap;

use super::axis::Axis;
use super::layout::{Layout, Shape};
use super::shifts::{MOST_NAMED, Shifts};
use super::view::{Group, Slice, View, correlations, wins};
use crate::model::{Counter, Outcome};
use crate::report::thinning::spaced_items;
use crate::report::wording::{counted, decimal, grouped, listed, percent, sentence};
use crate::sweep::Summary;

const HALF: f64 = 0.5;
const WIN_HALF: &str = "humans win at least half of the games";
/// An interval that is wider than this says little.
const WIDEST_USEFUL: f64 = 0.2;
/// Among fewer points than this, a correlation says little.
const FEWEST_CORRELATED: usize = 20;

pub fn finding(view: &View, slice: &Slice) -> String {
    let (layout, baseline) = (&view.layout, slice.baseline(&view.layout));
    let is_comparison = slice.groups.len() > 1 && !layout.has_several_assumptions();
    let compared = layout.compared.as_ref().filter(|_| is_comparison);
    let mut clauses = match compared {
        Some(compared) => comparison(layout, compared, slice),
        None => alone(layout, baseline),
    };

    let point = &baseline[0].point;
    let (named, usual) = view.unusual(layout.settings().skip(compared.iter().len()), point);
    let mut fixed = Vec::from_iter(named.iter().map(|it| it.phrase(it.of(point))));
    if usual > 0 {
        let other = if named.iter().any(|it| it.is_assumption()) { "other " } else { "" };
        fixed.push(format!("with the {other}assumptions at their defaults"));
    }
    if !fixed.is_empty() {
        clauses[0] = format!("{}, {}", listed(fixed), clauses[0]);
    }
    if let Some(shifts) = Shifts::of(view, slice) {
        let from = match compared {
            Some(axis) => {
                format!("relative to the games {}", axis.dimension.phrase(axis.of(point)))
            }
            None => "with one assumption changed at a time".to_owned(),
        };
        let along = layout.axes.first().filter(|_| layout.has_several_assumptions());
        if along.is_some() && layout.shape == Shape::Curve {
            // The changes are the news, so the curve itself gets one sentence.
            clauses.truncate(1);
        }
        clauses.extend(shifts.clauses(&from, along));
    }
    clauses.extend(too_few_runs(slice));
    clauses.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ")
}

fn alone(layout: &Layout, rows: &Group) -> Vec<String> {
    let last = rows[rows.len() - 1];
    let peaks = layout.plan.record().peak.then(|| own_peaks(last));
    match (layout.shape, &layout.axes[..]) {
        (Shape::Point, _) => [outcomes(last), toll(last)].into_iter().chain(peaks).collect(),
        (Shape::Course, _) => {
            let end = format!("by turn {}, {}", turn(last), outcomes(last));
            [mean_peak(rows)].into_iter().chain(peaks).chain([end]).collect()
        }
        (Shape::Curve, [along]) => curve(along, rows),
        (Shape::Map, [across, up]) => map(across, up, rows),
        (_, axes) => scatter(axes, rows),
    }
}

fn comparison(layout: &Layout, compared: &Axis, slice: &Slice) -> Vec<String> {
    let groups = spaced_items(&Vec::from_iter(&slice.groups), MOST_NAMED);
    let case = |rows: &Group| compared.dimension.phrase(compared.of(&rows[0].point));
    let each = |figure: &dyn Fn(&Group) -> String| {
        listed(groups.iter().map(|rows| format!("{} {}", figure(rows), case(rows))).collect())
    };
    let share_is = |figure| vec![format!("the humans' share of wins is {}", each(figure))];
    let highest = |rows: &Group| format!("at most {}", percent(extremes(rows)[1]));
    let by_the_end = |rows: &Group| {
        let last = rows[rows.len() - 1];
        format!("{} by turn {}", share_of_wins(last), turn(last))
    };
    match (layout.shape, &layout.axes[..]) {
        (Shape::Point, _) => share_is(&|rows| share_of_wins(rows[0])),
        (Shape::Course, _) => share_is(&by_the_end),
        _ if slice.rows().all(|row| wins(row) < HALF) => share_is(&highest),
        (Shape::Curve, [along]) => {
            let mut edges = groups.iter().map(|rows| (case(rows), reach(along, rows, HALF)));
            let first = edges.next().map(|(case, edge)| format!("{case}, {WIN_HALF} {edge}"));
            first.into_iter().chain([likewise(edges)]).collect()
        }
        _ => vec![format!("{WIN_HALF} at {}", each(&points_won))],
    }
}

fn too_few_runs(slice: &Slice) -> Option<String> {
    let width = |row: &Summary| {
        let interval = row.interval(Outcome::HumansWin);
        interval.high - interval.low
    };
    let widest = slice.rows().max_by(|a, b| width(a).total_cmp(&width(b)))?;
    (width(widest) > WIDEST_USEFUL).then(|| {
        format!(
            "the runs are too few to be sure: with {} at a point, a 95% interval is up to {:.0} \
             percentage points wide",
            counted(widest.runs(), "game"),
            100.0 * width(widest)
        )
    })
}

/// Goes on from [`WIN_HALF`] to more cases, each with where it holds.
fn likewise(edges: impl Iterator<Item = (String, String)>) -> String {
    let clauses = edges.enumerate().map(|(index, (case, edge))| match index {
        0 => format!("{case} they do so {edge}"),
        _ => format!("{case}, {edge}"),
    });
    clauses.collect::<Vec<_>>().join("; ")
}

fn turn(row: &Summary) -> String {
    grouped(row.point.turns.into())
}

fn share_of_wins(row: &Summary) -> String {
    let interval = row.interval(Outcome::HumansWin);
    let [share, low, high] = [wins(row), interval.low, interval.high].map(percent);
    format!("{share} (95% interval {low} to {high})")
}

/// Whether the interval of the humans' chance takes in the target.
fn is_too_close(row: &Summary, target: f64) -> bool {
    let interval = row.interval(Outcome::HumansWin);
    (interval.low..=interval.high).contains(&target)
}

/// The least and the greatest share of wins.
fn extremes(rows: &Group) -> [f64; 2] {
    let shares = || rows.iter().map(|row| wins(row));
    [shares().fold(1.0, f64::min), shares().fold(0.0, f64::max)]
}

fn outcomes(row: &Summary) -> String {
    let [_, lost, open] = Outcome::ALL.map(|outcome| percent(row.share(outcome)));
    let open = match row.count(Outcome::Undecided) {
        0 => String::new(),
        _ => format!("; {open} are undecided"),
    };
    let (won, games) = (grouped(row.count(Outcome::HumansWin)), counted(row.runs(), "game"));
    format!("humans win {won} of {games}, or {}, and zombies {lost}{open}", share_of_wins(row))
}

fn toll(row: &Summary) -> String {
    let length = match row.share(Outcome::Undecided) >= HALF {
        true => format!("half of the games or more outlast turn {}", turn(row)),
        false => {
            let median = row.get(Counter::TurnsPlayed).median.round() as u64;
            format!("the median game lasts {}", counted(median, "turn"))
        }
    };
    let bitten = row.get(Counter::VictimsBitten).mean;
    match row.point.setup.victims {
        0 => length,
        victims => {
            let bitten = percent(bitten / f64::from(victims));
            format!("{length}, and on average {bitten} of the victims are bitten")
        }
    }
}

fn own_peaks(row: &Summary) -> String {
    let [zombies, turn] = [Counter::PeakZombies, Counter::PeakTurn].map(|it| row.get(it).mean);
    let (zombies, turn) = (decimal(zombies), decimal(turn));
    format!("on average a game's own peak is {zombies} zombies, at turn {turn}")
}

/// Speaks of a peak only if no turn up to the last was passed over.
fn mean_peak(rows: &Group) -> String {
    let zombies = |row: &Summary| row.get(Counter::ZombiesLeft).mean;
    let peak = rows.iter().fold(rows[0], |a, b| if zombies(b) > zombies(a) { b } else { a });
    let highest = format!(
        "the mean number of zombies is highest at turn {}, at {}",
        turn(peak),
        decimal(zombies(peak))
    );
    let (last, turns) = (rows[rows.len() - 1], counted(rows.len() as u64, "turn"));
    match rows.len() > last.point.turns as usize {
        true => format!("up to turn {}, {highest}", turn(last)),
        false => format!("of the {turns} looked at, {highest}; it may be higher at another turn"),
    }
}

fn curve(along: &Axis, rows: &Group) -> Vec<String> {
    let place = |row: &Summary| along.dimension.phrase(along.of(&row.point));
    let (first, last, [least, most]) = (rows[0], rows[rows.len() - 1], extremes(rows));
    let crossed = [HALF, 0.95].into_iter().filter(|&target| least < target && target <= most);
    let reached = crossed.map(|target| {
        let share = if target == HALF { "half" } else { "95%" };
        format!("at least {share} of the games {}", reach(along, rows, target))
    });
    let reached = reached.collect::<Vec<_>>().join(", and ");

    // Where no level is crossed the shares are the finding, and need their intervals.
    let share = |row| if reached.is_empty() { share_of_wins(row) } else { percent(wins(row)) };
    let at = |row| format!("{} {}", share(row), place(row));
    let mut course = match rows.len() {
        1 => format!("is {}", at(first)),
        _ if least == most => {
            let least_sure = rows.iter().min_by_key(|row| row.runs()).unwrap_or(&first);
            format!("is {} at all the {} tried", share(least_sure), along.dimension.plural())
        }
        _ => format!("goes from {} to {}", at(first), at(last)),
    };
    if most > wins(first).max(wins(last)) && most < HALF {
        let best = rows.iter().find(|row| wins(row) == most);
        course.extend(best.map(|best| format!(", by way of {}", at(best))));
    }
    match reached.is_empty() {
        true => vec![format!("the humans' share of wins {course}")],
        false => vec![format!("humans win {reached}"), format!("their share of wins {course}")],
    }
}

/// Where along a curve the share of wins is at least the target, and where that is in doubt.
fn reach(along: &Axis, rows: &Group, target: f64) -> String {
    let (dimension, level) = (along.dimension, |row: &Summary| along.of(&row.point));
    let misses = |row: &&Summary| wins(row) < target;
    let (all, plural) = (rows.len(), dimension.plural());
    let count = all - rows.iter().copied().filter(misses).count();
    let reach = match rows.iter().position(misses).zip(rows.iter().rposition(misses)) {
        None if all == 1 => format!("{}, the only value tried", dimension.phrase(level(rows[0]))),
        None => format!("at all the {plural} tried"),
        _ if count == 0 => format!("at none of the {plural} tried"),
        Some((0, miss)) if miss + 1 < all => {
            dimension.phrase_onwards("", level(rows[miss + 1]), true)
        }
        Some((miss @ 1.., last)) if last + 1 == all => {
            dimension.phrase_onwards("", level(rows[miss - 1]), false)
        }
        _ => format!("at {count} of the {all} {plural} tried"),
    };
    let close = rows.iter().filter(|row| is_too_close(row, target));
    match &Vec::from_iter(close.map(|row| dimension.show(level(row))))[..] {
        [] => reach,
        [only] => format!("{reach} (too close to call at {only})"),
        [from, .., to] => format!("{reach} (too close to call from {from} to {to})"),
    }
}

fn points_won(rows: &Group) -> String {
    let won = rows.iter().filter(|row| wins(row) >= HALF).count() as u64;
    let points = format!("{} of {}", grouped(won), counted(rows.len() as u64, "point"));
    match rows.iter().filter(|row| is_too_close(row, HALF)).count() as u64 {
        0 => points,
        close => format!("{points} ({} too close to call)", grouped(close)),
    }
}

/// Leads with the shares where every point is on the same side of a half.
fn tally(rows: &Group) -> String {
    let [least, most] = extremes(rows);
    match least < HALF && HALF <= most {
        true => format!("{WIN_HALF} at {}", points_won(rows)),
        false if rows.len() == 1 => outcomes(rows[0]),
        false if least == most => format!(
            "the humans' share of wins is {} at all {}",
            percent(least),
            counted(rows.len() as u64, "point")
        ),
        false => format!(
            "the humans' share of wins ranges from {} to {} over {}",
            percent(least),
            percent(most),
            counted(rows.len() as u64, "point")
        ),
    }
}

fn map(across: &Axis, up: &Axis, rows: &Group) -> Vec<String> {
    let mut columns: BTreeMap<u32, Group> = BTreeMap::new();
    rows.iter().for_each(|row| columns.entry(across.of(&row.point)).or_default().push(row));
    // The columns that the 50% contour runs through.
    columns.retain(|_, column| {
        column.sort_by_key(|row| up.of(&row.point));
        let [least, most] = extremes(column);
        least < HALF && HALF <= most
    });
    let ends = spaced_items(&Vec::from_iter(&columns), 2).into_iter();
    let ends = ends.map(|(&level, rows)| (across.dimension.phrase(level), reach(up, rows, HALF)));
    [tally(rows)].into_iter().chain((!columns.is_empty()).then(|| likewise(ends))).collect()
}

fn scatter(axes: &[Axis], rows: &Group) -> Vec<String> {
    // Chance alone gives so large a correlation about one time in a hundred.
    let is_clear = |r: f64| rows.len() >= FEWEST_CORRELATED && r * r * rows.len() as f64 > 6.6;
    let closest = correlations(axes, rows).into_iter().next().filter(|&(_, r)| is_clear(r));
    let closest = closest.map(|(index, r)| {
        let plural = axes[index].dimension.plural();
        format!("their share of wins goes most closely with the {plural} (r = {r:.2})")
    });
    [tally(rows)].into_iter().chain(closest).collect()
}
