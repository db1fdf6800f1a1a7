//! The `--svg` flag.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::cli::error::Result;
use crate::cli::os::files::Destination;
use crate::cli::values;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Also draw a picture, in this file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(values::named_file))]
    svg: Option<PathBuf>,
}

impl Args {
    /// Opens the picture's file, if `--svg` was given. Call this before any long work, so that a
    /// file that cannot be written is reported early.
    pub fn open(&self, inputs: &[&Path]) -> Result<Option<Destination>> {
        self.svg.as_deref().map(|path| Destination::open(path, inputs)).transpose()
    }
}
