//! Writes a file so that it is whole or left as it was, and loses nothing but its old contents.
//!
//! The new contents first go to a draft with no name, which no ending of the process can leave
//! behind. Only when that is whole is the file touched, with signals held.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use presolved::text::{self, Writer};

use super::error::{Error, Result};
use super::signals::{self, Signals};
use super::streams;

/// A file that is known to be writable, and has not been touched yet.
pub struct Destination {
    name: String,
    way: Way,
}

enum Way {
    /// A device, a pipe, or a file that this process was handed open. It is only added to.
    Stream(File),
    Stored {
        draft: File,
        path: PathBuf,
        existing: Option<File>,
    },
}

impl Destination {
    /// Fails now if the file cannot be written, so that no long work is wasted.
    pub fn open(path: &Path) -> Result<Self> {
        let name = streams::name(path).to_string();
        let way = Way::to(path).map_err(|cause| text::Error::writing(&name, &cause))?;
        Ok(Self { name, way })
    }

    /// Empties the file now and writes straight into it, for a runner that holds it open.
    pub fn in_place(path: &Path) -> Result<Self> {
        let name = streams::name(path).to_string();
        let file = inherited(path).unwrap_or_else(|| File::create(path));
        Ok(Self {
            way: Way::Stream(file.map_err(|cause| text::Error::writing(&name, &cause))?),
            name,
        })
    }

    pub fn write(self, write: impl FnOnce(&mut Writer<'_>) -> Result) -> Result {
        signals::survive_file_size_limit();
        let (Way::Stream(file) | Way::Stored { draft: file, .. }) = &self.way;
        let mut output = Writer::new(file, &self.name);
        write(&mut output).and_then(|()| Ok(output.flush()?)).map_err(Error::even_if_closed)?;
        drop(output);
        let Way::Stored { draft, path, existing } = self.way else { return Ok(()) };
        let _held = Signals::hold()?;
        Ok(store(&draft, &path, existing)
            .map_err(|cause| text::Error::writing(&self.name, &cause))?)
    }

    /// Writes some text, and a line end.
    pub fn write_line(self, text: impl std::fmt::Display) -> Result {
        self.write(|file| Ok(writeln!(file, "{text}")?))
    }
}

impl Way {
    fn to(path: &Path) -> io::Result<Self> {
        if let Some(file) = inherited(path) {
            return file.map(Self::Stream);
        }
        // Opening refuses a folder, a read-only file or a loop of links, which a rename would not.
        let existing = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Stream(file)),
            Ok(file) => Some(file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && names_a_file(path) => None,
            Err(cause) => return Err(cause),
        };
        let path = links(path).last().unwrap_or_default();
        let draft = match tempfile::tempfile_in(folder_of(&path)) {
            Err(_) if existing.is_some() => tempfile::tempfile()?,
            // The cause alone, since the draft's name means nothing to the user.
            draft => draft.map_err(|cause| io::Error::from(cause.kind()))?,
        };
        Ok(Self::Stored { draft, path, existing })
    }
}

/// Replaces the file in one step where that loses nothing, and otherwise overwrites it.
fn store(mut draft: &File, path: &Path, existing: Option<File>) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    let twin = builder.prefix(".presolved").make_in(folder_of(path), |it| File::create_new(it));
    let mut twin = match (twin, existing) {
        (twin, None) => twin?,
        (Ok(twin), Some(existing)) if stands_in(twin.as_file(), &existing).unwrap_or(false) => twin,
        (_, Some(existing)) => return overwrite(draft, &existing),
    };
    draft.rewind()?;
    io::copy(&mut draft, twin.as_file_mut())?;
    twin.as_file().sync_all()?;
    twin.persist(path).map(drop).map_err(|refused| refused.error)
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
fn stands_in(new: &File, old: &File) -> io::Result<bool> {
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
fn stands_in(_: &File, _: &File) -> io::Result<bool> {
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
