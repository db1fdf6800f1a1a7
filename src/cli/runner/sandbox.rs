//! Confines a solution with Linux's Landlock. It may read and run anything, but write only to its
//! standard streams, the null device and a temporary folder of its own.

use std::io;
use std::process::Command;

use super::process_tree::ProcessTree;

/// Dropping it removes the solution's temporary folder.
#[cfg(target_os = "linux")]
pub struct Sandbox {
    _folder: tempfile::TempDir,
}

#[cfg(target_os = "linux")]
mod landlocked {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::thread;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
        RulesetError, Scope, path_beneath_rules,
    };

    use super::*;

    /// The newest rules that were tried with real solutions. An older kernel applies those it knows.
    const RULES: ABI = ABI::V10;

    impl Sandbox {
        pub fn start(mut command: Command) -> io::Result<(ProcessTree, Self)> {
            let mut builder = tempfile::Builder::new();
            let folder =
                builder.prefix("presolved").permissions(Permissions::from_mode(0o700)).tempdir()?;
            command.env("TMPDIR", folder.path());
            // Landlock does not look at files that are open already, as after the shell's `3> marks`.
            close_fds::set_fds_cloexec_threadsafe(3, &[]);
            let processes = confined(&[folder.path()], |_| ProcessTree::start(command))??;
            Ok((processes, Self { _folder: folder }))
        }

        /// Says so if this system cannot keep a solution from changing files.
        pub fn shortfall() -> Option<&'static str> {
            match confined(&[], |status| status) {
                Ok(LandlockStatus::Available { effective_abi: ABI::V1 | ABI::V2, .. }) => Some(
                    "The solution could empty your files, since Linux before 6.2 cannot prevent that.",
                ),
                Ok(LandlockStatus::Available { .. }) => None,
                _ => Some("The solution was not confined, since this Linux has no Landlock."),
            }
        }
    }

    /// Does some work on a new thread, since Landlock binds for good the thread that asks for it,
    /// and all that the thread starts.
    fn confined<T: Send>(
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
            let thread = thread::Builder::new().stack_size(crate::cli::runner::STACK_BYTES);
            let thread = thread.spawn_scoped(scope, || restrict().map(|it| work(it.landlock)))?;
            thread.join().expect("the work does not panic").map_err(io::Error::other)
        })
    }
}

#[cfg(not(target_os = "linux"))]
pub struct Sandbox;

#[cfg(not(target_os = "linux"))]
impl Sandbox {
    pub fn start(command: Command) -> io::Result<(ProcessTree, Self)> {
        Ok((ProcessTree::start(command)?, Self))
    }

    pub fn shortfall() -> Option<&'static str> {
        Some("The solution was not confined, since only Linux can do that.")
    }
}
