//! Why a question about Chomp has no answer.

use core::fmt;

use crate::Size;

/// The board that the built-in table covers.
pub const TABLE: Size = Size::new(3, 100).unwrap();

/// The first half of the message for [`Error::NoPeriod`].
pub const NO_PERIOD: &str = "the search for a period under these top rows reached its bound";

/// Why a question about Chomp has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A row is longer than the row below it.
    Overhang {
        /// The row at fault, counted from 1 at the bottom.
        row: u64,
        /// Its length.
        length: u64,
        /// The length of the row below it.
        below: u64,
    },
    /// The bar has no squares, not even the poisoned one.
    GameOver,
    /// The position is valid, but the built-in table does not cover it.
    OutsideTable {
        /// The number of non-empty rows.
        rows: u64,
        /// The length of the bottom row.
        columns: u64,
    },
    /// A bite names the poisoned square.
    Poisoned,
    /// A bite names a square that is not on the bar.
    NoSuchSquare {
        /// The square's column.
        column: u64,
        /// The square's row.
        row: u64,
    },
    /// A position has more rows than can be stored.
    TooManyRows {
        /// The number of rows.
        rows: u64,
        /// The limit.
        most: u64,
    },
    /// Solving needs more memory than the limit allows. The solver nearly always detects this
    /// before it allocates the memory.
    MemoryLimit {
        /// The bytes needed, capped at `u64::MAX`. This is only a lower bound if the work had
        /// already begun, or if the need is far more than any machine has.
        needed: u64,
        /// The limit, in bytes.
        limit: u64,
    },
    /// The system refused memory that the limit allows.
    OutOfMemory {
        /// The bytes needed in all.
        needed: u64,
    },
    /// The caller cancelled the work.
    Cancelled,
    /// A position has more rows than a picture can show.
    TooTallToDraw {
        /// The limit.
        most: u64,
    },
    /// The position is valid, but fits a saved table's board in neither orientation.
    OutsideSavedTable,
    /// A table was solved without plies and Grundy values, and they are needed.
    NoValues,
    /// The position's two lowest rows are long, and the search for a repeating pattern (a period)
    /// in their losing lengths gave up. Solving without a period needs too much memory.
    NoPeriod {
        /// The bytes needed to solve without a period, as for [`Error::MemoryLimit`].
        needed: u64,
        /// The limit, in bytes.
        limit: u64,
    },
    /// A saved table cannot be used.
    SavedTable(TableFault),
    /// A board is too large to be exported as code.
    TooLargeForCode {
        /// The most squares that it may have.
        squares: u64,
        /// The most positions that it may have.
        positions: u64,
        /// The most bytes that the file may take.
        bytes: u64,
    },
}

impl Error {
    /// Whether more memory would have given an answer.
    #[must_use]
    pub fn is_lack_of_memory(self) -> bool {
        matches!(self, Self::MemoryLimit { .. } | Self::OutOfMemory { .. } | Self::NoPeriod { .. })
    }
}

impl From<TableFault> for Error {
    fn from(fault: TableFault) -> Self {
        Self::SavedTable(fault)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Overhang { row, length, below } => write!(
                f,
                "row {row} ({length}) is longer than the row below it ({below}); \
                 lengths go bottom row first"
            ),
            Self::GameOver => f.write_str("the game is over: no square is left"),
            Self::OutsideTable { rows, columns } => write!(
                f,
                "the position spans {rows}x{columns}, and the table covers {TABLE} and {}",
                TABLE.transposed()
            ),
            Self::Poisoned => f.write_str("column 1, row 1 is the poisoned square"),
            Self::NoSuchSquare { column, row } => {
                write!(f, "the bar has no square at column {column}, row {row}")
            }
            Self::TooManyRows { rows, most } => {
                write!(f, "a position has at most {most} rows, not {rows}")
            }
            Self::TooTallToDraw { most } => write!(f, "a picture takes at most {most} rows"),
            Self::MemoryLimit { needed, limit } => {
                write!(
                    f,
                    "solving needs at least {needed} bytes of memory, and the limit is {limit}"
                )
            }
            Self::OutOfMemory { needed } => {
                write!(f, "the system refused the {needed} bytes of memory that solving needs")
            }
            Self::Cancelled => f.write_str("solving was cancelled"),
            Self::OutsideSavedTable => f.write_str("the position does not fit the saved table"),
            Self::NoValues => f.write_str("the table was solved without plies and Grundy values"),
            Self::NoPeriod { needed, limit } => {
                write!(f, "{NO_PERIOD}, and without one {}", Self::MemoryLimit { needed, limit })
            }
            Self::SavedTable(fault) => fault.fmt(f),
            Self::TooLargeForCode { squares, positions, bytes } => write!(
                f,
                "an export as code takes a board of at most {squares} squares and {positions} \
                 positions, in a file of at most {bytes} bytes; CSV and JSON take larger ones"
            ),
        }
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        if let Self::SavedTable(fault) = self { Some(fault) } else { None }
    }
}

/// Why a saved table cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFault {
    /// The bytes do not begin with the signature of a saved table.
    Foreign,
    /// The table uses this version of the format, which is newer than this release can read.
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
