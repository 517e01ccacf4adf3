//! The shards under a folder, and their merge into its results.

use std::io::BufReader;
use std::path::PathBuf;

use super::guard::Company;
use super::names::{SHARD_RUNS, SHARD_TALLIES};
use super::stored::{Sorted, Stored};
use super::writer::Writer;
use super::{Ending, Error, Folder, Manifest, Order, Results, Status};
use crate::engine::check;
use crate::model::Setup;
use crate::plan::{Plan, ValueSet};
use crate::sweep::{Batch, Encoder, Position, Progress, SeriesTally, Shard, Totals};
use crate::table::columns::Columns;
use crate::table::decode::{self, Reopening};

pub fn folder_of(parent: &Folder, shard: Shard) -> Folder {
    Folder::new(parent.file(&name_of(shard)))
}

fn name_of(Shard { number, of }: Shard) -> String {
    format!("shard-{number:0width$}-of-{of}", width = of.to_string().len())
}

/// The shards that have a folder under this one.
pub fn find(folder: &Folder) -> Result<Vec<Shard>, Error> {
    let parse = |name: &str| {
        let (number, of) = name.strip_prefix("shard-")?.split_once("-of-")?;
        Shard::new(number.parse().ok()?, of.parse().ok()?).filter(|&shard| name_of(shard) == name)
    };
    Ok(folder.entries()?.iter().filter_map(|name| parse(name.to_str()?)).collect())
}

/// All the shards of one plan, each complete.
pub struct Shards {
    parent: Folder,
    pub plan: Plan,
    parts: Vec<(Folder, Manifest)>,
}

/// Shards that belong together.
struct Family {
    first: Results,
    of: u64,
    members: Vec<(Shard, Manifest)>,
}

impl Shards {
    /// Finds the shards, if there are any, or names those that are missing, unfinished or foreign.
    pub fn gather(parent: &Folder) -> Result<Option<Self>, Error> {
        let found = find(parent)?;
        let (mut families, mut unfinished, mut problems) =
            (Vec::<Family>::new(), Vec::new(), Vec::new());
        for &shard in &found {
            let folder = folder_of(parent, shard);
            match Results::finished(&folder)?.filter(|_| !folder.has_unfinished_work()) {
                None => unfinished.push(shard),
                Some(results) if results.manifest.shard != Some(shard) => {
                    problems.push(format!(
                        "foreign: {} holds something else than its name says",
                        name_of(shard)
                    ));
                }
                Some(results) => join(&mut families, shard, results),
            }
        }
        // The largest family is taken for the one that is meant.
        families.sort_by_key(|family| std::cmp::Reverse(family.members.len()));
        let Some(of) =
            families.first().map(|family| family.of).or(found.first().map(|shard| shard.of))
        else {
            return Ok(None);
        };

        let present: Vec<u64> =
            found.iter().filter(|shard| shard.of == of).map(|shard| shard.number).collect();
        let missing = (1..=of).filter(|number| present.binary_search(number).is_err());
        problems.extend(ValueSet::of(missing).map(|numbers| format!("missing: {numbers} of {of}")));
        for same_count in unfinished.chunk_by(|a, b| a.of == b.of) {
            let numbers = ValueSet::of(same_count.iter().map(|shard| shard.number));
            problems.extend(
                numbers.map(|numbers| format!("unfinished: {numbers} of {}", same_count[0].of)),
            );
        }
        problems.extend(families.iter().skip(1).map(|family| family.describe_beside(&families[0])));
        match families.into_iter().next().filter(|_| problems.is_empty()) {
            Some(Family { first, members, .. }) => {
                let parts = members
                    .into_iter()
                    .map(|(shard, manifest)| (folder_of(parent, shard), manifest));
                Ok(Some(Self { parent: parent.clone(), plan: first.plan, parts: parts.collect() }))
            }
            None => Err(Error::Incomplete(format!(
                "the shards in {} cannot be merged yet\n  {}\n\
                 help: run missing or unfinished shards again, and move foreign ones away",
                parent.path().display(),
                problems.join("\n  ")
            ))),
        }
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    /// Streams the shards into their parent folder. The order must be for their plan.
    pub fn merge(&self, order: Order) -> Result<Ending, Error> {
        self.parent.check_is_no_file()?;
        order.fill(&self.parent, Company::Shards, |writer, progress, _| {
            for (folder, manifest) in &self.parts {
                manifest.check_files(folder, order.stop)?;
            }
            if self.plan.record().summary_only {
                return self.merge_tallies(order, writer, progress);
            }
            let files = self
                .files(SHARD_RUNS)
                .map(|path| decode::runs(&path, Columns::of(self.plan.record())));
            let mut stored = Stored::new(files.collect::<Result<_, _>>()?, order.stop)?;
            order.sweep(writer, progress, &mut |job, scores| match stored.recall(job, scores)? {
                true => Ok(true),
                false => Err(self.lacks(format!("seed {} of {}", job.seed, job.setup))),
            })
        })
    }

    fn merge_tallies(
        &self,
        order: Order,
        writer: &mut Writer,
        progress: &mut Progress,
    ) -> Result<u64, Error> {
        let mut stored =
            Stored::new(self.files(SHARD_TALLIES).map(read_tallies).collect(), order.stop)?;
        for series in self.plan.series().skip(progress.position.series as usize) {
            check(order.stop)?;
            let mut tally = SeriesTally::default();
            while let Some((_, part)) = stored.take(series.setup)? {
                tally.merge(&part);
            }
            let games: u64 = tally.outcomes().take(1).flatten().sum();
            if games == 0 || self.plan.margin().is_none() && games != self.plan.seeds().len() {
                return Err(self.lacks(format!("runs of {}", series.setup)));
            }
            let mut batch = Batch { runs: Vec::new(), summaries: Default::default() };
            writer.encoder.series(&mut batch.summaries[0], series, &tally);
            progress.totals.append(&Totals::of(series, &tally, self.plan.margin()));
            progress.position = Position { series: progress.position.series + 1, games: 0 };
            // An interrupted `run` of the same plan may have left off in the middle of this series.
            progress.open = SeriesTally::default();
            (order.on_status)(Status::Advanced(progress));
            writer.deliver(&batch, progress)?;
        }
        Ok(progress.totals.games)
    }

    fn files(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        self.parts.iter().map(move |(folder, _)| folder.file(name))
    }

    fn lacks(&self, what: String) -> Error {
        Error::damaged(self.parent.path(), format!("its shards lack {what}"))
    }
}

fn join(families: &mut Vec<Family>, shard: Shard, results: Results) {
    let is_kin = |family: &&mut Family| {
        family.of == shard.of && results.plan.differences(&family.first.plan).is_empty()
    };
    let member = (shard, results.manifest.clone());
    match families.iter_mut().find(is_kin) {
        Some(family) => family.members.push(member),
        None => families.push(Family { first: results, of: shard.of, members: vec![member] }),
    }
}

impl Family {
    fn describe_beside(&self, main: &Family) -> String {
        let names: Vec<_> = self.members.iter().map(|&(shard, _)| name_of(shard)).collect();
        let mut differences = self.first.plan.differences(&main.first.plan);
        if self.of != main.of {
            differences.push(format!("shards: {} there, {} here", main.of, self.of));
        }
        let (names, other) = (names.join(", "), name_of(main.members[0].0));
        format!("foreign: {names} (here), unlike {other} (there): {}", differences.join("; "))
    }
}

impl Sorted for (Setup, SeriesTally) {
    type Key = Setup;

    fn key(&self) -> Setup {
        self.0
    }
}

fn read_tallies(path: PathBuf) -> impl Iterator<Item = Result<(Setup, SeriesTally), Error>> {
    let file = BufReader::with_capacity(Reopening::BUFFER, Reopening::new(&path));
    let lines = serde_json::Deserializer::from_reader(file).into_iter();
    lines.map(move |line| line.map_err(|error| Error::damaged(&path, error)))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;
    use crate::engine::Engine;
    use crate::folder::Mode;
    use crate::folder::names::SUMMARY;
    use crate::input::{self, Key};
    use crate::model::Parameter;

    #[test]
    fn a_run_and_a_merge_of_tallies_may_take_turns_at_the_same_work() {
        let values = ["statement", "20", "1-3", "5", "5", "0-300"];
        let mut flags = Vec::from_iter(
            Parameter::all().filter(|it| !it.is_assumption()).map(Key::Parameter).zip(values),
        );
        flags.extend([(Key::Runs, "1000"), (Key::SummaryOnly, "true")]);
        let plan = Plan::new(&input::settings(None, &flags, &mut Vec::new()).unwrap()).unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let [out, expected] =
            ["out", "expected"].map(|name| Folder::new(scratch.path().join(name)));
        let stop = AtomicBool::new(false);
        let whole = Order {
            plan: &plan,
            shard: None,
            mode: Mode::Overwrite,
            engine: Engine::Auto,
            stop: &stop,
            on_status: &|_| {},
        };
        whole.play(&expected).unwrap();
        Order { shard: Some(Shard::WHOLE), ..whole }.play(&out).unwrap();

        let on_status = &|status: Status| {
            stop.fetch_or(matches!(status, Status::Advanced(_)), Ordering::Relaxed);
        };
        let one_step = Order { on_status, ..whole };
        assert!(matches!(one_step.play(&out), Err(Error::Stopped)));
        let (position, _) = Results::unfinished(&out).unwrap().unwrap().manifest.resume.unwrap();
        assert!(position.games > 0, "the run is to stop inside a series");
        stop.store(false, Ordering::Relaxed);
        let shards = Shards::gather(&out).unwrap().unwrap();
        assert!(matches!(shards.merge(one_step), Err(Error::Stopped)));
        stop.store(false, Ordering::Relaxed);
        whole.play(&out).unwrap();

        let summary = |folder: &Folder| std::fs::read(folder.file(SUMMARY)).unwrap();
        assert!(summary(&out) == summary(&expected));
    }
}
