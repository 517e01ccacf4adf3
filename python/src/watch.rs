//! Carries out a task without the GIL, while Python hears of it and can interrupt it.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use sysinfo::System;
use zombie_sweep::{Engine, Error, Message, Monitor, Progress, Severity, Work, internal};

use crate::errors::{Keywords, engine_named, exception, thread_count};

/// A call that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Does a task for a `Watch` of `_watch.py`.
pub fn watched<T: Send>(
    watch: &Bound<PyAny>,
    task: impl FnOnce(&Work) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let setting = |name| watch.getattr(name)?.extract::<Option<String>>();
    let engine = setting("engine")?.as_deref().map(engine_named).transpose()?;
    let threads = setting("threads")?.as_deref().map(thread_count).transpose()?;

    let (py, watch) = (watch.py(), watch.as_unbound());
    let (result, raised) = py.detach(|| {
        let relay = Relay {
            watch,
            started: Instant::now(),
            step: Cell::new(None),
            raised: RefCell::new(None),
        };
        let mut work = Work::new(&relay);
        work.threads = threads;
        work.engine = engine.unwrap_or(Engine::Auto);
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
        let is_same_step = |first: &Progress| first.unit == now.unit && first.done <= now.done;
        let step = self.step.get().filter(|(_, first)| is_same_step(first));
        let (since, first) = step.unwrap_or((Instant::now(), now));
        self.step.set(Some((since, first)));

        let seen = now.done - first.done;
        // Until there is a pace to go by, the caption gives the time so far.
        let timed_from = if seen == 0 { self.started } else { since };
        let seconds = timed_from.elapsed().as_secs_f64();
        let share = match now.total {
            Some(total) if total > 0 => (now.done as f64 / total as f64).min(1.0),
            _ => 0.0,
        };
        let caption = internal::caption(now, seen, seconds);
        self.call(|watch| watch.call_method1("show_bar", (share, caption)).map(drop));
    }

    fn message(&self, severity: Severity, message: &Message) {
        let method = if severity == Severity::Routine { "note" } else { "warn" };
        self.call(|watch| watch.call_method1(method, (message.spelled(&Keywords),)).map(drop));
    }

    /// A quarter of what is free is left for working with the results.
    fn free_memory(&self) -> Option<u64> {
        let mut system = System::new().ok()?;
        system.refresh_memory();
        let mut allowed: Option<u64> = None;
        self.call(|watch| {
            allowed = watch.call_method0("allowed_bytes")?.extract()?;
            Ok(())
        });
        Some(system.available_memory().min(allowed.unwrap_or(u64::MAX)) / 4 * 3)
    }
}

pub fn warn_of(warnings: &[Message], work: &Work) {
    for warning in warnings {
        work.monitor.message(Severity::Warning, warning);
    }
}
