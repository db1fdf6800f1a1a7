//! Writes a file so that it is whole or left as it was, and loses nothing but its old contents.
//!
//! The new contents first go to a draft, with signals held so that none is left behind. Only when
//! that is whole is the file touched.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use presolved::text::{self, Writer};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::signals::{self, Signals};
use super::streams;
use crate::cli::error::{Error, Result};

/// A file that is known to be writable, and has not been touched yet.
pub struct Destination {
    name: String,
    target: Target,
}

enum Target {
    /// A device, a pipe, or a file that this process was handed open. It is only added to.
    Stream(File),
    Stored {
        path: PathBuf,
        existing: Option<File>,
    },
}

impl Destination {
    /// Fails now if the file cannot be written, so that no long work is wasted, or if it is one of
    /// the command's `inputs`.
    pub fn open(path: &Path, inputs: &[&Path]) -> Result<Self> {
        Self::new(path, inputs, Target::to)
    }

    /// Empties the file now and writes straight into it, for a runner that holds it open.
    pub fn in_place(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let create = |path: &Path| inherited(path).unwrap_or_else(|| File::create(path));
        Self::new(path, inputs, |path| create(path).map(Target::Stream))
    }

    fn new(
        path: &Path,
        inputs: &[&Path],
        open: impl FnOnce(&Path) -> io::Result<Target>,
    ) -> Result<Self> {
        let name = streams::name(path).to_string();
        if is_among(path, inputs) {
            return Err(Error::failed(format_args!(
                "cannot write {name}: this command also reads it; choose another file"
            )));
        }
        let target = open(path).map_err(|cause| text::Error::writing(&name, cause))?;
        Ok(Self { name, target })
    }

    pub fn write(self, write: impl FnOnce(&mut Writer<'_>) -> Result) -> Result {
        signals::survive_file_size_limit();
        let failed = |cause: io::Error| Error::from(text::Error::writing(&self.name, cause));
        let fill = |file: &File| {
            let mut output = Writer::new(file, &self.name);
            write(&mut output).and_then(|()| Ok(output.flush()?)).map_err(Error::even_if_closed)
        };
        let (path, existing) = match self.target {
            Target::Stream(file) => return fill(&file),
            Target::Stored { path, existing } => (path, existing),
        };
        let _held = Signals::hold()?;
        let draft = match (draft_beside(&path), existing) {
            (draft, None) => draft.map_err(failed)?,
            (Ok(draft), Some(old)) if copy_metadata(draft.as_file(), &old).unwrap_or(false) => {
                draft
            }
            // A rename would lose an owner or a link, or the folder takes no new file.
            (_, Some(old)) => {
                let draft =
                    tempfile::tempfile_in(folder_of(&path)).or_else(|_| tempfile::tempfile());
                let draft = draft.map_err(failed)?;
                fill(&draft)?;
                return overwrite(&draft, &old).map_err(failed);
            }
        };
        fill(draft.as_file())?;
        draft.as_file().sync_all().map_err(failed)?;
        draft.persist(path).map(drop).map_err(|refused| failed(refused.error))
    }

    /// Writes some text, and a line end.
    pub fn write_line(self, text: impl std::fmt::Display) -> Result {
        self.write(|file| Ok(writeln!(file, "{text}")?))
    }
}

impl Target {
    fn to(path: &Path) -> io::Result<Self> {
        if let Some(file) = inherited(path) {
            return file.map(Self::Stream);
        }
        // Opening refuses a folder, a read-only file or a loop of links, which a rename would not.
        let existing = match File::options().write(true).open(path) {
            // Windows has no metadata for a device, such as NUL.
            Ok(file) if !file.metadata().is_ok_and(|it| it.is_file()) => {
                return Ok(Self::Stream(file));
            }
            Ok(file) => Some(file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && names_a_file(path) => None,
            Err(cause) => return Err(cause),
        };
        let path = links(path).last().unwrap_or_default();
        if existing.is_none() {
            // The cause alone, since the trial file's name means nothing to the user.
            tempfile::tempfile_in(folder_of(&path)).map_err(|cause| cause.kind())?;
        }
        Ok(Self::Stored { path, existing })
    }
}

/// Whether a path leads to the same regular file as any of some others, where `-` is standard input.
fn is_among(path: &Path, others: &[&Path]) -> bool {
    // Opening a named pipe would wait for its writer.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input =
        |path: &Path| if streams::is_stdin(path) { Handle::stdin().ok() } else { handle(path) };
    handle(path).is_some_and(|file| others.iter().any(|other| input(other).as_ref() == Some(&file)))
}

/// A new file that can be renamed to `path`, with the permissions that any new file gets.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".presolved")
        .make_in(folder_of(path), |it| File::create_new(it))
}

/// Writes what lies past the old end first, so that a full disk shows before anything is lost.
fn overwrite(mut draft: &File, mut file: &File) -> io::Result<()> {
    let (old, new) = (file.metadata()?.len(), draft.metadata()?.len());
    let mut copy = |start: u64, end: u64| {
        draft.seek(SeekFrom::Start(start))?;
        file.seek(SeekFrom::Start(start))?;
        io::copy(&mut draft.take(end.saturating_sub(start)), &mut file)
    };
    let copied = copy(old, new).and_then(|_| copy(0, old.min(new)));
    file.set_len(if copied.is_ok() { new } else { old })?;
    copied.and_then(|_| file.sync_all())
}

/// Gives a new file an old one's owner and permissions. Says whether that is all it lacked.
#[cfg(unix)]
fn copy_metadata(new: &File, old: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    let metadata = old.metadata()?;
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    new.set_permissions(metadata.permissions())?;
    // Extended attributes include access control lists.
    #[cfg(target_os = "linux")]
    if rustix::fs::flistxattr(old, &mut [0_u8; 0][..]).is_ok_and(|bytes| bytes > 0) {
        return Ok(false);
    }
    Ok(metadata.nlink() == 1)
}

/// Elsewhere a file's owner and links cannot be seen.
#[cfg(not(unix))]
fn copy_metadata(_: &File, _: &File) -> io::Result<bool> {
    Ok(false)
}

/// The file, if this process was handed it open: by any name if it is standard output or error,
/// and otherwise as `/dev/fd/N`.
#[cfg(unix)]
fn inherited(path: &Path) -> Option<io::Result<File>> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    let wanted = identity(fs::metadata(path).ok()?);
    let standard = [io::stdout().as_fd(), io::stderr().as_fd()].map(|it| it.try_clone_to_owned());
    let mut standard = standard.into_iter().flatten().map(File::from);
    if let Some(file) = standard.find(|it| it.metadata().is_ok_and(|it| identity(it) == wanted)) {
        return Some(Ok(file));
    }
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let mut folders = links(path).filter_map(|link| fs::canonicalize(folder_of(&link)).ok());
    folders.any(|folder| folder == descriptors).then(|| File::options().append(true).open(path))
}

#[cfg(not(unix))]
fn inherited(_: &Path) -> Option<io::Result<File>> {
    None
}

/// A path, and each one that its symbolic links lead to, even if no file is there yet.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// Where Linux gives up.
    const MOST_LINKS: usize = 41;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path ends in a name, and not in a separator or dots.
fn names_a_file(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    path.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes()))
}
