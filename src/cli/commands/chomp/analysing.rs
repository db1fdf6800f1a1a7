//! The flags that set up the library's `Analyst`, and the messages for its errors.

use std::fs::File;
use std::path::PathBuf;

use presolved::chomp::{self, Analyst, TableFile};
use presolved::text;

use super::solving;
use crate::cli::error::{Error, Result};
use crate::cli::os::{memory, streams};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Answer what fits from a table that `solve` has saved
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
    #[command(flatten)]
    solving: solving::Args,
}

/// What is needed to turn the analyst's errors into messages. The errors themselves do not hold the
/// name of the table's file, or say whether the memory limit came from a flag.
pub struct Refusals {
    table: String,
    limit: memory::Limit,
}

impl Args {
    pub fn analyst(&self) -> Result<(Analyst<'static>, Refusals)> {
        let (solver, limit) = self.solving.solver();
        let table = self.table.as_deref().map(|path| streams::name(path).to_string());
        let (mut analyst, refusals) =
            (Analyst::new(solver), Refusals { table: table.unwrap_or_default(), limit });
        if let Some(path) = &self.table {
            let file =
                File::open(path).map_err(|cause| text::Error::reading(&refusals.table, cause))?;
            analyst =
                analyst.with_table(TableFile::open(file).map_err(|error| refusals.word(error))?);
        }
        Ok((analyst, refusals))
    }
}

impl Refusals {
    pub fn word(&self, error: chomp::Error) -> Error {
        match error {
            chomp::Error::SavedTable(fault) => {
                Error::failed(format_args!("{}: {fault}", self.table))
            }
            _ => solving::refusal(error, self.limit),
        }
    }
}
