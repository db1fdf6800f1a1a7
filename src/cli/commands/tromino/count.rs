//! `presolved tromino count`: the number of tilings.

use presolved::text::Writer;
use presolved::tromino::{self, Region};

use super::region::RegionArgs;
use crate::cli::error::{Error, Result};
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
        let (region, limit) = (self.region.read()?, self.memory.limit());
        let mut progress = Progress::new("counting");
        let count = region.count(limit.bytes, move |share| {
            progress.show(share);
            Ok(())
        });
        let count = count.map_err(|error| match error {
            tromino::Error::MemoryLimit { is_undecided: true, .. } => {
                let advice = "the region is also too wide to count in the memory at hand";
                Error::from(tromino::Error::Undecided { limit: Region::SEARCH_LIMIT })
                    .with_advice(Some(advice.into()))
            }
            tromino::Error::MemoryLimit { needed, .. } => limit.exceeded(needed),
            tromino::Error::OutOfMemory { needed } => memory::refused(needed),
            _ => error.into(),
        })?;
        Ok(writeln!(output, "{count}")?)
    }
}
