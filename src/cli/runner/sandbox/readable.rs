//! Lists what a confined solution may read and run: the system, its language's installation, and
//! its own folder. Whatever is not listed is denied.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SYSTEM: [&str; 14] = [
    "/bin", "/etc", "/gnu", "/lib", "/lib32", "/lib64", "/libx32", "/nix", "/opt", "/proc",
    "/sbin", "/snap", "/sys", "/usr",
];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/random", "/dev/urandom", "/dev/zero"];

/// The folder above one of these is an installation, with the libraries that its programs need.
const PROGRAM_FOLDERS: [&str; 2] = ["bin", "shims"];

/// The only entries that are allowed in an installation that is a hidden folder directly inside the
/// home folder. The rest of a folder such as `~/.cargo` or `~/.local` may hold the user's tokens.
const HIDDEN_INSTALLATION: [&str; 5] = ["bin", "lib", "lib64", "libexec", "pyvenv.cfg"];
/// In the working folder or above it, these tell pyenv and its like which version to run.
const VERSION_FILES: [&str; 3] = [".python-version", ".ruby-version", ".tool-versions"];

#[derive(Default)]
pub struct Readable {
    /// The paths that a solution may read: files, and folders with everything below them.
    pub whole: BTreeSet<PathBuf>,
    /// Folders that contain something that is denied. A solution may only list the names in them,
    /// which Python needs to do to find a module.
    pub listed: BTreeSet<PathBuf>,
}

impl Readable {
    /// Works out what `command` may read. The `secrets` are denied even inside a folder that is
    /// allowed.
    pub fn new(command: &[OsString], secrets: &[PathBuf]) -> Self {
        let (home, working) = (env::home_dir().and_then(resolved), resolved("."));
        let users = Vec::from_iter(home.iter().chain(&working).cloned());
        let hidden =
            Vec::from_iter(home.iter().flat_map(|it| entries(it)).filter(|it| is_hidden(it)));
        let mut closed =
            BTreeSet::from_iter(secrets.iter().filter_map(resolved).chain(hidden.clone()));
        if rustix::process::geteuid().is_root() {
            // Root owns the passwords and keys in `/etc`, so their permissions would not keep out a
            // solution that runs as root.
            closed.extend(private_entries("/etc".as_ref(), 3));
        }

        let named = Vec::from_iter(named_paths(command));
        let installations =
            program_folders(command, &named).into_iter().flat_map(|it| installation(it, &hidden));
        let installations =
            installations.filter(|it| !users.iter().any(|user| user.starts_with(it)));
        let system = SYSTEM.iter().chain(&DEVICES).filter_map(resolved);
        let shared = BTreeSet::from_iter(system.chain(installations));

        let folders = Vec::from_iter(named.iter().filter_map(|path| folder_of(path)));
        let is_installed = |folder: &PathBuf| {
            let is_users = users.iter().any(|it| folder.starts_with(it) && it.parent().is_some());
            is_program_folder(folder) || !is_users && shared.iter().any(|it| folder.starts_with(it))
        };
        let default = working.clone().filter(|_| folders.iter().all(is_installed));

        let mut readable = Self::default();
        folders.iter().cloned().chain(default).for_each(|folder| readable.allow(folder, &closed));
        // A file that the command names is allowed even if it looks like an answer file, as `a.out`
        // does. A symbolic link is not followed, since a student could point it at anything.
        let above = working.iter().flat_map(|it| it.ancestors());
        let versions = above.flat_map(|folder| VERSION_FILES.map(|name| folder.join(name)));
        readable.whole.extend(
            named.into_iter().chain(versions).filter(|it| it.is_file() && !it.is_symlink()),
        );
        closed.extend(users);
        shared.into_iter().for_each(|folder| readable.allow(folder, &closed));
        readable
    }

    /// Allows a path, except for the `closed` paths below it. Landlock has no rules that deny, so
    /// this allows the siblings of each closed path and of each folder on the way to it.
    fn allow(&mut self, path: PathBuf, closed: &BTreeSet<PathBuf>) {
        // Paths sort by their components, so those below a path come straight after it.
        let mut following = closed.range(path.clone()..).filter(|it| **it != path);
        if !following.next().is_some_and(|it| it.starts_with(&path)) {
            self.whole.insert(path);
            return;
        }
        // Symbolic links are skipped, because a rule for a link would allow its target.
        let open = entries(&path).filter(|it| !closed.contains(it) && !it.is_symlink());
        open.for_each(|entry| self.allow(entry, closed));
        self.listed.insert(path);
    }
}

/// The files and folders that the command names, even as parts of `NAME=path` or `a.jar:b.jar`.
fn named_paths(command: &[OsString]) -> impl Iterator<Item = PathBuf> {
    // A program with no slash is looked up on `PATH`, whatever the working folder holds.
    let words = command.iter().skip(usize::from(is_bare(command[0].as_ref())));
    let parts = words.clone().filter_map(|it| it.to_str()).flat_map(|it| it.split(['=', ':']));
    let parts =
        parts.filter(|it| !it.contains(char::is_whitespace) && Path::new(it).file_name().is_some());
    words
        .map(PathBuf::from)
        .chain(parts.map(PathBuf::from))
        .filter(|it| it.is_file() || it.is_dir())
}

/// The folders on `PATH`, and the folders of the programs that the command names. For a program
/// that is a symbolic link, both the link's folder and the target's are included.
fn program_folders(command: &[OsString], named: &[PathBuf]) -> BTreeSet<PathBuf> {
    let path = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let bare = command.iter().map(Path::new).filter(|word| is_bare(word));
    let found = bare.filter_map(|word| path.iter().map(|it| it.join(word)).find(|it| it.is_file()));
    let is_in_bin =
        |it: &Path| it.is_file() && folder_of(it).is_some_and(|it| is_program_folder(&it));
    let installed =
        named.iter().filter(|it| is_in_bin(it) && resolved(it).is_some_and(|it| is_in_bin(&it)));
    let programs = found.chain(installed.cloned());
    let folders =
        programs.flat_map(|it| [folder_of(&it), resolved(&it).and_then(|it| folder_of(&it))]);
    folders.flatten().chain(path.iter().filter_map(resolved)).collect()
}

/// The paths to allow for a folder of programs. If it is a `bin` or `shims` folder, they include
/// the installation that it is part of.
fn installation(folder: PathBuf, hidden: &[PathBuf]) -> Vec<PathBuf> {
    match folder.parent().filter(|_| is_program_folder(&folder)) {
        Some(above) if folder.ends_with("bin") && hidden.iter().any(|it| it == above) => {
            HIDDEN_INSTALLATION.iter().filter_map(|name| resolved(above.join(name))).collect()
        }
        Some(above) => vec![above.to_owned(), folder],
        None => vec![folder],
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_bare(word: &Path) -> bool {
    !word.as_os_str().as_encoded_bytes().contains(&b'/')
}

fn is_program_folder(folder: &Path) -> bool {
    PROGRAM_FOLDERS.iter().any(|name| folder.ends_with(name))
}

/// The resolved path if it is a folder, and otherwise the folder that contains it. If the file is a
/// symbolic link, this is the link's folder and not the target's.
fn folder_of(path: &Path) -> Option<PathBuf> {
    if path.is_dir() { resolved(path) } else { resolved(Path::new(".").join(path).parent()?) }
}

/// The entries, down to some depth, that only their owner or their group may read.
fn private_entries(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let below = |entry: PathBuf| match is_public(&entry) {
        true if depth > 1 && !entry.is_symlink() => private_entries(&entry, depth - 1),
        true => Vec::new(),
        false => vec![entry],
    };
    entries(folder).flat_map(below).collect()
}

fn is_public(path: &Path) -> bool {
    const READ_BY_OTHERS: u32 = 0o004;
    fs::symlink_metadata(path).is_ok_and(|it| it.permissions().mode() & READ_BY_OTHERS != 0)
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn resolved(path: impl AsRef<Path>) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}
