//! Where a plan comes from: a config file or a results folder, and keys laid over it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::folder::atomic::parent_of;
use crate::folder::names::MANIFEST;
use crate::folder::shards::Shards;
use crate::folder::{Folder, Results, claim};
use crate::input::{self, Key};
use crate::message::{Advice, Message, Setting, Severity};
use crate::model::{Domain, SetupError, Value};
use crate::plan::{Plan, Settings, abridged};
use crate::report::remarks;
use crate::sweep::Shard;
use crate::work::{Task, Work};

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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Config {
    source: Option<PathBuf>,
    keys: Vec<(Key, String)>,
    /// The name and the bytes of a table that stands in for `points`.
    table: Option<(String, Arc<[u8]>)>,
}

/// A config that has been read.
pub struct Loaded {
    pub settings: Settings,
    /// The plan of the folder that it came from, if it did, and the shard that the folder holds.
    pub stored: Option<(Plan, Option<Shard>)>,
}

impl Config {
    /// No key is set yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The keys of a TOML file, or of the sweep in a results folder or its `manifest.json`.
    /// Nothing is read until they are needed.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self { source: Some(path.into()), ..Self::default() }
    }

    /// Each key's name, and a line on what it does.
    pub fn keys() -> impl Iterator<Item = (&'static str, &'static str)> {
        Key::all().map(|key| (key.name(), key.help()))
    }

    /// The key that a name stands for, in any of its spellings: `hunters` for `z`.
    pub fn key_named(name: &str) -> Option<&'static str> {
        Key::named(name).map(Key::name)
    }

    /// Overrides `points` with the bytes of a table, which messages call by this name.
    pub fn set_table(mut self, name: &str, bytes: &[u8]) -> Self {
        self.keys.retain(|(key, _)| *key != Key::Points);
        Self { table: Some((name.to_owned(), bytes.into())), ..self }
    }

    /// Whether it was opened from a results folder.
    pub fn is_from_folder(&self) -> bool {
        self.folder().is_some()
    }

    /// Overrides a key, with a value as its flag would take it. Only the name is checked here.
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self, Error> {
        let unknown = || {
            let error = Error::input(format!("unknown key `{}`", abridged(key)));
            Key::nearest(key)
                .into_iter()
                .fold(error, |it, near| it.help(format!("did you mean `{near}`?")))
        };
        Ok(self.with(Key::named(key).ok_or_else(unknown)?, value.to_string()))
    }

    pub(crate) fn with(mut self, key: Key, value: String) -> Self {
        self.keys.retain(|(earlier, _)| *earlier != key);
        self.keys.push((key, value));
        self.table.take_if(|_| key == Key::Points);
        self
    }

    /// Reads and checks the keys. The monitor hears of each choice that was made in reading them.
    pub fn plan(&self, work: &Work) -> Result<Plan, Error> {
        self.load(work)?.plan(work)
    }

    /// One game has one value of each key, so there a comma groups thousands.
    pub(crate) fn of_one_game(&self) -> Result<Self, Error> {
        let mut config = self.clone();
        for (key, text) in &mut config.keys {
            let Key::Parameter(parameter) = *key else { continue };
            if matches!(parameter.domain(), Domain::Count(..) | Domain::Cells)
                && !text.contains('%')
            {
                let count = input::whole_number(text).ok().map(Value::Whole);
                let code = count.and_then(|count| parameter.domain().code(count));
                let rule = SetupError::Value(parameter);
                *text = code
                    .ok_or_else(|| Error::input(format!("{rule}, not `{}`", abridged(text))))?
                    .to_string();
            }
        }
        Ok(config)
    }

    /// The results folder that it names, if it names one.
    pub(crate) fn folder(&self) -> Option<Folder> {
        let path = self.source.as_deref()?;
        let folder = if path.ends_with(MANIFEST) { parent_of(path) } else { path };
        folder.is_dir().then(|| Folder::new(folder))
    }

    /// Where its results go unless the user says.
    pub(crate) fn usual_folder(&self) -> Folder {
        let name = self.source.as_deref().and_then(Path::file_stem).unwrap_or("sweep".as_ref());
        self.folder().unwrap_or_else(|| Folder::new(Path::new("results").join(name)))
    }

    pub(crate) fn has_source(&self) -> bool {
        self.source.is_some()
    }

    pub(crate) fn load(&self, work: &Work) -> Result<Loaded, Error> {
        let loaded = self.read(work, |_| true)?;
        if loaded.settings.by_row && self.remakes_table(&loaded) {
            let error =
                Error::input("the folder lacks the order of its table, which `by_row` needs");
            return Err(error.help("give the table again, with `points`"));
        }
        Ok(loaded)
    }

    /// Whether the table is made again from a folder's points, which are sorted and may be fewer.
    fn remakes_table(&self, loaded: &Loaded) -> bool {
        let is_given = self.table.is_some() || self.keys.iter().any(|(key, _)| *key == Key::Points);
        let is_lost = |plan: &Plan| plan.record().from_table && plan.design().is_none();
        !is_given && loaded.stored.as_ref().is_some_and(|(plan, _)| is_lost(plan))
    }

    /// The settings for a task that gives no result by row, where advice on that would mislead.
    pub(crate) fn points_only(&self, work: &Work) -> Result<Settings, Error> {
        let is_on_rows = |option: &Setting| option.0 == Key::ByRow.name();
        let applies = |it: &Advice| !matches!(it, Advice::Set { options, .. } if options.iter().any(is_on_rows));
        Ok(self.read(work, applies)?.settings)
    }

    fn read(&self, work: &Work, applies: impl Fn(&Advice) -> bool) -> Result<Loaded, Error> {
        let stored = self.folder().map(|it| work.run(|task| stored_plan(&it, task))).transpose()?;
        let keys: Vec<_> = self.keys.iter().map(|(key, text)| (*key, text.as_str())).collect();
        let (replaced, mut notes) = (self.table.as_ref().map(|_| Key::Points), Vec::new());
        let settings = match &stored {
            Some((plan, _)) => input::overlay(plan.settings(), &keys, &mut notes),
            None => input::settings_without(replaced, self.source.as_deref(), &keys, &mut notes),
        };
        let settings = settings.and_then(|mut settings| {
            if let Some((name, bytes)) = &self.table {
                let design = input::parse_table(name, bytes, &settings, &mut notes)?;
                settings.points = Some(Arc::new(design).into());
            }
            Ok(settings)
        });
        // Even before an error, since what was left out of a file may explain it.
        for mut note in notes {
            note.advice.retain(&applies);
            work.tell(Severity::Note, note);
        }
        let loaded = Loaded { settings: settings?, stored };
        let moves_points = |key| matches!(key, Key::Parameter(_) | Key::Population);
        if let Some((plan, _)) = &loaded.stored
            && plan.counts().overfull + plan.counts().off_population > 0
            && self.keys.iter().any(|(key, _)| moves_points(*key))
            && self.remakes_table(&loaded)
        {
            let note = Message::new("the folder lacks any row of its table that gave no point");
            work.tell(Severity::Note, note.help("to try those too, give the table with `points`"));
        }
        Ok(loaded)
    }
}

impl Loaded {
    pub fn plan(&self, work: &Work) -> Result<Plan, Error> {
        let plan = Plan::new(&self.settings)?;
        let plan = self.stored.iter().fold(plan, |plan, (stored, _)| plan.counted_like(stored));
        remarks::on_plan(&plan).into_iter().for_each(|note| work.tell(Severity::Routine, note));
        Ok(plan)
    }
}

/// The plan that a folder is working on, or else the one that it has finished.
fn stored_plan(folder: &Folder, task: &Task) -> Result<(Plan, Option<Shard>), Error> {
    if folder.is_moving() {
        claim::tidy(&folder.lock(task)?, task)?;
    }
    if let Some(results) = Results::read(folder, !folder.has_unfinished_work(), None, task)? {
        return Ok((results.plan, results.manifest.shard));
    }
    let plan = Shards::gather(folder, task)?.and_then(|shards| shards.plan);
    plan.map(|plan| (plan, None)).ok_or_else(|| {
        let path = folder.path().display();
        Error::input(format!("{path} is a folder, not a config, and holds no sweep to go on with"))
    })
}
