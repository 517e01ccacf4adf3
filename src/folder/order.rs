//! Fills a results folder, from whatever state it is in.

use std::sync::atomic::AtomicBool;

use super::guard::{self, Company, Mode, Verdict, suggest_overwrite};
use super::stored::Stored;
use super::writer::Writer;
use super::{Error, Folder, Results, shards};
use crate::engine::Engine;
use crate::model::Run;
use crate::plan::Plan;
use crate::sweep::{Progress, Recall, Shard, Sweep};
use crate::table::decode::Rows;

/// A plan, and how to play it into a folder.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub plan: &'a Plan,
    pub shard: Option<Shard>,
    pub mode: Mode,
    pub engine: Engine,
    pub stop: &'a AtomicBool,
    pub on_status: &'a (dyn Fn(Status) + Sync),
}

pub enum Status<'a> {
    /// Work starts from here, which is not the beginning if it is being resumed.
    Starting(&'a Progress),
    Advanced(&'a Progress),
}

pub enum Ending {
    /// There was nothing to do, and nothing was changed.
    AlreadyComplete(Results),
    /// `recalled` of the games were stored, and so not played.
    Finished { results: Results, recalled: u64 },
}

impl Order<'_> {
    /// Plays the plan into the folder, or a shard into its own folder under that, on the current
    /// rayon pool.
    pub fn play(self, folder: &Folder) -> Result<Ending, Error> {
        folder.check_is_no_file()?;
        let own = match self.shard {
            None => folder.clone(),
            Some(shard) => match self.merged_already(folder)? {
                Some(results) => return Ok(Ending::AlreadyComplete(results)),
                None => shards::folder_of(folder, shard),
            },
        };
        self.fill(&own, Company::None, |writer, progress, extend| {
            let files = extend.map(Results::runs).transpose()?.flatten();
            let mut stored: Stored<Run, Rows<Run>> =
                Stored::new(files.into_iter().collect(), self.stop)?;
            self.sweep(writer, progress, &mut |job, scores| stored.recall(job, scores))
        })
    }

    /// A shard is not played beside complete results, unless it is to replace them.
    fn merged_already(self, folder: &Folder) -> Result<Option<Results>, Error> {
        if self.mode == Mode::Overwrite {
            return Ok(None);
        }
        match Results::finished(folder).map_err(suggest_overwrite)? {
            Some(merged) if !self.plan.differences(&merged.plan).is_empty() => {
                let help = "choose another folder with -o, or give --overwrite to each shard and to `merge`";
                Err(guard::different(self.plan, &merged, "the results", help))
            }
            merged => Ok(merged),
        }
    }

    /// Has `work` bring the folder's unfinished work to its end, if there is work to do. It is
    /// given any results that are being extended, and returns how many games it recalled.
    pub(super) fn fill(
        self,
        folder: &Folder,
        company: Company,
        work: impl FnOnce(&mut Writer, &mut Progress, Option<&Results>) -> Result<u64, Error>,
    ) -> Result<Ending, Error> {
        let decide = |mode| guard::decide(folder, self.plan, self.shard, mode, company);
        // Looking first means that a refusal writes nothing, and a complete folder may be read-only.
        if self.mode != Mode::Overwrite
            && !folder.has_work_folder()
            && let Verdict::Complete(results) = decide(self.mode)?
        {
            return self.already_complete(*results);
        }
        let locked = folder.lock()?;
        let moved = match self.mode {
            Mode::Overwrite => guard::unless_newer(locked.finish_move().map(Some))? == Some(true),
            _ => locked.finish_move().map_err(suggest_overwrite)?,
        };
        if moved && let Ok(Verdict::Complete(results)) = decide(Mode::Keep) {
            return Ok(Ending::Finished { results: *results, recalled: 0 });
        }
        let (resume, extend) = match decide(self.mode)? {
            Verdict::Complete(results) => return self.already_complete(*results),
            Verdict::Play { resume, extend } => (resume.map(|resume| *resume), extend),
        };
        if let Some(stored) = &extend {
            stored.check_files(self.stop).map_err(suggest_overwrite)?;
        }

        let open = |resume| Writer::open(&locked, self.plan, self.shard, resume, self.stop);
        let (mut writer, mut progress) = match open(resume) {
            Err(Error::Damaged { .. }) if self.mode == Mode::Overwrite => open(None)?,
            opened => opened.map_err(suggest_overwrite)?,
        };
        let first = self.plan.series().next().map(|series| self.engine.path_name(&series.setup));
        writer.set_engine(first.unwrap_or_default(), rayon::current_num_threads());
        (self.on_status)(Status::Starting(&progress));
        match work(&mut writer, &mut progress, extend.as_deref()) {
            Ok(recalled) => Ok(Ending::Finished {
                results: writer.commit(self.plan, &progress, self.stop)?,
                recalled,
            }),
            Err(Error::Stopped) => writer.suspend(&progress).and(Err(Error::Stopped)),
            Err(error) => Err(error),
        }
    }

    fn already_complete(self, results: Results) -> Result<Ending, Error> {
        results.check_files(self.stop).map_err(suggest_overwrite)?;
        Ok(Ending::AlreadyComplete(results))
    }

    /// Runs the sweep into the writer, and returns how many games were recalled.
    pub(super) fn sweep(
        self,
        writer: &mut Writer,
        progress: &mut Progress,
        recall: &mut Recall<Error>,
    ) -> Result<u64, Error> {
        let sweep = Sweep::new(self.plan, self.engine, self.stop);
        let (encoder, mut recalled) = (writer.encoder, 0);
        sweep.with_shard(self.shard.unwrap_or(Shard::WHOLE)).run(
            progress,
            &encoder,
            &mut |job, scores| recall(job, scores).inspect(|&found| recalled += u64::from(found)),
            |batch, progress| {
                (self.on_status)(Status::Advanced(progress));
                writer.deliver(&batch, progress)
            },
        )?;
        Ok(recalled)
    }
}
