//! A temporary file that is renamed to take another file's place.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

/// A temporary file, which is deleted if it is dropped before it has been renamed.
pub struct Replacement {
    file: File,
    folder: PathBuf,
    /// This is `None` if the file has no name, in which case even a killed process leaves nothing
    /// behind.
    name: Option<TempPath>,
}

impl Replacement {
    /// An empty file in a folder, with the permissions that any new file gets there.
    pub fn new(folder: &Path) -> io::Result<Self> {
        if let Some(file) = unnamed::create(folder) {
            return Ok(Self { file, folder: folder.into(), name: None });
        }
        let (file, name) = with_new_name(folder, |name| File::create_new(name))?.into_parts();
        Ok(Self { file, folder: folder.into(), name: Some(name) })
    }

    /// An empty file in `folder`, with the metadata of `old`. It is `None` if a rename would lose
    /// some of the old file's metadata or hard links, or if no file can be made in the folder.
    pub fn with_metadata_of(old: &File, folder: &Path) -> Option<Self> {
        Self::new(folder).ok().filter(|new| copy_metadata(old, &new.file).unwrap_or(false))
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn rename_to(self, path: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let name = match self.name {
            Some(name) => name,
            None => with_new_name(&self.folder, |name| unnamed::link(&self.file, name))?
                .into_temp_path(),
        };
        name.persist(path).map_err(|refused| refused.error)
    }
}

fn with_new_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".presolved").make_in(folder, make)
}

/// Gives a new file an old one's owner, permissions and extended attributes, which hold its access
/// control list. Returns whether a rename then loses nothing.
#[cfg(target_os = "linux")]
fn copy_metadata(old: &File, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let metadata = old.metadata()?;
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    // The new file may have inherited an access control list from its folder, which the old file
    // lacks. So the attributes of both files are compared.
    let names = |file: &File| match file.list_xattr() {
        Err(cause) if cause.kind() == io::ErrorKind::Unsupported => Ok(Vec::new()),
        names => names.map(Vec::from_iter),
    };
    for name in names(old)?.into_iter().chain(names(new)?) {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    new.set_permissions(metadata.permissions())?;
    Ok(metadata.nlink() == 1)
}

/// Other systems have access control lists that we cannot copy.
#[cfg(not(target_os = "linux"))]
fn copy_metadata(_: &File, _: &File) -> io::Result<bool> {
    Ok(false)
}

/// Files made with `O_TMPFILE`, which have no name until they are complete. Linux supports them on
/// most file systems.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        path_of(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
