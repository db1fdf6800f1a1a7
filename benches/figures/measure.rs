//! Times functions and whole processes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub const PRESOLVED: &str = env!("CARGO_BIN_EXE_presolved");

/// A command, with the file that it reads as standard input.
pub struct Run {
    words: Vec<OsString>,
    input: Option<PathBuf>,
}

impl Run {
    pub fn new(program: impl AsRef<Path>, arguments: &str) -> Self {
        let arguments = arguments.split_whitespace().map(OsString::from);
        Self {
            words: [program.as_ref().into()].into_iter().chain(arguments).collect(),
            input: None,
        }
    }

    pub fn file(mut self, path: &Path) -> Self {
        self.words.push(path.into());
        self
    }

    pub fn reading(self, path: &Path) -> Self {
        Self { input: Some(path.into()), ..self }
    }

    /// The wall time of one run whose output goes to the null device.
    pub fn time(&self) -> Duration {
        let mut command = self.command(&self.words);
        let started = Instant::now();
        let status = command.stdout(Stdio::null()).status().unwrap();
        let elapsed = started.elapsed();
        assert!(status.success(), "{:?} failed", self.words);
        elapsed
    }

    pub fn output(&self) -> String {
        String::from_utf8(self.command(&self.words).output().unwrap().stdout).unwrap()
    }

    pub fn peak_megabytes(&self) -> f64 {
        self.output_and_peak().1
    }

    /// The output, and the most memory that was resident, in megabytes. A child starts with its
    /// parent's peak, so a fresh copy of this program stands between.
    pub fn output_and_peak(&self) -> (String, f64) {
        let go_between = [std::env::current_exe().unwrap().into(), "--peak-of".into()];
        let mut command = self.command(&[&go_between[..], &self.words].concat());
        let ended = command.stderr(Stdio::piped()).output().unwrap();
        let peak: f64 = String::from_utf8(ended.stderr).unwrap().trim().parse().unwrap();
        (String::from_utf8(ended.stdout).unwrap(), peak / 1e6)
    }

    fn command(&self, words: &[OsString]) -> Command {
        let mut command = Command::new(&words[0]);
        // Cargo's library path would have every program search its folders at start-up.
        command.args(&words[1..]).env_remove("LD_LIBRARY_PATH").stderr(Stdio::null());
        command.stdin(
            self.input.as_ref().map_or(Stdio::null(), |path| File::open(path).unwrap().into()),
        );
        command
    }
}

pub fn print_peak(words: &[OsString]) {
    let mut child =
        Command::new(&words[0]).args(&words[1..]).stderr(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success());
    eprintln!("{}", ended.rusage.maxrss);
}

/// Each run's median time in seconds. They take turns, so that drift affects all alike.
pub fn medians(runs: &[Run], rounds: usize) -> Vec<f64> {
    let mut times = vec![Vec::new(); runs.len()];
    for round in 0..rounds {
        for index in (0..runs.len()).map(|index| (index + round) % runs.len()) {
            times[index].push(runs[index].time());
        }
    }
    times.into_iter().map(median).collect()
}

/// The median time of a function, in seconds.
pub fn seconds<T>(rounds: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let started = Instant::now();
        std::hint::black_box(work());
        started.elapsed()
    };
    median((0..rounds).map(time).collect())
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64()
}

pub fn scratch_file(name: &str, contents: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path
}

pub fn report(what: impl std::fmt::Display, figure: impl std::fmt::Display) {
    println!("  {:<52} {figure}", what.to_string());
}
