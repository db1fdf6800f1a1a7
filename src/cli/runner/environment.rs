//! The environment variables that a confined solution gets.
//!
//! All other variables are removed. One could change the verdict, as `PYTHONUNBUFFERED` and
//! `FORCE_COLOR` do, or hold a secret.

use std::env;
use std::path::Path;
use std::process::Command;

const GENERAL: [&str; 4] = ["PATH", "HOME", "LANG", "LANGUAGE"];
const LOCALE_PREFIX: &str = "LC_";

/// These tell a language where its own files are.
const INSTALLATIONS: [&str; 10] = [
    "CONDA_PREFIX",
    "DOTNET_ROOT",
    "GOROOT",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "RBENV_ROOT",
    "RBENV_VERSION",
    "VIRTUAL_ENV",
];

/// Windows needs these to start a program, or keeps the home folder in them.
const WINDOWS: [&str; 8] = [
    "APPDATA",
    "COMSPEC",
    "LOCALAPPDATA",
    "PATHEXT",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "USERPROFILE",
    "WINDIR",
];

/// The variables that name the folder for temporary files.
pub const TEMPORARY: &[&str] = if cfg!(windows) { &["TMP", "TEMP", "TMPDIR"] } else { &["TMPDIR"] };

/// Removes every variable but the listed ones from a command's environment, and points its
/// temporary folder at `private_folder`.
pub fn restrict(command: &mut Command, private_folder: &Path) {
    // With `env_clear`, the standard library would start each solution by the slower `fork`.
    for (name, _) in env::vars_os().filter(|(name, _)| !name.to_str().is_some_and(is_listed)) {
        command.env_remove(name);
    }
    command.envs(TEMPORARY.iter().map(|name| (name, private_folder)));
}

fn is_listed(name: &str) -> bool {
    let name = if cfg!(windows) { &name.to_ascii_uppercase() } else { name };
    GENERAL.contains(&name)
        || name.starts_with(LOCALE_PREFIX)
        || INSTALLATIONS.contains(&name)
        || cfg!(windows) && WINDOWS.contains(&name)
}
