//! Where a plan comes from: a config file or a results folder, and keys laid over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::folder::Folder;
use crate::folder::atomic::parent_of;
use crate::folder::names::MANIFEST;
use crate::input::{self, Key, Overrides};
use crate::message::{Advice, Message, Setting, Severity};
use crate::model::{Domain, Parameter, SetupError, Value};
use crate::plan::{Plan, Settings, abridged};
use crate::report::notes;
use crate::sweep::Shard;
use crate::work::Work;

/// The keys of a sweep, as a config file and flags give them.
///
/// ```
/// use zombie_sweep::{Config, Work};
///
/// let config = Config::open("configs/tipping-point.toml").set("bite_chance", "0.5-1:0.25")?;
/// let plan = config.set("hunters", "5%")?.set("turns", 100)?.plan(&Work::default())?;
/// assert_eq!(plan.point_count(), 3);
/// # Ok::<(), zombie_sweep::Error>(())
/// ```
///
/// A [`Plan`] converts into the config that gives it, so every task can be handed one.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Config {
    base: Base,
    overrides: Overrides,
}

/// What the keys that are set one by one are laid over.
#[derive(Clone, Debug, Default)]
enum Base {
    #[default]
    Nothing,
    /// A config file, or a results folder.
    Path(PathBuf),
    Plan(Arc<Plan>),
}

/// A config that has been read.
pub struct Loaded {
    pub settings: Settings,
    /// The plan of the folder that it came from, if it did, and the shard that the folder holds.
    pub stored: Option<(Plan, Option<Shard>)>,
    /// Whether the table was made again from a plan's points, which are sorted and may be fewer.
    is_table_remade: bool,
}

impl From<Plan> for Config {
    fn from(plan: Plan) -> Self {
        Self { base: Base::Plan(plan.into()), ..Self::default() }
    }
}

impl Config {
    /// No key is set yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The keys of a TOML file, or of the sweep in a results folder or its `manifest.json`.
    /// Nothing is read until they are needed.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self { base: Base::Path(path.into()), ..Self::default() }
    }

    /// The name of each key that [`set`](Self::set) takes, and a line on what it does.
    pub fn keys() -> impl Iterator<Item = (&'static str, &'static str)> {
        Key::all().filter(|key| !key.is_section()).map(|key| (key.name(), key.help()))
    }

    /// The key that a name stands for, in any of its spellings: `hunters` for `z`.
    pub fn key_named(name: &str) -> Option<&'static str> {
        Key::named(name).map(Key::name)
    }

    /// Overrides a key, with a value as its flag would take it. Only the name is checked here.
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self, Error> {
        Ok(self.with(key_named(key)?, value.to_string()))
    }

    /// Overrides a key with a list, whose items may hold commas: the names of scenarios, or the
    /// paths of maps.
    pub fn set_list(self, key: &str, items: &[String]) -> Result<Self, Error> {
        Ok(self.with_list(key_named(key)?, items))
    }

    /// Overrides `points` with the bytes of a table, which messages call by this name.
    pub fn set_table(mut self, name: &str, bytes: &[u8]) -> Self {
        self.overrides.set_table(name, bytes);
        self
    }

    /// Overrides `map` with a picture, which is lines of text. Each further call adds another map.
    pub fn set_map(mut self, name: &str, picture: &str) -> Self {
        self.overrides.add_map(name, picture);
        self
    }

    /// Overrides the scenarios with one that has the parameters which were set on `own`. Each
    /// further call adds another.
    ///
    /// ```
    /// use zombie_sweep::{Config, Work};
    ///
    /// let config = Config::new().set("hunters", 1)?.set("turns", 50)?;
    /// let config = config.set_map("yard", "Z.#\n..#\nV..").set_scenario("today", Config::new());
    /// let config = config.set_scenario("more help", Config::new().set("hunters", "2,3")?);
    /// assert_eq!(config.plan(&Work::default())?.point_count(), 3);
    /// # Ok::<(), zombie_sweep::Error>(())
    /// ```
    pub fn set_scenario(mut self, name: &str, own: Self) -> Self {
        self.overrides.add_scenario(name, own.overrides);
        self
    }

    /// Whether it was opened from a results folder.
    pub fn is_from_folder(&self) -> bool {
        self.folder().is_some()
    }

    pub(crate) fn with(mut self, key: Key, value: String) -> Self {
        self.overrides.set(key, &value);
        self
    }

    pub(crate) fn with_list(mut self, key: Key, items: &[String]) -> Self {
        self.overrides.set_list(key, items);
        self
    }

    /// Whether a key was set, as against taken from the file or the folder.
    pub(crate) fn sets(&self, key: Key) -> bool {
        self.overrides.has(key)
    }

    /// Reads and checks the keys. The monitor hears of each choice that was made in reading them.
    pub fn plan(&self, work: &Work) -> Result<Plan, Error> {
        self.load(work)?.plan(work)
    }

    /// This config with each count read as a single number. One game has one value of each key, so
    /// a comma there groups thousands and makes no list.
    pub(crate) fn of_one_game(&self) -> Result<Self, Error> {
        let mut config = self.clone();
        let is_count = |it: &Parameter| matches!(it.domain(), Domain::Count(..) | Domain::Cells);
        for parameter in Parameter::all().filter(is_count) {
            let key = Key::Parameter(parameter);
            let Some(text) = self.overrides.text(key).filter(|text| !text.contains('%')) else {
                continue;
            };
            let count = input::whole_number(text).ok().map(Value::Whole);
            match count.and_then(|count| parameter.domain().code(count)) {
                Some(code) => config.overrides.set(key, &code.to_string()),
                None if self.sets(Key::Round) => {}
                None => {
                    let rule = SetupError::Value(parameter);
                    return Err(Error::input(format!("{rule}, not `{}`", abridged(text))));
                }
            }
        }
        Ok(config)
    }

    fn path(&self) -> Option<&Path> {
        if let Base::Path(path) = &self.base { Some(path) } else { None }
    }

    /// The results folder that it names, if it names one.
    pub(crate) fn folder(&self) -> Option<Folder> {
        let path = self.path()?;
        let folder = if path.ends_with(MANIFEST) { parent_of(path) } else { path };
        folder.is_dir().then(|| Folder::new(folder))
    }

    /// Where its results go unless the user says.
    pub(crate) fn usual_folder(&self) -> Folder {
        let name = self.path().and_then(Path::file_stem).unwrap_or("sweep".as_ref());
        self.folder().unwrap_or_else(|| Folder::new(Path::new("results").join(name)))
    }

    pub(crate) fn has_source(&self) -> bool {
        !matches!(self.base, Base::Nothing)
    }

    pub(crate) fn load(&self, work: &Work) -> Result<Loaded, Error> {
        let loaded = self.read(work, |_| true)?;
        if loaded.settings.by_row && loaded.is_table_remade {
            let error =
                Error::input("the folder lacks the order of its table, which `by_row` needs");
            return Err(error.help("give the table again, with `points`"));
        }
        Ok(loaded)
    }

    /// The settings for a task that gives no result by row, where advice on that would mislead.
    pub(crate) fn points_only(&self, work: &Work) -> Result<Settings, Error> {
        fn applies(advice: &Advice) -> bool {
            let is_on_rows = |option: &Setting| option.0 == Key::ByRow.name();
            !matches!(advice, Advice::Set { options, .. } if options.iter().any(is_on_rows))
        }
        Ok(self.read(work, applies)?.settings)
    }

    /// This config's own keys, laid over settings that came from elsewhere than its file.
    pub(crate) fn over(&self, base: Settings, work: &Work) -> Result<Settings, Error> {
        let mut notes = Vec::new();
        let settings = self.overrides.over_plan(base, &mut notes);
        notes.into_iter().for_each(|note| work.tell(Severity::Note, note));
        Ok(settings?)
    }

    /// The notes keep only the advice that `applies`.
    fn read(&self, work: &Work, applies: fn(&Advice) -> bool) -> Result<Loaded, Error> {
        let stored = match self.folder() {
            Some(folder) => Some(work.run(|task| folder.current_plan(task))?),
            None => None,
        };
        let base_plan = match &self.base {
            Base::Plan(plan) => Some(&**plan),
            _ => stored.as_ref().map(|(plan, _)| plan),
        };
        let mut notes = Vec::new();
        let settings = match base_plan {
            Some(plan) => self.overrides.over_plan(plan.settings(), &mut notes),
            None => self.overrides.over_config(self.path(), &mut notes),
        };
        let remade_from = base_plan.filter(|plan| {
            plan.record().from_table && plan.design().is_none() && !self.sets(Key::Points)
        });
        notes.extend(remade_from.and_then(|plan| self.note_on_lost_rows(plan)));
        let is_table_remade = remade_from.is_some();

        // The notes are told even before an error, since what was left out may explain it.
        for mut note in notes {
            note.advice.retain(applies);
            work.tell(Severity::Note, note);
        }
        Ok(Loaded { settings: settings?, stored, is_table_remade })
    }

    /// A row that gave no point is not stored, though it might give one under these keys.
    fn note_on_lost_rows(&self, plan: &Plan) -> Option<Message> {
        let counts = plan.counts();
        let has_lost_rows = counts.overfull + counts.off_population + counts.unplayable > 0;
        let moves_points = |key| matches!(key, Key::Parameter(_) | Key::Population);
        (has_lost_rows && self.overrides.keys().any(moves_points)).then(|| {
            Message::new("the folder lacks any row of its table that gave no point")
                .help("to try those too, give the table with `points`")
        })
    }
}

impl Loaded {
    pub fn plan(&self, work: &Work) -> Result<Plan, Error> {
        let mut plan = Plan::new(&self.settings)?;
        if self.is_table_remade
            && let Some((stored, _)) = &self.stored
        {
            plan = plan.counted_like(stored);
        }
        if self.settings.has_random_first_seed() {
            work.tell(Severity::Note, notes::on_random_first_seed(plan.record().first_seed));
        }
        for note in notes::on_plan(&plan) {
            work.tell(Severity::Routine, note);
        }
        Ok(plan)
    }
}

fn key_named(name: &str) -> Result<Key, Error> {
    Key::named(name).ok_or_else(|| {
        let error = Error::input(format!("unknown key `{}`", abridged(name)));
        match Key::nearest(name) {
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None => error,
        }
    })
}
