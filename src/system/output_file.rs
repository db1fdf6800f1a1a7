//! Writes a file so that it is whole or left as it was, and loses nothing but its old contents.
//!
//! The new contents go to a temporary file first. That is then renamed into place, if it can be
//! given all of the old file's metadata. Otherwise it is copied into the old file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::replacement::Replacement;

/// A file that is known to be writable, and has not been touched yet.
///
/// Once written, it has its old owner, permissions, access control list and links. A device, a pipe
/// or a file that this process was handed open, such as its standard output, is only added to.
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
    /// If it cannot.
    pub fn open(path: &Path) -> io::Result<Self> {
        if let Some(file) = inherited(path) {
            return file.map(Target::Stream).map(Self);
        }
        // Opening refuses a folder, a read-only file or a loop of links, which a rename would not.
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

    /// Empties a file now, to write straight into it, for when another program holds it open.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn in_place(path: &Path) -> io::Result<Self> {
        inherited(path).unwrap_or_else(|| File::create(path)).map(Target::Stream).map(Self)
    }

    /// Whether it is written directly, with no temporary file.
    #[must_use]
    pub fn is_stream(&self) -> bool {
        matches!(self.0, Target::Stream(_))
    }

    /// Gives the file what `fill` writes, unless that fails. The inner result is that of `fill`.
    ///
    /// Hold back the signals that end the process meanwhile. They could cut a copy short, or on some
    /// file systems leave the temporary file behind.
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

/// Writes what lies past the old end first, so that a full disk shows before anything is lost.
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
