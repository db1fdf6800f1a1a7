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

#[derive(Default)]
pub struct Readable {
    /// Files, and folders with all that is below them.
    pub whole: BTreeSet<PathBuf>,
    /// Folders that hold something closed. Only the names in them may be read, which Python needs
    /// to find a module.
    pub listed: BTreeSet<PathBuf>,
}

impl Readable {
    /// `secrets` stay closed even inside a folder that is allowed.
    pub fn new(command: &[OsString], secrets: &[PathBuf]) -> Self {
        let (home, working) = (env::home_dir().and_then(resolved), resolved("."));
        let users = Vec::from_iter(home.iter().chain(&working).cloned());
        let mut closed = BTreeSet::from_iter(secrets.iter().filter_map(resolved));
        let is_hidden =
            |path: &PathBuf| path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
        closed.extend(home.iter().flat_map(|home| entries(home)).filter(is_hidden));
        if rustix::process::geteuid().is_root() {
            // Root owns the passwords and the keys there, so their modes do not keep it out.
            closed.extend(private_entries("/etc".as_ref(), 3));
        }

        let named = Vec::from_iter(named_paths(command));
        let mut shared = BTreeSet::from_iter(SYSTEM.iter().chain(&DEVICES).filter_map(resolved));
        for folder in program_folders(command, &named) {
            let above = folder.parent().filter(|_| is_program_folder(&folder));
            // Rust's `~/.cargo` has the user's token beside its `bin`.
            closed.extend(
                above.filter(|_| is_public(&folder)).iter().flat_map(|it| private_entries(it, 1)),
            );
            let folders = above.into_iter().chain([&*folder]).map(Path::to_owned);
            shared.extend(folders.filter(|it| !users.iter().any(|user| user.starts_with(it))));
        }

        let is_installed = |path: &&PathBuf| {
            let is_users =
                users.iter().any(|user| path.starts_with(user) && user.parent().is_some());
            folder_of(path).is_some_and(|it| {
                is_program_folder(&it)
                    || !is_users && shared.iter().any(|root| it.starts_with(root))
            })
        };
        let has_own = named.iter().any(|path| !is_installed(&path));
        let own =
            named.iter().filter_map(|path| folder_of(path)).chain(working.filter(|_| !has_own));

        let mut readable = Self::default();
        own.for_each(|folder| readable.allow(folder, &closed));
        // A file that the command names is open even if it looks like an answer, as `a.out` does.
        readable.whole.extend(named.iter().filter(|it| it.is_file()).filter_map(resolved));
        closed.extend(users);
        shared.into_iter().for_each(|folder| readable.allow(folder, &closed));
        readable
    }

    /// Allows a path, less what is closed below it. Landlock cannot subtract, so this allows the
    /// siblings of each closed path and of each folder on the way to it.
    fn allow(&mut self, path: PathBuf, closed: &BTreeSet<PathBuf>) {
        // Paths sort by their components, so those below a path come straight after it.
        let mut following = closed.range(path.clone()..).filter(|it| **it != path);
        if !following.next().is_some_and(|it| it.starts_with(&path)) {
            self.whole.insert(path);
            return;
        }
        // A rule for a link would open its target.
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

/// The folders on `PATH`, and those of the command's programs, both before and after their links.
fn program_folders(command: &[OsString], named: &[PathBuf]) -> BTreeSet<PathBuf> {
    let path = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let bare = command.iter().map(Path::new).filter(|word| is_bare(word));
    let found = bare.filter_map(|word| path.iter().map(|it| it.join(word)).find(|it| it.is_file()));
    let installed = named
        .iter()
        .filter(|it| it.is_file() && folder_of(it).is_some_and(|it| is_program_folder(&it)));
    let programs = found.chain(installed.cloned());
    let folders =
        programs.flat_map(|it| [folder_of(&it), resolved(&it).and_then(|it| folder_of(&it))]);
    folders.flatten().chain(path.iter().filter_map(resolved)).collect()
}

fn is_bare(word: &Path) -> bool {
    !word.as_os_str().as_encoded_bytes().contains(&b'/')
}

fn is_program_folder(folder: &Path) -> bool {
    PROGRAM_FOLDERS.iter().any(|name| folder.ends_with(name))
}

/// A folder itself, or the folder that has a file's name in it.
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
