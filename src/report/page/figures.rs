//! What the scripts draw, as they read it from the page's JSON.

use serde::Serialize;

use crate::analysis::layout::MOST_ALONG;
use crate::analysis::thinning::spaced_items;
use crate::model::Point;
use crate::plan::Goal;
use crate::report::dimension::Dimension;

/// `G` is the data of one group, and `S` that of a slice as a whole. A sweep and a search each have
/// their own.
#[derive(Serialize)]
pub struct Figures<G, S = ()> {
    pub title: Option<String>,
    /// What holds in every figure. A saved one states it.
    pub conditions: String,
    /// The name of the function that draws a slice.
    pub shape: &'static str,
    pub axes: Vec<FigureAxis>,
    /// There is at least one.
    pub slices: Vec<FigureSlice<G, S>>,
    /// The index of the slice that the page opens on.
    pub opening: usize,
    /// The goal of a threshold search.
    pub goal: Option<Goal>,
    pub effects: Vec<VarianceShare>,
}

/// A row of `effects.csv`.
#[derive(Serialize)]
pub struct VarianceShare {
    pub metric: &'static str,
    pub source: &'static str,
    pub share: Option<f64>,
}

#[derive(Serialize)]
pub struct FigureAxis {
    name: &'static str,
    /// Where a group's columns have the positions along it.
    column: String,
    title: String,
    values: Vec<f64>,
    suffix: &'static str,
    /// What the values stand for, unless they are numbers.
    names: &'static [&'static str],
}

/// One choice of the selector.
#[derive(Serialize)]
pub struct FigureSlice<G, S> {
    pub label: String,
    pub finding: String,
    pub groups: Vec<FigureGroup<G>>,
    #[serde(flatten)]
    pub data: S,
}

/// One level of the compared dimension, in one slice.
#[derive(Serialize)]
pub struct FigureGroup<G> {
    label: Option<String>,
    /// Its index among the compared levels, which fixes its colour in every slice.
    place: Option<usize>,
    #[serde(flatten)]
    data: G,
}

pub fn position_column(dimension: Dimension) -> String {
    format!("{}_position", dimension.name())
}

impl FigureAxis {
    pub fn new(dimension: Dimension, levels: &[u32]) -> Self {
        let levels = spaced_items(levels, MOST_ALONG).into_iter();
        Self::at(dimension, levels.map(|level| dimension.position(level)).collect())
    }

    /// The positions are in ascending order.
    pub fn at(dimension: Dimension, positions: Vec<f64>) -> Self {
        Self {
            name: dimension.name(),
            column: position_column(dimension),
            title: dimension.title(),
            values: positions,
            suffix: dimension.unit(),
            names: dimension.names(),
        }
    }
}

impl<G> FigureGroup<G> {
    /// A group that has a label only if it is compared with others.
    pub fn labelled(label: Option<String>, place: usize, data: G) -> Self {
        Self { place: label.is_some().then_some(place), label, data }
    }

    /// The group that a point is in, given the compared dimension and its levels.
    pub fn new(compared: Option<(Dimension, &[u32])>, point: &Point, data: G) -> Self {
        let label = compared.map(|(dimension, _)| dimension.label_at(point));
        let place = compared
            .and_then(|(dimension, levels)| levels.binary_search(&dimension.of(point)).ok());
        Self { label, place, data }
    }
}
