//! Kills the processes that a submission has left behind outside its process group, and spares
//! those of submissions that are still running. This works only on Linux, where this program
//! becomes a subreaper, so that orphaned descendants become its own children.

use std::io;
use std::process::{Child, Command};
use std::sync::{LazyLock, Mutex, PoisonError};

use presolved::internal::system::Status;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use crate::cli::os::processes::all_processes;

/// Each run has its own number in this variable, which its descendants inherit.
const VARIABLE: &str = "PRESOLVED_RUN";

/// The runs in progress. The lock is held while a process is started, so that the new process
/// cannot be mistaken for an orphan before it is listed.
static RUNS: LazyLock<Mutex<Runs>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
    Mutex::new(Runs { earlier_children: children(), started: 0, live: Vec::new() })
});

struct Runs {
    /// Children that this process had before the first run, which are never killed. A shell that
    /// starts this program with `exec` can leave it some.
    earlier_children: Vec<Pid>,
    started: u64,
    /// For each run that has not ended, the id of its first process and the run's number.
    live: Vec<(u32, u64)>,
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
    let mut runs = RUNS.lock().unwrap_or_else(PoisonError::into_inner);
    runs.started += 1;
    let number = runs.started;
    let child = command.env(VARIABLE, number.to_string()).spawn()?;
    runs.live.push((child.id(), number));
    Ok(child)
}

/// Ends the run whose first process is `root`, and kills every child that belongs to no live run.
/// Killing a process orphans its own children, so this repeats until a round kills nothing.
pub fn kill_those_of(root: u32) {
    let mut runs = RUNS.lock().unwrap_or_else(PoisonError::into_inner);
    runs.live.retain(|&(live, _)| live != root);
    loop {
        let mut killed = children();
        killed.retain(|&pid| !runs.spares(pid) && process::kill_process(pid, Signal::KILL).is_ok());
        killed.retain(|&pid| process::waitpid(Some(pid), WaitOptions::empty()).is_ok());
        if killed.is_empty() {
            return;
        }
    }
}

impl Runs {
    fn spares(&self, pid: Pid) -> bool {
        let id = pid.as_raw_pid() as u32;
        self.earlier_children.contains(&pid) || self.live.iter().any(|&run| is_in_run(id, run))
    }
}

/// Whether a child of this program belongs to the live run that has this first process.
pub fn is_orphan_of(id: u32, root: u32) -> bool {
    let runs = RUNS.lock().unwrap_or_else(PoisonError::into_inner);
    runs.live.iter().any(|&run| run.0 == root && is_in_run(id, run))
}

fn is_in_run(id: u32, (root, number): (u32, u64)) -> bool {
    let group = || Status::of(id).field("NSpgid")?.split('\t').next()?.parse().ok();
    let has_number = || {
        let environment = std::fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        let wanted = format!("{VARIABLE}={number}");
        environment.split(|&byte| byte == 0).any(|variable| variable == wanted.as_bytes())
    };
    id == root || group() == Some(root) || has_number()
}

fn children() -> Vec<Pid> {
    // `waitid` fails at once if there is no child, which saves reading the whole process table.
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if !cfg!(target_os = "linux") || process::waitid(WaitId::All, only_look).is_err() {
        return Vec::new();
    }
    let children = all_processes().into_iter().filter(|it| it.parent == Some(std::process::id()));
    children.filter_map(|child| Pid::from_raw(child.id as i32)).collect()
}
