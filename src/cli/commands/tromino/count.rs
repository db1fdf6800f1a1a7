//! `presolved tromino count`: the number of tilings.

use std::ops::ControlFlow;

use presolved::text::Writer;
use presolved::tromino;

use super::region::RegionArgs;
use crate::cli::error::Result;
use crate::cli::os::memory;
use crate::cli::os::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    region: RegionArgs,
    #[command(flatten)]
    memory: memory::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let (counter, limit) = (self.region.read()?.counter()?, self.memory.limit());
        if counter.memory() > limit.bytes {
            return Err(limit.exceeded(counter.memory()));
        }
        let mut progress = Progress::new("counting");
        let count = counter.count_with_progress(move |share| {
            progress.show(share);
            ControlFlow::Continue(())
        });
        let count = count.map_err(|error| match error {
            tromino::Error::OutOfMemory { needed } => memory::refused(needed),
            _ => error.into(),
        })?;
        Ok(writeln!(output, "{count}")?)
    }
}
