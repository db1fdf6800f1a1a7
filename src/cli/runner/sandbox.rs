//! Confines a solution, on Linux. It may read and run anything, but write only to its standard
//! streams, the null device and a temporary folder of its own.

use std::collections::BTreeMap;
use std::env::consts::ARCH;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::Once;
use std::{io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use tempfile::TempDir;

use super::process_tree::ProcessTree;

/// The newest rules that were tried with real solutions. An older kernel applies those it knows.
const RULES: ABI = ABI::V10;
const PRIVATE: u32 = 0o700;

/// Dropping it removes the solution's temporary folder.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn start(mut command: Command) -> io::Result<(ProcessTree, Self)> {
        static PREPARE: Once = Once::new();
        PREPARE.call_once(|| {
            // Landlock does not look at files that are open already, as after the shell's `3> marks`.
            close_fds::set_fds_cloexec_threadsafe(3, &[]);
            // Where the system has no such filters, Landlock's own rules for the network remain.
            _ = filter_system_calls();
        });
        let mut builder = tempfile::Builder::new();
        let folder =
            builder.prefix("presolved").permissions(Permissions::from_mode(PRIVATE)).tempdir()?;
        command.env("TMPDIR", folder.path());
        let processes = with_landlock(&[folder.path()], |_| ProcessTree::start(command))??;
        Ok((processes, Self(folder)))
    }

    /// Says so if this system cannot keep a solution from changing files.
    pub fn shortfall() -> Option<&'static str> {
        match with_landlock(&[], |status| status) {
            Ok(LandlockStatus::Available { effective_abi: ABI::V1 | ABI::V2, .. }) => Some(
                "The solution could empty your files, since Linux before 6.2 cannot prevent that.",
            ),
            Ok(LandlockStatus::Available { .. }) => None,
            _ => Some("The solution was not confined, since this Linux has no Landlock."),
        }
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // Nearly every solution leaves it empty.
        if fs::remove_dir(self.0.path()).is_ok() {
            return self.0.disable_cleanup(true);
        }
        // A folder that the solution made read-only could not be emptied.
        let mut folders = vec![self.0.path().to_owned()];
        while let Some(folder) = folders.pop() {
            _ = fs::set_permissions(&folder, Permissions::from_mode(PRIVATE));
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
            folders.extend(inner.map(|entry| entry.path()));
        }
    }
}

/// Does some work on a new thread, since Landlock binds for good the thread that asks for it, and
/// all that the thread starts.
fn with_landlock<T: Send>(
    writable: &[&Path],
    work: impl FnOnce(LandlockStatus) -> T + Send,
) -> io::Result<T> {
    let restrict = || -> Result<_, RulesetError> {
        let writes = AccessFs::from_write(RULES);
        // A device of its own making would give root's solution the whole disk.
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
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(super::STACK_BYTES);
        let thread = thread.spawn_scoped(scope, || restrict().map(|it| work(it.landlock)))?;
        thread.join().expect("the work does not panic").map_err(io::Error::other)
    })
}

/// Denies what Landlock does not see: a socket of another protocol, such as multipath TCP, which
/// reaches any TCP listener, and a change to another process's limits, which can kill it. This
/// program needs neither, so it takes the filter itself, and each solution inherits it.
fn filter_system_calls() -> Result<(), seccompiler::Error> {
    let differs =
        |argument, length, value| SeccompCondition::new(argument, length, SeccompCmpOp::Ne, value);
    let is_not_local =
        SeccompRule::new(vec![differs(0, SeccompCmpArgLen::Dword, libc::AF_UNIX as u64)?])?;
    let sets_anothers = SeccompRule::new(vec![
        differs(0, SeccompCmpArgLen::Dword, 0)?,
        differs(2, SeccompCmpArgLen::Qword, 0)?,
    ])?;
    let denied = BTreeMap::from([
        (libc::SYS_socket as _, vec![is_not_local]),
        // A ring can open a socket with no further call.
        (libc::SYS_io_uring_setup as _, Vec::new()),
        (libc::SYS_prlimit64 as _, vec![sets_anothers]),
    ]);
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    let filter = SeccompFilter::new(denied, SeccompAction::Allow, refusal, ARCH.try_into()?)?;
    seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)
}
