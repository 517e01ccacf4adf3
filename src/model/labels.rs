//! The names that users give to scenarios and to drawn maps.
//!
//! A [`Setup`](super::Setup) is a few numbers, which are copied and compared for every game. So it
//! holds a [`Label`], which is a number too, and the name and the picture lie in a registry for as
//! long as the process lives. A list is registered as a whole and gets consecutive numbers, which
//! makes its labels sort in the user's own order. No result depends on the numbers.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{LazyLock, PoisonError, RwLock};

use serde::{Deserialize, Serialize};

use super::drawing::Drawing;
use super::parameter::Parameter;
use super::value::Coded;

/// A scenario or a map of one plan. The same name in another list is another label.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(u32);

impl Label {
    /// No scenario, or the open square.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn name(self) -> Option<&'static str> {
        self.entry().map(|entry| entry.name)
    }

    /// The picture, if this is a map's label.
    #[inline]
    pub fn drawing(self) -> Option<&'static Drawing> {
        self.entry()?.drawing
    }

    pub fn named_map(self) -> Option<NamedMap> {
        Some(NamedMap { name: self.name()?.to_owned(), drawing: self.drawing()?.clone() })
    }

    /// The list that it was registered with.
    pub fn list(self) -> Labels {
        let registry = REGISTRY.read().unwrap_or_else(PoisonError::into_inner);
        let up_to_it = registry.lists.partition_point(|list| list.first <= self.0);
        registry.lists[..up_to_it].last().copied().unwrap_or_default()
    }

    #[inline]
    fn entry(self) -> Option<&'static Entry> {
        if self == Self::NONE {
            return None;
        }
        let list = self.list();
        list.entries().get((self.0 - list.first) as usize)
    }
}

impl Coded for Label {
    fn code(self) -> u32 {
        self.0
    }

    fn from_code(code: u32) -> Self {
        Self(code)
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// A drawn map, under the name that it has in the results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedMap {
    pub name: String,
    #[serde(rename = "rows")]
    pub drawing: Drawing,
}

/// Scenarios or maps in the user's order, each with a name of its own.
#[derive(Clone, Copy, Default)]
pub struct Labels {
    /// The code of the first.
    first: u32,
    contents: Option<&'static Contents>,
}

struct Contents {
    entries: Vec<Entry>,
    index_by_name: HashMap<&'static str, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Entry {
    name: &'static str,
    drawing: Option<&'static Drawing>,
}

impl Labels {
    /// Registers scenarios. The same names in the same order always give the same labels.
    pub fn of_scenarios(names: &[String]) -> Self {
        register(names.iter().map(|name| (name.as_str(), None)).collect())
    }

    /// Registers maps. The same maps in the same order always give the same labels.
    pub fn of_maps(maps: &[NamedMap]) -> Self {
        register(maps.iter().map(|map| (map.name.as_str(), Some(&map.drawing))).collect())
    }

    pub fn len(self) -> usize {
        self.entries().len()
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The label at an index below [`len`](Self::len).
    pub fn get(self, index: usize) -> Label {
        Label(self.first + index as u32)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Label> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.get(index))
    }

    pub fn names(self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.entries().iter().map(|entry| entry.name)
    }

    /// Where exactly this name stands in the list.
    pub fn index_of(self, name: &str) -> Option<usize> {
        self.contents?.index_by_name.get(name).copied()
    }

    /// The label of exactly this name.
    pub fn named(self, name: &str) -> Option<Label> {
        self.index_of(name).map(|index| self.get(index))
    }

    /// This list's label for another list's, if it has one with the same name and picture.
    pub fn adopt(self, other: Label) -> Option<Label> {
        let Some(name) = other.name() else { return Some(Label::NONE) };
        // Each picture is stored once, so equal ones have the same address.
        let address = |label: Label| label.drawing().map(std::ptr::from_ref);
        self.named(name).filter(|&own| address(own) == address(other))
    }

    fn entries(self) -> &'static [Entry] {
        self.contents.map_or(&[], |contents| &contents.entries)
    }
}

impl PartialEq for Labels {
    fn eq(&self, other: &Self) -> bool {
        self.first == other.first
    }
}

impl Eq for Labels {}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

/// The scenarios and the maps of one plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlanLabels {
    pub scenarios: Labels,
    pub maps: Labels,
}

impl PlanLabels {
    /// The list in which a parameter's values are found. Any other parameter has an empty one.
    pub fn of(self, parameter: Parameter) -> Labels {
        match parameter {
            Parameter::Scenario => self.scenarios,
            Parameter::Map => self.maps,
            _ => Labels::default(),
        }
    }
}

static REGISTRY: LazyLock<RwLock<Registry>> = LazyLock::new(RwLock::default);

/// Each name, picture and list is stored once, however often it is registered.
#[derive(Default)]
struct Registry {
    /// In the order of their codes.
    lists: Vec<Labels>,
    list_by_entries: HashMap<&'static [Entry], Labels>,
    names: HashSet<&'static str>,
    drawings: HashSet<&'static Drawing>,
}

fn register(items: Vec<(&str, Option<&Drawing>)>) -> Labels {
    if items.is_empty() {
        return Labels::default();
    }
    let mut registry = REGISTRY.write().unwrap_or_else(PoisonError::into_inner);
    let mut entries = Vec::new();
    for (name, drawing) in items {
        let drawing = drawing.map(|drawing| registry.keep_drawing(drawing));
        entries.push(Entry { name: registry.keep_name(name), drawing });
    }
    match registry.list_by_entries.get(&entries[..]) {
        Some(&known) => known,
        None => registry.add_list(entries),
    }
}

impl Registry {
    fn keep_name(&mut self, name: &str) -> &'static str {
        if let Some(&known) = self.names.get(name) {
            return known;
        }
        let kept: &'static str = Box::leak(name.into());
        self.names.insert(kept);
        kept
    }

    fn keep_drawing(&mut self, drawing: &Drawing) -> &'static Drawing {
        if let Some(&known) = self.drawings.get(drawing) {
            return known;
        }
        let kept: &'static Drawing = Box::leak(Box::new(drawing.clone()));
        self.drawings.insert(kept);
        kept
    }

    fn add_list(&mut self, entries: Vec<Entry>) -> Labels {
        let index_by_name = entries.iter().map(|entry| entry.name).zip(0..).collect();
        let contents: &'static Contents = Box::leak(Box::new(Contents { entries, index_by_name }));
        let first = self.lists.last().map_or(1, |last| last.first + last.len() as u32);
        let list = Labels { first, contents: Some(contents) };
        self.lists.push(list);
        self.list_by_entries.insert(&contents.entries, list);
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scenarios(names: &[&str]) -> Labels {
        Labels::of_scenarios(&names.iter().map(ToString::to_string).collect::<Vec<_>>())
    }

    #[test]
    fn labels_sort_in_the_order_of_their_own_list() {
        for names in [["late", "early"], ["early", "late"]] {
            let list = scenarios(&names);
            assert!(list.named(names[0]) < list.named(names[1]));
            assert_eq!(list.get(1).name(), Some(names[1]));
            assert_eq!(list.get(1).list(), list);
            assert_eq!(scenarios(&names), list);
        }
    }

    #[test]
    fn a_map_is_adopted_only_with_the_same_name_and_picture() {
        let map = |name: &str, picture: &str| NamedMap {
            name: name.to_owned(),
            drawing: Drawing::from_rows(picture.split(' ')).unwrap(),
        };
        let list = Labels::of_maps(&[map("yard", ".# .."), map("lane", "#. ..")]);
        let adopted = |other| list.adopt(Labels::of_maps(&[other]).get(0));
        assert_eq!(adopted(map("lane", "#. ..")), Some(list.get(1)));
        assert_eq!(adopted(map("lane", ".# ..")), None);
        assert_eq!(adopted(map("road", "#. ..")), None);
        assert_eq!(list.adopt(Label::NONE), Some(Label::NONE));
    }
}
