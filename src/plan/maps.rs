//! The drawn maps of a plan, gathered into one list.

use std::borrow::Cow;

use super::error::{PlanError, abridged};
use super::keys::Settings;
use super::limits::MAX_MAPS;
use super::names::check_name;
use super::value_set::ValueSet;
use crate::model::{Coded, Label, Labels, NamedMap, Parameter};

/// A folder keeps a map in a file of its name, and file systems allow about 255 bytes for that.
const MAX_NAME_BYTES: usize = 200;

/// Maps in the order in which they were first given, each under a name of its own.
#[derive(Default)]
pub struct MapList {
    maps: Vec<NamedMap>,
}

impl MapList {
    /// Adds a map unless it is there already, and returns its index.
    pub fn add(&mut self, map: NamedMap) -> Result<usize, PlanError> {
        let name = abridged(&map.name);
        let lower_case = map.name.to_lowercase();
        match self.maps.iter().position(|known| known.name.to_lowercase() == lower_case) {
            Some(index) if self.maps[index] == map => return Ok(index),
            Some(_) => {
                return Err(PlanError::new(format!("two different maps are called `{name}`"))
                    .help("rename one: the results name a map by its file's stem, in any case"));
            }
            None => check_name(Parameter::Map, &map.name)?,
        }
        if map.name.contains(['/', '\\']) || map.name.len() > MAX_NAME_BYTES {
            return Err(PlanError::new(format!(
                "`{name}` cannot name a map: no file could have it"
            ))
            .help(format!("use up to {MAX_NAME_BYTES} bytes, and no slash")));
        }
        if self.maps.len() == MAX_MAPS {
            return Err(PlanError::new(format!("a plan may have {MAX_MAPS} maps at most"))
                .help("split it into several sweeps"));
        }
        self.maps.push(map);
        Ok(self.maps.len() - 1)
    }

    pub fn labels(&self) -> Labels {
        Labels::of_maps(&self.maps)
    }
}

impl Settings {
    /// The values of a scenario or a map that the table or the top level gives, repeats included.
    pub(super) fn labels_of(&self, parameter: Parameter) -> impl Iterator<Item = Label> {
        let given = self.get(parameter).into_iter().flat_map(|given| labels_in(&given.value.set));
        let table =
            self.points.iter().filter(move |table| table.value.columns.contains(&parameter));
        let rows = table.flat_map(|table| &table.value.rows);
        given.chain(rows.map(move |row| Label::from_code(row.values[parameter])))
    }

    /// The list that the maps belong to. After [`with_one_map_list`](Self::with_one_map_list),
    /// there is only one.
    pub(super) fn map_list(&self) -> Labels {
        let mut maps = self.labels_of(Parameter::Map).chain(self.maps_of_scenarios());
        maps.find(|&map| map != Label::NONE).map(Label::list).unwrap_or_default()
    }

    /// The top level and each scenario read their maps into a list of their own. This joins them.
    pub(super) fn with_one_map_list(&self) -> Result<Cow<'_, Self>, PlanError> {
        let list = self.map_list();
        if self.maps_of_scenarios().all(|map| map == Label::NONE || map.list() == list) {
            return Ok(Cow::Borrowed(self));
        }
        let mut joined = self.clone();
        let all_levels = joined.scenarios.iter_mut().map(|scenario| &mut scenario.levels);
        let mut all_maps: Vec<_> = std::iter::once(&mut joined.levels)
            .chain(all_levels)
            .filter_map(|levels| levels.get_mut(&Parameter::Map))
            .collect();

        let mut list = MapList::default();
        for maps in &all_maps {
            for map in labels_in(&maps.value.set).filter_map(Label::named_map) {
                list.add(map).map_err(|error| error.at(&maps.origin))?;
            }
        }
        let list = list.labels();
        for maps in &mut all_maps {
            let adopted = labels_in(&maps.value.set).filter_map(|map| list.adopt(map));
            maps.value.set = set_of(adopted)?;
        }
        Ok(Cow::Owned(joined))
    }

    fn maps_of_scenarios(&self) -> impl Iterator<Item = Label> {
        let all = self.scenarios.iter().filter_map(|it| it.levels.get(&Parameter::Map));
        all.flat_map(|maps| labels_in(&maps.value.set))
    }
}

/// The labels that a set of codes stands for.
pub fn labels_in(codes: &ValueSet) -> impl Iterator<Item = Label> + Clone {
    codes.iter().map(|code| Label::from_code(code as u32))
}

/// The codes of some labels, of which there must be one at least.
pub fn set_of(labels: impl IntoIterator<Item = Label>) -> Result<ValueSet, PlanError> {
    ValueSet::of(labels.into_iter().map(|label| label.code().into()))
        .map_err(|_| PlanError::new("nothing is named"))
}
