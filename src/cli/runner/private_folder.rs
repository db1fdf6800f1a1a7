//! The temporary folder of one run. It holds the run's input and output, and is the only place
//! where a confined solution may write.

use std::fs::{self, File};
use std::path::Path;
use std::{env, io};

use tempfile::TempDir;

use super::environment::TEMPORARY;
use crate::cli::error::{Error, Result};
use crate::cli::os::streams;

/// A run's temporary folder. Dropping this value removes the folder, with all that the solution
/// left there.
pub struct PrivateFolder(TempDir);

impl PrivateFolder {
    pub fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(owner_only());
        builder.prefix("presolved").tempdir().map(Self).map_err(failure)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// A file with these contents, open for reading.
    pub fn input(&self, contents: &str) -> Result<File> {
        let path = self.path().join("presolved.in");
        fs::write(&path, contents).and_then(|()| File::open(path)).map_err(failure)
    }

    /// An empty file, open for writing, and the same file open for reading.
    pub fn output(&self) -> Result<(File, File)> {
        let path = self.path().join("presolved.out");
        File::create_new(&path).and_then(|file| Ok((file, File::open(path)?))).map_err(failure)
    }
}

fn failure(cause: io::Error) -> Error {
    let (parent, kind) = (env::temp_dir(), cause.kind());
    Error::failed(format_args!(
        "cannot make the solution's private folder in {}: {kind}; set {} to a folder that you can write to",
        streams::name(&parent),
        TEMPORARY[0],
    ))
}

#[cfg(unix)]
fn owner_only() -> fs::Permissions {
    std::os::unix::fs::PermissionsExt::from_mode(0o700)
}

#[cfg(unix)]
impl Drop for PrivateFolder {
    fn drop(&mut self) {
        if fs::remove_dir_all(self.path()).is_ok() {
            return self.0.disable_cleanup(true);
        }
        // The solution has probably made a folder read-only, and such a folder cannot be emptied.
        // Restore the permissions, so that `TempDir` can remove everything when it is dropped.
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            _ = fs::set_permissions(&folder, owner_only());
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let inner = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
            folders.extend(inner.map(|entry| entry.path()));
        }
    }
}
