//! Reads a process's files in `/proc`.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The text of a file in `/proc` that has a `Name: value` field on each line. It is empty if the
/// file cannot be read, as on systems other than Linux.
pub struct Status(String);

impl Status {
    /// Reads the `status` file of a process, which is given by its id or as `self`.
    pub fn of(process: impl Display) -> Self {
        Self::read(format!("/proc/{process}/status"))
    }

    /// The value of a field, which is the text after its name and colon.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.0.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).map(str::trim)
    }

    /// The value of a field that is an amount of memory, in bytes.
    pub fn bytes(&self, name: &str) -> Option<u64> {
        self.field(name)?.strip_suffix(" kB")?.parse().ok().map(|kibibytes: u64| kibibytes << 10)
    }

    /// Reads any file that has the same format as `status`.
    pub fn read(path: impl AsRef<Path>) -> Self {
        // These files report a size of 0, so reading one into an empty buffer would take many small
        // reads.
        let mut text = String::with_capacity(4096);
        _ = File::open(path).and_then(|mut file| file.read_to_string(&mut text));
        Self(text)
    }
}
