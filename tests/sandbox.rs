//! Runs the binary in a scratch folder, as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    /// Checks the exit code, and that standard error has each phrase.
    #[track_caller]
    pub fn expect(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in:\n{}", self.stderr);
        }
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// The binary with these arguments, which are split at white space.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zombie-sweep"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> Ran {
        self.run(arguments).expect(0, &[])
    }

    /// Expects exit code 2 with each phrase in the message, and nothing written.
    #[track_caller]
    pub fn refuse(&self, arguments: &str, phrases: &[&str]) -> Ran {
        let before = self.contents("");
        let ran = self.run(arguments).expect(2, phrases);
        assert!(self.contents("") == before, "`{arguments}` wrote something");
        ran
    }

    /// Takes the advice that has this phrase, and expects success. If the advice is only flags,
    /// they are added to `command`.
    #[track_caller]
    pub fn follow(&self, told: &Ran, phrase: &str, command: &str) -> Ran {
        let line =
            told.stderr.lines().find(|line| line.starts_with("help:") && line.contains(phrase));
        let advice = line.and_then(|line| line.rsplit('`').nth(1)).expect(&told.stderr);
        let whole = advice.strip_prefix("zombie-sweep ");
        self.succeed(&whole.map_or(format!("{command} {advice}"), str::to_owned))
    }

    /// Runs a command line in bash, as a user who pastes it would.
    #[cfg(unix)]
    pub fn paste(&self, line: &str) -> Ran {
        let script = format!("zombie-sweep() {{ \"$0\" \"$@\"; }}\n{line}");
        let mut bash = Command::new("bash");
        bash.args(["-c", &script, env!("CARGO_BIN_EXE_zombie-sweep")]).current_dir(self.0.path());
        bash.output().unwrap().into()
    }

    /// Another sandbox that holds the same files.
    pub fn duplicate(&self) -> Self {
        let other = Self::new();
        for (path, bytes) in self.contents("") {
            match bytes {
                Some(bytes) => fs::write(other.path(path), bytes).unwrap(),
                None => fs::create_dir_all(other.path(path)).unwrap(),
            }
        }
        other
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies a file or a folder of `tests/data` into the sandbox.
    pub fn copy_in(&self, stored: &str, name: &str) {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(stored);
        if from.is_file() {
            return self.write(name, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap() {
            let entry = entry.unwrap().file_name().into_string().unwrap();
            self.copy_in(&format!("{stored}/{entry}"), &format!("{name}/{entry}"));
        }
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Everything under a folder, by relative path. A folder has no bytes.
    pub fn contents(&self, folder: &str) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let root = self.path(folder);
        let (mut found, mut pending) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(folder) = pending.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                found.insert(path.strip_prefix(&root).unwrap().to_owned(), fs::read(&path).ok());
                pending.extend(path.is_dir().then_some(path));
            }
        }
        found
    }

    /// Checks that two results folders have the same CSV files and maps, byte for byte.
    #[track_caller]
    pub fn assert_same_results(&self, folder: &str, expected: &str) {
        let [found, expected] = [folder, expected].map(|folder| {
            let mut files = self.contents(folder);
            files.retain(|path, _| {
                let is_table = path.extension() == Some("csv".as_ref());
                (is_table && path.components().count() == 1) || path.starts_with("maps")
            });
            files
        });
        assert!(expected.contains_key(Path::new("summary.csv")));
        assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(expected.keys()));
        assert!(found == expected, "the CSV files in {folder} differ");
    }
}

/// The rows of a CSV text, each by column name.
pub fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}
