//! A comparison in words: where the results differ beyond chance, and where the runs cannot tell.

use std::collections::{BTreeMap, BTreeSet};

use super::metric::{Family, is_beyond_chance};
use super::pairs::{Level, Pairs};
use crate::error::Error;
use crate::model::{Outcome, Parameter};
use crate::plan::DesignRow;
use crate::report::wording::{counted, grouped, listed, percent, sentence, signed};
use crate::stats::{Difference, Interval};
use crate::table::effects::Metric;
use crate::work::Task;

/// With more values than this beside the baseline, they are spoken of together.
const MOST_PARAGRAPHS: usize = 6;
const MOST_ROWS: usize = 30;

/// What a [`Comparison`](super::Comparison) found, for people to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// One for each value that is compared or, if they are many, one for them all.
    pub paragraphs: Vec<String>,
    /// What the table shows.
    pub caption: String,
    /// How often humans win: a header, and then a row for each of 30 points at most.
    pub table: Vec<Vec<String>>,
}

/// How often humans win at a point, and at its baseline.
#[derive(Clone, Copy)]
struct Contrast {
    given: DesignRow,
    shares: [f64; 2],
    difference: Difference,
    p_adjusted: Option<f64>,
}

impl Contrast {
    /// Whether its interval leaves out 0, though it is not beyond chance.
    fn seems_clear(&self) -> bool {
        let leaves_out_zero = |it: Interval| it.low > 0.0 || it.high < 0.0;
        !is_beyond_chance(self.p_adjusted) && self.difference.interval.is_some_and(leaves_out_zero)
    }

    /// The clearest differences rank highest, and among them the largest.
    fn rank(&self) -> (bool, u64) {
        (is_beyond_chance(self.p_adjusted), self.difference.estimate.abs().to_bits())
    }
}

/// Some points: how many, and the values that they have.
#[derive(Default)]
struct Region {
    points: u64,
    levels: BTreeMap<Parameter, BTreeSet<Level>>,
}

/// The points that one paragraph is about.
#[derive(Default)]
struct Group {
    all: Region,
    more: Region,
    less: Region,
    largest: Option<Contrast>,
    /// Holds the intervals of all the points at which the runs cannot tell.
    doubt: Option<Interval>,
    /// For each other metric, at how many points it differs beyond chance.
    others: BTreeMap<usize, u64>,
    /// The same, where it differs but never varies, which leaves nothing to test.
    constants: BTreeMap<usize, u64>,
}

pub fn find(pairs: &Pairs, families: &[Family], task: &Task) -> Result<Findings, Error> {
    let is_each_told = pairs.levels.len() <= MOST_PARAGRAPHS + 1;
    let mut columns = pairs.others.clone();
    columns.insert(0, pairs.by);
    let axes = &columns[usize::from(is_each_told)..];
    let (mut groups, mut shown, mut count) = (BTreeMap::<_, Group>::new(), Vec::new(), 0);
    pairs.visit(task, &mut |point, baseline| {
        let given = pairs.as_given(&point.point);
        let group = groups.entry(is_each_told.then(|| Level::of(&given, pairs.by))).or_default();
        for (index, family) in families.iter().enumerate() {
            let (difference, p_adjusted) = family.test(point, baseline);
            if family.metric == Metric::Share(Outcome::HumansWin) {
                let shares = [point, baseline].map(|row| row.share(Outcome::HumansWin));
                let contrast = Contrast { given, shares, difference, p_adjusted };
                group.add(contrast, axes);
                shown.push(contrast);
            } else if is_beyond_chance(p_adjusted) {
                *group.others.entry(index).or_default() += 1;
            } else if difference.interval.is_some_and(|it| it.low == it.high && it.low != 0.0) {
                *group.constants.entry(index).or_default() += 1;
            }
        }
        count += 1;
        if shown.len() > MOST_ROWS {
            let least = (0..shown.len()).rev().min_by_key(|&index| shown[index].rank());
            shown.remove(least.unwrap_or(0));
        }
        Ok(())
    })?;

    let paragraph = |(level, group): (&Option<Level>, &Group)| {
        let (by, baseline) = (pairs.by, pairs.baseline);
        let value = level.map_or(format!("other values of {by}"), |level| format!("{by} {level}"));
        let opening = format!("with {value} instead of {baseline}");
        Vec::from_iter(group.clauses(&opening, axes, families).iter().map(|it| sentence(it)))
            .join(" ")
    };
    let mut which = "differences".to_owned();
    if count > MOST_ROWS as u64 {
        if shown.iter().any(|it| it.difference.estimate != 0.0) {
            shown.retain(|it| it.difference.estimate != 0.0);
        }
        which = format!("the {} clearest differences of {}", shown.len(), grouped(count));
    }
    let mut caption = format!("How often humans win, with {which} in percentage points");
    if count > 1 && shown.iter().any(Contrast::seems_clear) {
        caption += "\n(An interval is for its own row, but \"beyond chance\" allows for the number of rows.)";
    }
    Ok(Findings {
        paragraphs: groups.iter().map(paragraph).collect(),
        caption,
        table: table(&columns, pairs.baseline, &shown),
    })
}

impl Group {
    fn add(&mut self, contrast: Contrast, axes: &[Parameter]) {
        self.all.add(&contrast.given, axes);
        if is_beyond_chance(contrast.p_adjusted) {
            let side =
                if contrast.difference.estimate > 0.0 { &mut self.more } else { &mut self.less };
            side.add(&contrast.given, axes);
            if self.largest.is_none_or(|largest| contrast.rank() > largest.rank()) {
                self.largest = Some(contrast);
            }
        } else if let Some(Interval { low, high }) = contrast.difference.interval {
            let doubt = self.doubt.get_or_insert(Interval { low, high });
            *doubt = Interval { low: low.min(doubt.low), high: high.max(doubt.high) };
        }
    }

    fn clauses(&self, opening: &str, axes: &[Parameter], families: &[Family]) -> Vec<String> {
        let (all, clear) = (self.all.points, self.more.points + self.less.points);
        let at = |points: u64| match points {
            _ if all == 1 => String::new(),
            0 => format!(" at any of the {}", counted(all, "point")),
            _ if points == all => format!(" at all {}", counted(all, "point")),
            _ => format!(" at {} of {}", grouped(points), counted(all, "point")),
        };
        let sides = [("more", &self.more), ("less", &self.less)].into_iter();
        let sides = sides.filter(|(_, region)| region.points > 0).map(|(side, region)| {
            format!("{side} often{}{}", at(region.points), region.within(&self.all))
        });
        let mut clauses = vec![match clear {
            0 => format!(
                "{opening}, the runs cannot tell whether humans win more or less often{}",
                at(0)
            ),
            _ => format!("{opening}, humans win {}, beyond chance", listed(sides.collect())),
        }];
        clauses.extend(self.largest.map(|Contrast { given, difference, .. }| {
            let place = axes.iter().map(|&it| format!(", {it} {}", Level::of(&given, it)));
            format!(
                "the {}difference is {} percentage points (95% interval {}){}",
                if clear > 1 { "largest " } else { "" },
                signed(100.0 * difference.estimate),
                span(difference.interval),
                String::from_iter(place).replacen(", ", ", with ", 1),
            )
        }));
        clauses.extend(self.doubt.map(|doubt| {
            let room = format!("they leave room for {} percentage points", span(Some(doubt)));
            match clear {
                0 => room,
                _ => format!("at the other {}, the runs cannot tell: {room}", grouped(all - clear)),
            }
        }));
        let other = |(&index, &points): (&usize, &u64)| {
            let name = families[index].metric.name();
            if all == 1 { name.to_owned() } else { format!("{name} at {}", grouped(points)) }
        };
        for (how, counts) in [("beyond chance", &self.others), ("and never vary", &self.constants)]
        {
            let names = listed(counts.iter().map(other).collect());
            clauses.extend(
                (!counts.is_empty()).then(|| format!("other results that differ {how}: {names}")),
            );
        }
        if self.others.is_empty() && self.constants.is_empty() {
            clauses.push("no other result differs beyond chance".to_owned());
        }
        clauses
    }
}

impl Region {
    fn add(&mut self, given: &DesignRow, axes: &[Parameter]) {
        self.points += 1;
        for &parameter in axes {
            self.levels.entry(parameter).or_default().insert(Level::of(given, parameter));
        }
    }

    /// The values to which it keeps, as in " (hunters 14 to 36 and 40)".
    fn within(&self, all: &Self) -> String {
        let limits =
            self.levels.iter().filter(|&(it, own)| *own != all.levels[it]).map(|(it, own)| {
                let levels = Vec::from_iter(&all.levels[it]);
                let runs = Vec::from_iter(
                    levels.split(|level| !own.contains(level)).filter(|it| !it.is_empty()),
                );
                let run = |run: &&[&Level]| match run {
                    [first, _, .., last] if it.choices().is_empty() => {
                        vec![format!("{first} to {last}")]
                    }
                    _ => run.iter().map(|level| level.to_string()).collect(),
                };
                match (own.first(), own.last()) {
                    (Some(first), Some(last)) if runs.len() > 3 => {
                        format!("{it} between {first} and {last}")
                    }
                    _ => format!("{it} {}", listed(runs.iter().flat_map(run).collect())),
                }
            });
        let limits = Vec::from_iter(limits).join("; ");
        if limits.is_empty() { limits } else { format!(" ({limits})") }
    }
}

fn span(interval: Option<Interval>) -> String {
    let span = |it: Interval| format!("{} to {}", signed(100.0 * it.low), signed(100.0 * it.high));
    interval.map(span).unwrap_or_default()
}

fn table(columns: &[Parameter], baseline: Level, shown: &[Contrast]) -> Vec<Vec<String>> {
    let baseline = format!("with {baseline}");
    let figures = ["humans win", &baseline, "difference", "95% interval", "beyond chance"];
    let header = columns.iter().map(|it| it.name()).chain(figures).map(String::from).collect();
    let row = |&Contrast { given, shares, difference, p_adjusted }: &Contrast| {
        let mut row = Vec::from_iter(columns.iter().map(|&it| Level::of(&given, it).to_string()));
        row.extend(shares.map(percent));
        row.extend([signed(100.0 * difference.estimate), span(difference.interval)]);
        row.push(if is_beyond_chance(p_adjusted) { "yes" } else { "cannot tell" }.to_owned());
        row
    };
    [header].into_iter().chain(shown.iter().map(row)).collect()
}
