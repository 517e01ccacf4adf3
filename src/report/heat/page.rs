//! Heat maps as a web page that needs nothing but itself.

use serde::Serialize;
use serde_json::json;

use super::{cell_value, extent, total};
use crate::analysis::heat::{HeatMap, HeatMeasure, largest};
use crate::report::html::Template;
use crate::report::wording::capitalised;

/// How every such page begins, so that one can be told from any other file.
pub const SIGNATURE: &str = "<!doctype html><!-- zombie-sweep heat -->";

const TEMPLATE: Template = Template {
    html: include_str!("page.html"),
    style: include_str!("page.css"),
    script: include_str!("page.js"),
    library: "",
};

/// What the template writes around one picture.
#[derive(Serialize)]
struct Caption {
    title: &'static str,
    total: String,
    /// The value that has the full colour, unless every cell has 0.
    top: Option<String>,
    unit: &'static str,
    colour: &'static str,
}

/// What the script draws one picture from.
#[derive(Serialize)]
struct Cells {
    columns: usize,
    /// The sums over the games, row by row from the top. A wall has none.
    counts: Vec<Option<u64>>,
    runs: u64,
    top: f64,
    is_share: bool,
    colour: &'static str,
}

pub fn html(maps: &[HeatMap], title: Option<&str>, conditions: &str) -> String {
    let tops: Vec<f64> = HeatMeasure::ALL.iter().map(|&measure| largest(maps, measure)).collect();
    let mut sections = Vec::new();
    // Each picture becomes text at once, which takes far less memory than its numbers.
    let mut pictures: Vec<String> = Vec::new();
    for map in maps {
        let mut captions = Vec::new();
        for (&measure, &top) in HeatMeasure::ALL.iter().zip(&tops) {
            captions.push(Caption {
                title: measure.title(),
                total: total(map, measure),
                top: (top > 0.0).then(|| cell_value(measure, top)),
                unit: measure.unit(),
                colour: measure.colour(),
            });
            let cells = serde_json::to_string(&cells(map, measure, top));
            pictures.push(cells.expect("the cells are plain data"));
        }
        sections.push(json!({ "label": capitalised(map.label()), "captions": captions }));
    }
    let text = json!({
        "title": title.unwrap_or("Where things happen"),
        "conditions": conditions,
        "sections": sections,
        "has_several_points": maps.len() > 1,
        "has_walls": maps.iter().any(HeatMap::has_walls),
    });
    TEMPLATE.render(&text, &format!("[{}]", pictures.join(",")))
}

fn cells(map: &HeatMap, measure: HeatMeasure, top: f64) -> Cells {
    let (rows, columns) = extent(map);
    let mut counts = Vec::new();
    for row in 0..rows {
        let first = row * map.side() as usize;
        counts.extend((first..first + columns).map(|cell| map.count(measure, cell)));
    }
    let (is_share, colour) = (measure.is_share(), measure.colour());
    Cells { columns, counts, runs: map.runs(), top, is_share, colour }
}
