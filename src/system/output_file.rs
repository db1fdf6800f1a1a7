//! Writes a file so that it either gets all of its new contents or stays as it was. The file keeps
//! its metadata and its links.
//!
//! The new contents go to a temporary file first. That is then renamed into place, if it can be
//! given all of the old file's metadata. Otherwise it is copied into the old file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::replacement::Replacement;

/// A file that is known to be writable, and has not been touched yet.
///
/// After the write, the file still has its old owner, permissions, access control list and links. A
/// device, a pipe, or a file that this process inherited open, such as its standard output, is not
/// replaced. The new contents are appended to it.
///
/// ```
/// use presolved::{OutputFile, chomp::Solver};
///
/// # let folder = tempfile::tempdir()?;
/// let file = OutputFile::open(&folder.path().join("4x7.chomp"))?;
/// let solution = Solver::new(1 << 30).solve(&"4x7".parse()?)?;
/// file.write(|output| solution.save(output))??;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutputFile(Target);

#[derive(Debug)]
enum Target {
    Stream(File),
    Stored { path: PathBuf, existing: Option<File> },
}

impl OutputFile {
    /// Checks that a file can be written, so that no long work is wasted on it.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        if let Some(file) = inherited(path) {
            return file.map(Target::Stream).map(Self);
        }
        // Opening fails for a folder, a read-only file or a loop of links. A rename alone would not
        // catch those.
        let existing = match File::options().write(true).open(path) {
            // Windows has no metadata for a device, such as NUL.
            Ok(file) if !file.metadata().is_ok_and(|it| it.is_file()) => {
                return Ok(Self(Target::Stream(file)));
            }
            Ok(file) => Some(file),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && names_a_file(path) => None,
            Err(cause) => return Err(cause),
        };
        let path = links(path).last().unwrap_or_default();
        if existing.is_none() {
            Replacement::new(folder_of(&path))?;
        }
        Ok(Self(Target::Stored { path, existing }))
    }

    /// Empties a file now, and later writes straight into it. Use this when another program holds
    /// the file open, and so would not see a replacement.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn in_place(path: &Path) -> io::Result<Self> {
        inherited(path).unwrap_or_else(|| File::create(path)).map(Target::Stream).map(Self)
    }

    /// Whether the file is written directly, with no temporary file.
    #[must_use]
    pub fn is_stream(&self) -> bool {
        matches!(self.0, Target::Stream(_))
    }

    /// Makes what `fill` writes the file's new contents, unless `fill` fails. The inner result is
    /// that of `fill`.
    ///
    /// The caller should delay signals that end the process until this returns. Such a signal could
    /// cut a copy short, or on some file systems leave the temporary file behind.
    ///
    /// # Errors
    /// If the temporary file cannot be made or put in place.
    pub fn write<E>(self, fill: impl FnOnce(&File) -> Result<(), E>) -> io::Result<Result<(), E>> {
        let (path, existing) = match self.0 {
            Target::Stream(file) => return Ok(fill(&file)),
            Target::Stored { path, existing } => (path, existing),
        };
        let folder = folder_of(&path);
        let replacement = match existing {
            None => Replacement::new(folder)?,
            Some(old) => match Replacement::with_metadata_of(&old, folder) {
                Some(replacement) => replacement,
                None => {
                    let temporary =
                        tempfile::tempfile_in(folder).or_else(|_| tempfile::tempfile())?;
                    return match fill(&temporary) {
                        Ok(()) => overwrite(&temporary, &old).map(Ok),
                        failure => Ok(failure),
                    };
                }
            },
        };
        match fill(replacement.file()) {
            Ok(()) => replacement.rename_to(&path).map(Ok),
            failure => Ok(failure),
        }
    }
}

/// Copies `source` over `file`. The bytes past the file's old end are written first, so that a full
/// disk is noticed before any of the old contents are lost.
fn overwrite(mut source: &File, mut file: &File) -> io::Result<()> {
    let (old, new) = (file.metadata()?.len(), source.metadata()?.len());
    let mut copy = |start: u64, end: u64| {
        source.seek(SeekFrom::Start(start))?;
        file.seek(SeekFrom::Start(start))?;
        io::copy(&mut source.take(end.saturating_sub(start)), &mut file)
    };
    let copied = copy(old, new).and_then(|_| copy(0, old.min(new)));
    file.set_len(if copied.is_ok() { new } else { old })?;
    copied.and_then(|_| file.sync_all())
}

/// Opens the file for appending if this process inherited it open, and otherwise gives `None`.
/// Standard output and standard error are recognised under any name. Any other descriptor is
/// recognised only if the path leads through `/dev/fd/N`.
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

/// The path itself, and then each path in the chain of symbolic links that starts at it. The last
/// may name a file that does not exist yet.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// Linux follows at most 40 links, which makes 41 paths.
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
