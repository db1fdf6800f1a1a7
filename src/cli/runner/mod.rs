//! Runs a contestant's program, and judges how it did.

mod diagnosis;
mod environment;
pub mod interactive;
mod memory_use;
#[cfg(unix)]
mod orphans;
mod private_folder;
mod process_tree;
#[cfg(all(target_os = "linux", target_endian = "little"))]
pub mod sandbox;
pub mod score;
mod stderr;
pub mod stdout;
pub mod submission;
pub mod tester;
pub mod trial;

use std::{io, thread};

/// The stack size of the helper threads of a run. It is small, so that the threads can still start
/// when this process's memory is limited.
const STACK_BYTES: usize = 256 << 10;

fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<thread::JoinHandle<T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)
}

#[cfg(not(all(target_os = "linux", target_endian = "little")))]
pub mod sandbox {
    use std::ffi::OsString;
    use std::io;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    use super::process_tree::ProcessTree;

    pub struct Sandbox;

    impl Sandbox {
        pub fn new(_: &[OsString], _: &[PathBuf]) -> io::Result<Self> {
            Ok(Self)
        }

        pub fn start(&self, command: Command, _: &Path) -> io::Result<ProcessTree> {
            ProcessTree::start(command)
        }

        pub fn is_available() -> bool {
            false
        }

        pub fn shortfall() -> Option<&'static str> {
            Some("The solution was not confined, since there is no sandbox for this system.")
        }
    }
}
