//! Carries out a task without the GIL, while Python hears of it and can interrupt it.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use zombie_sweep::{Engine, Error, Message, Monitor, Progress, Severity, Work, internal};

use crate::errors::{Keywords, choose, exception, refusal};

/// A call that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Does a task for a `Watch` of `_watch.py`.
pub fn watched<T: Send>(
    watch: &Bound<PyAny>,
    task: impl FnOnce(&Work) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let engines = Engine::ALL.iter().map(|&it| (it.name(), it));
    let engine = choose("engine", &watch.getattr("engine")?.str()?.to_cow()?, engines)?;
    let count = |text: String| {
        let count = text.parse().ok().filter(|&count: &usize| count > 0);
        count.ok_or_else(|| refusal("threads", &text, "write one whole number, from 1 up"))
    };
    let threads = watch.getattr("threads")?.extract::<Option<String>>()?.map(count).transpose()?;

    let (py, watch) = (watch.py(), watch.as_unbound());
    let (result, raised) = py.detach(|| {
        let (step, raised) = Default::default();
        let relay = Relay { watch, started: Instant::now(), step, raised };
        let mut work = Work::new(&relay);
        (work.threads, work.engine) = (threads, engine);
        (task(&work), relay.raised.take())
    });
    match (result, raised) {
        // The library's message says how to go on.
        (Err(error), Some(raised)) if raised.is_instance_of::<PyKeyboardInterrupt>(py) => {
            Err(PyKeyboardInterrupt::new_err(error.message().spelled(&Keywords)))
        }
        (_, Some(raised)) => Err(raised),
        (result, None) => result.map_err(exception),
    }
}

struct Relay<'a> {
    watch: &'a Py<PyAny>,
    started: Instant,
    /// When the step in the bar was first shown, and how it stood then.
    step: Cell<Option<(Instant, Progress)>>,
    /// The first exception from a signal's handler or from the `Watch`. It cancels the task.
    raised: RefCell<Option<PyErr>>,
}

impl Relay<'_> {
    fn call(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<()>) {
        if let Some(Err(error)) = Python::try_attach(|py| call(self.watch.bind(py))) {
            self.raised.borrow_mut().get_or_insert(error);
        }
    }
}

impl Monitor for Relay<'_> {
    fn is_cancelled(&self) -> bool {
        self.call(|watch| watch.py().check_signals());
        self.raised.borrow().is_some()
    }

    fn progress(&self, progress: Option<Progress>) {
        let Some(now) = progress.filter(|_| self.started.elapsed() > PATIENCE) else {
            if self.step.take().is_some() {
                self.call(|watch| watch.call_method0("hide_bar").map(drop));
            }
            return;
        };
        let step = self.step.get().filter(|(_, it)| it.unit == now.unit && it.done <= now.done);
        let (since, first) = step.unwrap_or((Instant::now(), now));
        self.step.set(Some((since, first)));
        let seen = now.done - first.done;
        // Until there is a pace to go by, the caption gives the time so far.
        let seconds = if seen == 0 { self.started } else { since }.elapsed().as_secs_f64();
        let share =
            now.total.map_or(0.0, |total| now.done as f64 / total.max(now.done).max(1) as f64);
        let caption = internal::caption(now, seen, seconds);
        self.call(|watch| watch.call_method1("show_bar", (share, caption)).map(drop));
    }

    fn message(&self, severity: Severity, message: &Message) {
        let method = if severity == Severity::Routine { "note" } else { "warn" };
        self.call(|watch| watch.call_method1(method, (message.spelled(&Keywords),)).map(drop));
    }

    /// A quarter of what is free is left for working with the results.
    fn free_memory(&self) -> Option<u64> {
        let (mut system, id) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory();
        let nothing = ProcessRefreshKind::nothing();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
        // A container or a cluster's job has a limit of its own.
        let limits = system.process(id).and_then(|process| process.cgroup_limits());
        let allowed = limits.map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
        Some(system.available_memory().min(allowed) / 4 * 3)
    }
}
