//! How a task is carried out: on threads of its own, while the calling thread watches over it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::engine::{Engine, check};
use crate::error::{Error, ErrorKind};
use crate::message::{Message, Severity};

/// How often the monitor is told of progress, and asked whether to cancel.
const TICK: Duration = Duration::from_millis(40);
/// More threads than this for each core would spend their time waiting for each other.
const THREADS_PER_CORE: usize = 4;
/// The variables that say how many cores a process is to use, in order of precedence. OpenMP's
/// comes last, since some clusters set it to 1 for every job.
const ALLOTMENT_VARIABLES: [&str; 3] =
    ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "OMP_NUM_THREADS"];

/// How far a step of a task has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is counted, such as `games` or `bytes checked`. Where nothing is, what is being done.
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, if that is known.
    pub total: Option<u64>,
    /// Whether the total is only an estimate, as it is under a margin.
    pub is_estimate: bool,
}

/// Hears of a task while it runs, and can cancel it. It is only called on the calling thread.
pub trait Monitor {
    /// Asked once the config and its table have been read, and then many times a second. A cancelled
    /// task ends within a second, even in the middle of a game, with [`ErrorKind::Cancelled`].
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Told many times a second while work goes on, and `None` when it pauses or ends.
    fn progress(&self, _: Option<Progress>) {}

    /// Told of each note and warning.
    fn message(&self, _: Severity, _: &Message) {}

    /// Asked before a large [`Table`](crate::Table) is made: how many bytes of memory are free.
    fn free_memory(&self) -> Option<u64> {
        None
    }
}

/// Hears nothing, and never cancels.
impl Monitor for () {}

/// How to carry out a task. No result depends on it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Work<'a> {
    /// The threads to use. Unless set, the first of `RAYON_NUM_THREADS`, the Slurm job's cores
    /// and `OMP_NUM_THREADS` says, or else every core is used. At most four a core are started.
    pub threads: Option<usize>,
    /// The code that plays the games.
    pub engine: Engine,
    /// Who hears of it.
    pub monitor: &'a dyn Monitor,
}

impl Default for Work<'_> {
    fn default() -> Self {
        Self::new(&())
    }
}

impl<'a> Work<'a> {
    /// Work on every core, with the fastest engine.
    pub fn new(monitor: &'a dyn Monitor) -> Self {
        Self { threads: None, engine: Engine::Auto, monitor }
    }

    /// How many threads a task will use.
    pub fn thread_count(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let asked = self.threads.or_else(|| count_in_variable("RAYON_NUM_THREADS"));
        let allotted = ALLOTMENT_VARIABLES.into_iter().find_map(count_in_variable);
        let usual = allotted.map_or(cores, |allotted| allotted.min(cores));
        asked.unwrap_or(usual).clamp(1, THREADS_PER_CORE * cores)
    }

    pub(crate) fn tell(&self, severity: Severity, message: impl Into<Message>) {
        self.monitor.message(severity, &message.into());
    }

    /// Does a job on a new rayon pool. A pool that outlived the call would not survive a fork.
    pub(crate) fn run<T: Send>(
        &self,
        job: impl FnOnce(&Task) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let (mut job, mut result) = (Some(job), None);
        // Behind `dyn`, the code that starts and watches the threads is compiled only once.
        self.supervise(&mut |task| result = job.take().map(|job| job(task)))?;
        result.expect("the job has run")
    }

    fn supervise(&self, job: &mut (dyn FnMut(&Task) + Send)) -> Result<(), Error> {
        let threads = self.thread_count();
        if let Some(asked) = self.threads.filter(|&asked| asked > threads) {
            let note =
                format!("using {threads} threads, since {asked} would only hold each other up");
            self.tell(Severity::Routine, note);
        }
        let pool = start_pool(threads)?;
        let stop = &AtomicBool::new(self.monitor.is_cancelled());
        let progress = &Mutex::new(None);
        let (messages, inbox) = mpsc::channel();
        let task = Task { engine: self.engine, stop, progress, messages };
        pool.in_place_scope(|scope| {
            // The inbox closes when the job ends and drops the task, even by a panic.
            scope.spawn(move |_| job(&task));
            loop {
                match inbox.recv_timeout(TICK) {
                    Ok((severity, message)) => {
                        self.monitor.progress(None);
                        self.monitor.message(severity, &message);
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        self.monitor.progress(progress.lock().ok().and_then(|now| *now));
                    }
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                stop.fetch_or(self.monitor.is_cancelled(), Ordering::Relaxed);
            }
        });
        self.monitor.progress(None);
        Ok(())
    }
}

/// The number above 0 in an environment variable. OpenMP's may be a list, whose first counts.
fn count_in_variable(name: &str) -> Option<usize> {
    let value = std::env::var(name).ok()?;
    value.split(',').next()?.trim().parse().ok().filter(|&count| count > 0)
}

pub fn start_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
        let kind = ErrorKind::Io(std::io::ErrorKind::Other);
        Error::new(kind, format!("cannot start {threads} threads: {error}"))
    })
}

/// The working threads' side of a [`Work`].
pub struct Task<'a> {
    pub engine: Engine,
    pub stop: &'a AtomicBool,
    progress: &'a Mutex<Option<Progress>>,
    messages: Sender<(Severity, Message)>,
}

impl Task<'_> {
    /// Fails if the task has been cancelled.
    pub fn check(&self) -> Result<(), Error> {
        Ok(check(self.stop)?)
    }

    pub fn tell(&self, severity: Severity, message: impl Into<Message>) {
        // The inbox is open for as long as the task exists.
        let _ = self.messages.send((severity, message.into()));
    }

    pub fn advance(&self, unit: &'static str, done: u64, total: u64) {
        self.show(Progress { unit, done, total: Some(total), is_estimate: false });
    }

    /// Begins a step whose length is not known.
    pub fn begin(&self, step: &'static str) {
        self.show(Progress { unit: step, done: 0, total: None, is_estimate: false });
    }

    pub fn show(&self, progress: Progress) {
        if let Ok(mut shown) = self.progress.lock() {
            *shown = Some(progress);
        }
    }

    /// Does a job with a stop flag of its own, which is raised once the time is up or the task is
    /// cancelled.
    pub fn for_at_most<T>(&self, limit: Duration, job: impl FnOnce(&AtomicBool) -> T) -> T {
        let (stop, started) = (&AtomicBool::new(false), Instant::now());
        // Nothing is ever sent: the channel closes when the job ends, even by a panic.
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(move |scope| {
            let _running = running;
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if started.elapsed() >= limit || self.check().is_err() {
                        stop.store(true, Ordering::Relaxed);
                    }
                }
            });
            job(stop)
        })
    }

    /// Passes on rows, counting them, and ends them with an error if the task is cancelled.
    pub fn counting<T>(
        &self,
        total: u64,
        rows: impl Iterator<Item = Result<T, Error>>,
    ) -> impl Iterator<Item = Result<T, Error>> {
        (0..).zip(rows).map(move |(done, row)| {
            if done % 1024 == 0 {
                self.advance("rows", done, total);
            }
            self.check().and(row)
        })
    }
}
