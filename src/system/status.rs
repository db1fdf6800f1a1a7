//! Reads a process's files in `/proc`.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Linux's account of a process. It is empty on other systems.
pub struct Status(String);

impl Status {
    /// A process is named by its number, or as `self`.
    pub fn of(process: impl Display) -> Self {
        Self::read(format!("/proc/{process}/status"))
    }

    /// The text after a name and its colon.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).map(str::trim)
    }

    /// A field that is an amount of memory.
    pub fn bytes(&self, name: &str) -> Option<u64> {
        self.field(name)?.strip_suffix(" kB")?.parse().ok().map(|kibibytes: u64| kibibytes << 10)
    }

    /// Reads any file of the same form.
    pub fn read(path: impl AsRef<Path>) -> Self {
        // These files claim to be empty, so without room from the start one takes many reads.
        let mut text = String::with_capacity(4096);
        _ = File::open(path).and_then(|mut file| file.read_to_string(&mut text));
        Self(text)
    }
}
