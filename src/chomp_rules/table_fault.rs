//! Why a saved table cannot be used.

use core::fmt;

/// Why a saved table cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFault {
    /// The bytes do not start as a saved table does.
    Foreign,
    /// The table is in this version of the format, which came after this release.
    Version(u64),
    /// The table's end is missing.
    Truncated,
    /// A part of the table fails its checksum, or contradicts another.
    Damaged,
    /// Reading failed.
    #[cfg(feature = "std")]
    Unreadable(std::io::ErrorKind),
}

impl fmt::Display for TableFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => f.write_str("this is not a saved Chomp table"),
            Self::Version(version) => {
                write!(f, "the table has format version {version}, which needs a later release")
            }
            Self::Truncated => f.write_str("the table is cut short; copy or save it again"),
            Self::Damaged => f.write_str("the table is damaged; copy or save it again"),
            #[cfg(feature = "std")]
            Self::Unreadable(cause) => write!(f, "cannot read the table: {cause}"),
        }
    }
}

impl core::error::Error for TableFault {}
