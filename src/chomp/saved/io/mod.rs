//! Writes saved tables, and reads them from files.

mod file;

pub use file::TableFile;
