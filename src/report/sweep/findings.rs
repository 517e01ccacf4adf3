//! The answer in a sentence or two. Each says what was observed at the points shown, and no more.

use super::layout::{Layout, Shape};
use super::slices::Slice;
use crate::model::{Counter, Outcome, Parameter};
use crate::report::dimension::Dimension;
use crate::report::wording::{counted, grouped, listed, percent, sentence};
use crate::sweep::Summary;

const HALF: f64 = 0.5;
const WIN_HALF: &str = "humans win at least half of the games";
/// Among fewer points than this, a correlation says little.
const FEWEST_CORRELATED: usize = 20;

pub fn finding(layout: &Layout, slice: &Slice) -> String {
    let axes: Vec<_> = layout.axes.iter().map(|axis| axis.dimension).collect();
    let compared = layout.compared.as_ref().filter(|_| slice.groups.len() > 1);
    let mut clauses = match compared.map(|axis| axis.dimension) {
        Some(compared) => comparison(layout.shape, &axes, compared, slice),
        None => alone(layout.shape, &axes, &slice.groups[0]),
    };
    let fixed = layout.sliced.iter().chain(layout.compared.iter().filter(|_| compared.is_none()));
    let fixed = fixed.map(|axis| axis.dimension.phrase(axis.dimension.of(&slice.point())));
    let fixed = listed(fixed.collect());
    if !fixed.is_empty() {
        clauses[0] = format!("{fixed}, {}", clauses[0]);
    }
    clauses.iter().map(|clause| sentence(clause)).collect::<Vec<_>>().join(" ")
}

fn alone(shape: Shape, axes: &[Dimension], rows: &[Summary]) -> Vec<String> {
    match shape {
        Shape::Point => vec![outcomes(&rows[0]), toll(&rows[0])],
        Shape::Curve => curve(axes[0], rows),
        Shape::Course => course(rows),
        Shape::Map => map(axes[0], axes[1], rows),
        Shape::Scatter => scatter(axes, rows),
    }
}

fn comparison(shape: Shape, axes: &[Dimension], compared: Dimension, slice: &Slice) -> Vec<String> {
    let each = |figure: &dyn Fn(&[Summary]) -> String| {
        let clauses = slice.groups.iter().map(|rows| {
            format!("{} {}", figure(rows), compared.phrase(compared.of(&rows[0].point)))
        });
        listed(clauses.collect())
    };
    match shape {
        Shape::Point => {
            vec![format!("the humans' share of wins is {}", each(&|rows| percent(wins(&rows[0]))))]
        }
        Shape::Curve => {
            let mut edges = slice.groups.iter().map(|rows| {
                (compared.phrase(compared.of(&rows[0].point)), reach(axes[0], rows, HALF))
            });
            let first = edges.next().map(|(case, edge)| format!("{case}, {WIN_HALF} {edge}"));
            first.into_iter().chain([likewise(edges)]).collect()
        }
        Shape::Course => {
            let turns = grouped(last(&slice.groups[0]).point.turns.into());
            let shares = each(&|rows| percent(wins(last(rows))));
            vec![format!("by turn {turns} the humans' share of wins is {shares}")]
        }
        Shape::Map | Shape::Scatter => {
            vec![format!("{WIN_HALF} at {}", each(&points_won))]
        }
    }
}

/// Goes on from [`WIN_HALF`] to more cases, each with where it holds.
fn likewise(edges: impl Iterator<Item = (String, String)>) -> String {
    let clauses = edges.enumerate().map(|(place, (case, edge))| match place {
        0 => format!("{case} they do so {edge}"),
        _ => format!("{case}, {edge}"),
    });
    clauses.collect::<Vec<_>>().join("; ")
}

fn wins(row: &Summary) -> f64 {
    row.share(Outcome::HumansWin)
}

fn last(rows: &[Summary]) -> &Summary {
    &rows[rows.len() - 1]
}

fn outcomes(row: &Summary) -> String {
    let interval = row.interval(Outcome::HumansWin);
    let [won, lost, open] = Outcome::ALL.map(|outcome| percent(row.share(outcome)));
    let (low, high, games) = (percent(interval.low), percent(interval.high), row.runs());
    let open = match row.count(Outcome::Undecided) {
        0 => String::new(),
        _ => format!("; {open} are undecided"),
    };
    let games = counted(games, "game");
    format!("humans win {won} of {games} (95% interval {low} to {high}) and zombies {lost}{open}")
}

fn toll(row: &Summary) -> String {
    let median = counted(row.get(Counter::TurnsPlayed).median.round() as u64, "turn");
    let bitten = row.get(Counter::VictimsBitten).mean;
    match row.point.setup.victims {
        0 => format!("the median game lasts {median}"),
        victims => format!(
            "the median game lasts {median}, and on average {} of the victims are bitten",
            percent(bitten / f64::from(victims))
        ),
    }
}

fn curve(along: Dimension, rows: &[Summary]) -> Vec<String> {
    let at = |row| format!("{} {}", percent(wins(row)), along.phrase(along.of(&row.point)));
    let [half, most] = [HALF, 0.95].map(|target| reach(along, rows, target));
    let ends = match rows {
        [first, .., last] => format!("goes from {} to {}", at(first), at(last)),
        _ => format!("is {}", at(&rows[0])),
    };
    vec![
        format!("{WIN_HALF} {half}, and at least 95% {most}"),
        format!("their share of wins {ends}"),
    ]
}

/// Where along a curve the share of wins is at least the target.
fn reach<'a>(along: Dimension, rows: impl IntoIterator<Item = &'a Summary>, target: f64) -> String {
    let (values, met): (Vec<_>, Vec<_>) =
        rows.into_iter().map(|row| (along.of(&row.point), wins(row) >= target)).unzip();
    let (count, all) = (met.iter().filter(|&&met| met).count(), met.len());
    let [more, fewer] = match along {
        Dimension::Of(Parameter::MapSize) => ["larger", "smaller"],
        _ => ["more", "fewer"],
    };
    let (first_miss, last_miss) = (met.iter().position(|met| !met), met.iter().rposition(|m| !m));
    match first_miss.zip(last_miss) {
        None => format!("at all the {} tried", along.plural()),
        _ if count == 0 => format!("at none of the {} tried", along.plural()),
        Some((0, miss)) if miss + 1 < all => {
            format!("{} or {more}", along.phrase(values[miss + 1]))
        }
        Some((miss @ 1.., last)) if last + 1 == all => {
            format!("{} or {fewer}", along.phrase(values[miss - 1]))
        }
        _ => format!("at {count} of the {all} {} tried", along.plural()),
    }
}

fn course(rows: &[Summary]) -> Vec<String> {
    let zombies = |row: &Summary| row.get(Counter::ZombiesLeft).mean;
    let peak = rows.iter().fold(&rows[0], |a, b| if zombies(b) > zombies(a) { b } else { a });
    let turn = |row: &Summary| grouped(row.point.turns.into());
    vec![
        format!(
            "the mean number of zombies is highest at turn {}, at {:.1}",
            turn(peak),
            zombies(peak)
        ),
        format!("by turn {}, {}", turn(last(rows)), outcomes(last(rows))),
    ]
}

fn points_won(rows: &[Summary]) -> String {
    let won = rows.iter().filter(|row| wins(row) >= HALF).count();
    format!("{} of {}", grouped(won as u64), counted(rows.len() as u64, "point"))
}

fn map(across: Dimension, up: Dimension, rows: &[Summary]) -> Vec<String> {
    let mut columns: Vec<_> = rows.iter().map(|row| across.of(&row.point)).collect();
    columns.sort_unstable();
    columns.dedup();
    let column = |value| {
        let mut column: Vec<_> = rows.iter().filter(|row| across.of(&row.point) == value).collect();
        column.sort_by_key(|row| up.of(&row.point));
        column
    };
    // The columns that the 50% contour runs through.
    columns.retain(|&value| {
        let met = |row: &&Summary| wins(row) >= HALF;
        let column = column(value);
        column.iter().any(met) && !column.iter().all(met)
    });
    let edge = |value| (across.phrase(value), reach(up, column(value), HALF));
    let mut clauses = vec![format!("{WIN_HALF} at {}", points_won(rows))];
    if let [first, .., last] = columns[..] {
        clauses.push(likewise([first, last].map(edge).into_iter()));
    }
    clauses
}

fn scatter(axes: &[Dimension], rows: &[Summary]) -> Vec<String> {
    let ties = axes.iter().filter_map(|&axis| Some((axis, correlation(axis, rows)?)));
    let pattern = match ties.max_by(|(_, a), (_, b)| a.abs().total_cmp(&b.abs())) {
        Some((axis, r)) => format!("goes most closely with the {} (r = {r:.2})", axis.plural()),
        None => {
            let least = percent(rows.iter().map(wins).fold(1.0, f64::min));
            format!("ranges from {least} to {}", percent(rows.iter().map(wins).fold(0.0, f64::max)))
        }
    };
    vec![format!("{WIN_HALF} at {}", points_won(rows)), format!("their share of wins {pattern}")]
}

/// Pearson's, between a dimension and the share of wins.
fn correlation(axis: Dimension, rows: &[Summary]) -> Option<f64> {
    let deviations = |figure: &dyn Fn(&Summary) -> f64| {
        let mean = rows.iter().map(figure).sum::<f64>() / rows.len() as f64;
        let varies = rows.iter().any(|row| figure(row) != figure(&rows[0]));
        varies.then(|| rows.iter().map(|row| figure(row) - mean).collect::<Vec<_>>())
    };
    let (x, y) = (deviations(&|row| axis.of(&row.point).into())?, deviations(&wins)?);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    (rows.len() >= FEWEST_CORRELATED).then(|| dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt())
}
