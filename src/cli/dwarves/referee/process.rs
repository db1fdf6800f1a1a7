//! A solution's process, which leaves nothing running once it is dropped.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::family::Family;
use super::feed::{self, TICK};
use crate::cli::error::{Error, Result};
use crate::cli::streams::{self, say};

/// How much of the solution's standard error is passed on.
const MOST_MESSAGE_BYTES: u64 = 64 << 10;

pub struct Process {
    child: Child,
    family: Family,
    /// The solution's own end of its input. Holding it shows what has not been read.
    input: PipeReader,
    messenger: JoinHandle<()>,
}

/// The referee's ends of the dialogue.
pub struct Pipes {
    pub replies: PipeWriter,
    pub output: PipeReader,
}

impl Process {
    pub fn start(program: &OsString, arguments: &[OsString]) -> Result<(Self, Pipes)> {
        let failed = |cause: io::Error| {
            Error::failed(format_args!("cannot run {}: {cause}", streams::name(Path::new(program))))
        };
        let (input, replies) = io::pipe().map_err(failed)?;
        let (output, output_end) = io::pipe().map_err(failed)?;
        let (messages, messages_end) = io::pipe().map_err(failed)?;
        let messenger = feed::spawn(move || pass_on(messages))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::from(input.try_clone().map_err(failed)?));
        let family = Family::prepare(command.stdout(output_end).stderr(messages_end));
        let child = command.spawn().map_err(failed)?;
        Ok((Self { child, family, input, messenger }, Pipes { replies, output }))
    }

    /// How the process ended, if it has. Its descendants are then killed, since they may hold
    /// its output open.
    pub fn status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        self.family.kill(&mut self.child);
        Some(status)
    }

    /// The bytes that were sent and not read, where the system can tell.
    pub fn unread_bytes(&self) -> Option<u64> {
        #[cfg(unix)]
        return rustix::io::ioctl_fionread(&self.input).ok();
        #[cfg(not(unix))]
        return Some(&self.input).and(None);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family.kill(&mut self.child);
        // Its last messages belong before the verdict, but a stuck reader must not delay that.
        let deadline = Instant::now() + 40 * TICK;
        while !self.messenger.is_finished() && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(100));
        }
    }
}

fn pass_on(mut messages: PipeReader) {
    _ = io::copy(&mut messages.by_ref().take(MOST_MESSAGE_BYTES), &mut io::stderr());
    if messages.read(&mut [0]).is_ok_and(|count| count > 0) {
        say("\n(the rest of the solution's standard error is dropped)");
        _ = io::copy(&mut messages, &mut io::sink());
    }
}
