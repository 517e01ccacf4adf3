//! Keys that are given one by one, as flags or by a program, and laid over a config's.

use std::path::Path;

use super::config;
use super::entry::Entry;
use super::value::{Value, Written};
use crate::message::Message;
use crate::model::Parameter;
use crate::ordering::Orderable;
use crate::plan::{Key, Origin, PlanError, Settings, ValueSet, abridged};

/// Each key is there at most once.
#[derive(Clone, Debug, Default)]
pub struct Overrides(Vec<Entry>);

impl Overrides {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|entry| entry.key)
    }

    pub fn has(&self, key: Key) -> bool {
        self.keys().any(|own| own == key)
    }

    /// A key's value, if it was given as one text.
    pub fn text(&self, key: Key) -> Option<&str> {
        self.0.iter().find(|entry| entry.key == key)?.value.text("").ok()
    }

    pub fn set(&mut self, key: Key, text: &str) {
        self.insert(Entry::flag(key, text));
    }

    pub fn set_list(&mut self, key: Key, texts: &[String]) {
        let items = texts.iter().map(|text| Entry::flag(key, text).value).collect();
        let origin = Origin::Option((key.name(), abridged(&texts.join(","))));
        self.insert(Entry { key, value: Value { written: Written::List(items), origin } });
    }

    /// Gives `points` the bytes of a table, in place of a path.
    pub fn set_table(&mut self, name: &str, bytes: &[u8]) {
        let written = Written::Bytes(name.to_owned(), bytes.into());
        self.insert(Entry { key: Key::Points, value: unplaced(written) });
    }

    pub fn add_map(&mut self, name: &str, picture: &str) {
        let picture = unplaced(Written::Text(picture.to_owned()));
        self.add_field(Key::Parameter(Parameter::Map), name, picture);
    }

    pub fn add_scenario(&mut self, name: &str, own: Self) {
        let fields = own.0.into_iter().map(|entry| (entry.key.name().to_owned(), entry.value));
        self.add_field(Key::Scenarios, name, unplaced(Written::Fields(fields.collect())));
    }

    fn insert(&mut self, entry: Entry) {
        self.0.retain(|earlier| earlier.key != entry.key);
        self.0.push(entry);
    }

    fn add_field(&mut self, key: Key, name: &str, value: Value) {
        let field = (name.to_owned(), value);
        let earlier = self.0.iter_mut().find(|entry| entry.key == key);
        match earlier.map(|entry| &mut entry.value.written) {
            Some(Written::Fields(fields)) => fields.push(field),
            _ => self.insert(Entry { key, value: unplaced(Written::Fields(vec![field])) }),
        }
    }

    /// Reads the config, if there is one, with these keys laid over it. The notes tell of each
    /// choice that was made in reading, and may explain an error too.
    pub fn over_config(
        &self,
        path: Option<&Path>,
        notes: &mut Vec<Message>,
    ) -> Result<Settings, PlanError> {
        let mut from_file = path.map(config::read).transpose()?.unwrap_or_default();
        from_file.retain(|entry| !self.replaces(entry.key));
        let folder = path.and_then(Path::parent).unwrap_or(Path::new(""));
        self.apply(Settings::default(), from_file.iter().map(|it| (it, folder)).collect(), notes)
    }

    /// Lays these keys over the settings of a plan that exists already.
    pub fn over_plan(
        &self,
        mut settings: Settings,
        notes: &mut Vec<Message>,
    ) -> Result<Settings, PlanError> {
        if self.replaces(Key::Runs) {
            settings.runs = None;
            settings.seeds = None;
        }
        if self.replaces(Key::FirstSeed) {
            settings.first_seed = None;
        }
        // A plan does not tell whether its size was named. The usual one gives way to a map's.
        let usual_size = Parameter::MapSize.default().map(|size| ValueSet::single(size.into()));
        let size = settings.get(Parameter::MapSize).map(|given| given.value.set.clone());
        if self.has(Key::Parameter(Parameter::Map)) && size == usual_size {
            settings.levels.remove(&Parameter::MapSize);
        }
        self.apply(settings, Vec::new(), notes)
    }

    fn replaces(&self, other: Key) -> bool {
        self.keys().any(|key| key.replaces(other))
    }

    /// Applies these entries and some others, each with the folder that its paths start from.
    fn apply(
        &self,
        mut settings: Settings,
        others: Vec<(&Entry, &Path)>,
        notes: &mut Vec<Message>,
    ) -> Result<Settings, PlanError> {
        let own = self.0.iter().map(|entry| (entry, Path::new("")));
        let mut entries: Vec<_> = own.chain(others).collect();
        // `round` says how numbers are read, and several keys say how a table is.
        entries.order_by_key(|(entry, _)| (entry.key != Key::Round, entry.key == Key::Points));
        for (entry, folder) in entries {
            entry.apply(&mut settings, folder, notes)?;
        }
        if !self.has(Key::Scenarios) {
            let parameters = self.keys().filter_map(Key::parameter);
            notes.extend(parameters.filter_map(|parameter| not_reached(parameter, &settings)));
        }
        Ok(settings)
    }
}

fn unplaced(written: Written) -> Value {
    Value { written, origin: Origin::Unknown }
}

/// Says which scenarios keep their own values of a parameter, whatever its flag says.
fn not_reached(parameter: Parameter, settings: &Settings) -> Option<Message> {
    let mut keeping = settings.scenarios.iter().filter(|it| it.levels.contains_key(&parameter));
    let first = abridged(&keeping.next()?.name.value);
    Some(Message::new(match keeping.count() {
        0 => format!("the scenario `{first}` keeps its own `{parameter}`"),
        more => format!("the scenario `{first}` and {more} more keep their own `{parameter}`"),
    }))
}
