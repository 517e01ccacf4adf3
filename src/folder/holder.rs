//! Who is working in a folder, for file systems whose locks cannot tell.
//!
//! On many clusters a lock holds only within one node, and on some there is none. So the process
//! that has a folder writes its host and its id into the lock file, and touches that file twice a
//! second. A process on another node sees from this heartbeat that the folder is in use.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::atomic::seconds_unchanged;
use crate::error::Error;
use crate::work::Task;

const BEAT: Duration = Duration::from_millis(500);
/// A holder whose heartbeat has been silent for this long is taken to have ended.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
/// Two nodes' clocks are taken to agree within this many seconds. A lock file that is older needs
/// no watching.
const CLOCK_SKEW_SECONDS: u64 = 900;
/// A lock file that is longer than this is not one of ours.
const LONGEST_RECORD: u64 = 16 << 10;

/// The process that has locked a folder.
#[derive(Serialize, Deserialize)]
pub struct Holder {
    host: String,
    process: u32,
    /// When it took the lock, in seconds since 1970. A process that started later is another one.
    since: u64,
    /// A copy of a folder has a copy of its lock file, and this tells the two apart.
    lock_file: PathBuf,
}

impl Holder {
    pub fn this_process(lock_file: &Path) -> Self {
        let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let lock_file = full_path(lock_file);
        Self { host: this_host(), process: std::process::id(), since, lock_file }
    }

    /// The holder that an open lock file names, if it names one.
    pub fn read(mut file: &File) -> Option<Self> {
        let mut record = Vec::new();
        file.rewind().ok()?;
        file.take(LONGEST_RECORD).read_to_end(&mut record).ok()?;
        serde_json::from_slice(&record).ok()
    }

    /// Writes it into an empty lock file, where other nodes can see it at once.
    pub fn write(&self, mut file: &File) -> std::io::Result<()> {
        file.write_all(&serde_json::to_vec(self)?)?;
        super::atomic::sync(file)
    }

    /// Whether it is still at work. For one on another node, that can take a few seconds to see.
    pub fn is_working(&self, lock_file: &Path, task: &Task) -> Result<bool, Error> {
        if self.host == this_host() {
            if self.has_ended() {
                return Ok(false);
            }
            if self.lock_file == full_path(lock_file) && self.process != std::process::id() {
                return Ok(true);
            }
        }
        has_heartbeat(lock_file, task)
    }

    /// Whether this host's list of processes shows that it has ended.
    fn has_ended(&self) -> bool {
        let Ok(mut system) = System::new() else { return false };
        let id = Pid::from_u32(self.process);
        let (only_it, no_details) = (ProcessesToUpdate::Some(&[id]), ProcessRefreshKind::nothing());
        system.refresh_processes_specifics(only_it, true, no_details);
        system.process(id).is_none_or(|process| {
            // The system works a start time out from the time of its boot, which is not exact.
            process.status() == ProcessStatus::Zombie || process.start_time() > self.since + 2
        })
    }
}

impl std::fmt::Display for Holder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "process {} on {}", self.process, self.host)
    }
}

fn this_host() -> String {
    System::host_name().unwrap_or_default()
}

/// JSON cannot hold every path, so what is not Unicode is replaced.
fn full_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_default().to_string_lossy().into_owned().into()
}

/// Watches whether the file's time changes, which needs no agreement between two nodes' clocks.
fn has_heartbeat(lock_file: &Path, task: &Task) -> Result<bool, Error> {
    if seconds_unchanged(lock_file).is_none_or(|age| age > CLOCK_SKEW_SECONDS) {
        return Ok(false);
    }
    // Opening the file makes NFS ask its server, and not its cache.
    let last_beat = || File::open(lock_file).and_then(|file| file.metadata()?.modified()).ok();
    let (first_seen, started) = (last_beat(), Instant::now());
    task.begin("seeing whether another process is at work");
    while started.elapsed() < LONGEST_SILENCE {
        task.check()?;
        thread::sleep(BEAT / 10);
        match last_beat() {
            None => return Ok(false),
            beat if beat != first_seen => return Ok(true),
            Some(_) => {}
        }
    }
    Ok(false)
}

/// Touches a lock file again and again, until it is dropped.
pub struct Heartbeat {
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Heartbeat {
    pub fn start(lock_file: &File) -> std::io::Result<Self> {
        let file = lock_file.try_clone()?;
        let (stop, stopped) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            while stopped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                // One missed beat does no harm, and the work itself reports a failing disk.
                let _ = file.set_modified(SystemTime::now());
            }
        })?;
        Ok(Self { stop, thread: Some(thread) })
    }
}

impl Drop for Heartbeat {
    /// Waits for the thread, since its handle on the file would keep the lock held.
    fn drop(&mut self) {
        let _ = self.stop.send(());
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
