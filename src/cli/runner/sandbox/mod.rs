//! Confines a solution, on Linux. It may read only what `readable.rs` lists, and write only to its
//! standard streams, the null device and its private folder.
//!
//! A restriction applies permanently to the thread that asks for it, and to every thread and
//! process that this thread starts. So the restrictions are applied on separate threads, and the
//! rest of the program is unaffected.

mod readable;
mod system_calls;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Sender};

use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::process::DumpableBehavior;
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::process_tree::ProcessTree;
use readable::Readable;

/// The newest version of Landlock's rules that was tried with real solutions. An older kernel
/// applies the rules that it knows.
const RULES: ABI = ABI::V10;

pub struct Sandbox {
    /// Landlock's rules for reading. There are many, so they are built once for all runs.
    reads: RulesetCreated,
    /// Sends jobs to a thread that has given up its privileges and installed the seccomp filter.
    /// Installing the filter takes a sixth as long as a whole quick run, so it is done only once.
    launcher: Sender<Box<dyn FnOnce() + Send>>,
}

impl Sandbox {
    /// A sandbox for a command, which is not to read `secrets` even if they are in its own folder.
    pub fn new(command: &[OsString], secrets: &[PathBuf]) -> io::Result<Self> {
        // Landlock does not restrict files that are already open, such as one from the shell's
        // `3> scores`. So the solution must not inherit any descriptor from 3 up.
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        // This stops a solution from reading our own environment and memory through `/proc`.
        rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
        let (launcher, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        let (report, readiness) = mpsc::channel();
        super::spawn(move || {
            _ = report.send(give_up_privileges());
            // Landlock's rules differ for each run, so each run gets a thread of its own.
            jobs.into_iter().for_each(|job| _ = super::spawn(job));
        })?;
        let reads = read_rules(&Readable::new(command, secrets)).map_err(io::Error::other)?;
        readiness.recv().map_err(io::Error::other)?.map(|()| Self { reads, launcher })
    }

    pub fn start(&self, command: Command, private_folder: &Path) -> io::Result<ProcessTree> {
        let (reads, folder) = (self.reads.try_clone()?, private_folder.to_owned());
        let start = move || {
            let own = path_beneath_rules([&folder], AccessFs::from_read(RULES) | AccessFs::Refer);
            reads.add_rules(own).and_then(|it| it.restrict_self()).map_err(io::Error::other)?;
            restrict_writes(&[&folder])?;
            ProcessTree::start(command)
        };
        let (report, started) = mpsc::channel();
        _ = self.launcher.send(Box::new(move || _ = report.send(start())));
        started.recv().unwrap_or_else(|_| Err(io::Error::other("the system refused a thread")))
    }

    /// Whether this system restricts a solution's access to files at all.
    pub fn is_available() -> bool {
        landlock_version().is_some()
    }

    /// A warning for the user if this system cannot keep a solution away from their files.
    pub fn shortfall() -> Option<&'static str> {
        match landlock_version() {
            Some(ABI::V1 | ABI::V2) => Some(
                "The solution could empty your files, since Linux before 6.2 cannot prevent that.",
            ),
            Some(_) => None,
            None => Some("The solution was not confined, since this Linux has no Landlock."),
        }
    }
}

fn landlock_version() -> Option<ABI> {
    match super::spawn(|| restrict_writes(&[])).ok()?.join().ok()? {
        Ok(LandlockStatus::Available { effective_abi, .. }) => Some(effective_abi),
        _ => None,
    }
}

fn give_up_privileges() -> io::Result<()> {
    // Root's capabilities would let a solution look into other processes, so they are dropped. With
    // `no_new_privs` set, starting a program does not bring them back.
    let none = CapabilitySet::empty();
    rustix::thread::set_no_new_privs(true)?;
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    // The kernel may not support seccomp filters. Landlock's own rules for the network then still
    // apply.
    _ = system_calls::filter().and_then(|filter| seccompiler::apply_filter(&filter));
    Ok(())
}

fn read_rules(Readable { whole, listed }: &Readable) -> Result<RulesetCreated, RulesetError> {
    // Any Landlock ruleset forbids moving a file between folders, unless it allows `Refer` for
    // them. So this one handles `Refer` too, and each run allows it in its private folder.
    Ruleset::default()
        .handle_access(AccessFs::from_read(RULES) | AccessFs::Refer)?
        .create()?
        .add_rules(path_beneath_rules(whole, AccessFs::from_read(RULES)))?
        .add_rules(path_beneath_rules(listed, AccessFs::ReadDir))
}

/// Keeps this thread from the network, from other processes, and from writing outside some folders.
fn restrict_writes(writable: &[&Path]) -> io::Result<LandlockStatus> {
    let restrict = || -> Result<_, RulesetError> {
        let writes = AccessFs::from_write(RULES);
        // A solution that runs as root could reach the whole disk through a device file that it
        // makes.
        let allowed = writes & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        let paths = writable.iter().copied().chain([Path::new("/dev/null")]);
        Ruleset::default()
            .handle_access(writes)?
            .handle_access(AccessNet::from_all(RULES))?
            .scope(Scope::from_all(RULES))?
            .create()?
            .add_rules(path_beneath_rules(paths, allowed))?
            .restrict_self()
    };
    restrict().map(|status| status.landlock).map_err(io::Error::other)
}
