//! How much of each metric's variance is due to each swept parameter: the rows of `effects.csv`.
//!
//! They are computed from `summary.csv` as written, so they are the same however the sweep was
//! played.

use crate::error::Error;
use crate::ordering::Orderable;
use crate::plan::{Metric, Plan};
use crate::stats::Squares;
use crate::sweep::Summary;
use crate::table::effects::{Effect, Source};

/// A share under this rounds to nothing in whole percent, and tells a reader nothing.
const LEAST_NOTABLE: f64 = 0.01;

/// Whether the plan is a full grid of two or more points, with two or more runs.
pub fn may_apply(plan: &Plan) -> bool {
    let counts = plan.counts();
    let sizes = plan.swept().into_iter().map(|parameter| plan.levels(parameter).len() as u64);
    counts.points > 1
        && plan.seeds().len() > 1
        && counts.overfull + counts.off_population == 0
        && sizes.fold(1, u64::saturating_mul) == counts.points
}

/// The effects, if they apply and every point has the same runs. `runs` counts those of all
/// points, and the summaries must be the plan's.
pub fn compute(
    plan: &Plan,
    runs: u64,
    summaries: &mut dyn Iterator<Item = Result<Summary, Error>>,
) -> Result<Option<Vec<Effect>>, Error> {
    if !may_apply(plan) {
        return Ok(None);
    }
    let (swept, record) = (plan.swept(), plan.record());
    let runs_of_each = runs / plan.point_count();
    let empty = Squares::new(swept.iter().map(|&parameter| plan.levels(parameter).len()));
    let mut metrics: Vec<(Metric, Squares)> =
        Effect::metrics(record.counters()).map(|metric| (metric, empty.clone())).collect();
    let mut indices = vec![0; swept.len()];
    for row in summaries {
        let row = row?;
        if row.runs() != runs_of_each {
            return Ok(None);
        }
        for (index, &parameter) in indices.iter_mut().zip(&swept) {
            let level = record.level(parameter, &row.point);
            *index = plan.levels(parameter).partition_point(|&other| other < level);
        }
        for (metric, squares) in &mut metrics {
            let (mean, variance) = moments(*metric, &row);
            squares.add(&indices, mean, variance);
        }
    }

    let mut effects = Vec::new();
    for (metric, squares) in metrics {
        let shares = match squares.shares() {
            Some(shares) => [shares.alone, vec![shares.interactions, shares.chance]].concat(),
            None => Vec::new(),
        };
        for (index, source) in Source::all(&swept).enumerate() {
            effects.push(Effect { metric, source, share: shares.get(index).copied() });
        }
    }
    Ok(Some(effects))
}

/// The mean over a point's runs, and their mean squared distance to it.
fn moments(metric: Metric, summary: &Summary) -> (f64, f64) {
    match metric {
        Metric::Share(outcome) => {
            let share = summary.share(outcome);
            (share, share * (1.0 - share))
        }
        Metric::Mean(counter) => {
            let (spread, runs) = (summary.get(counter), summary.runs() as f64);
            (spread.mean, spread.sd.map_or(0.0, |sd| sd * sd * (runs - 1.0) / runs))
        }
    }
}

/// A metric's notable shares: the parameters' from the largest down, and then the rest. There are
/// none unless they help to rank two or more parameters.
pub fn notable(effects: &[Effect], metric: Metric) -> Vec<(Source, f64)> {
    let own = effects.iter().filter(|effect| effect.metric == metric);
    let (mut of_parameters, rest): (Vec<_>, Vec<_>) = own
        .filter_map(|effect| Some((effect.source, effect.share?)))
        .partition(|(source, _)| matches!(source, Source::Parameter(_)));
    of_parameters.order_by(|a, b| b.1.total_cmp(&a.1));
    if of_parameters.len() < 2 || of_parameters[0].1 < LEAST_NOTABLE {
        return Vec::new();
    }
    of_parameters.into_iter().chain(rest).filter(|&(_, share)| share >= LEAST_NOTABLE).collect()
}
