//! Writes saved tables, and reads them from files.

mod file;
mod rank_set_writer;
pub mod write;

pub use file::TableFile;
pub use rank_set_writer::RankSetWriter;
