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
        let decision = self.region.read()?.decide(Region::SEARCH_LIMIT);
        let counter = decision.counter()?;
        let limit = self.memory.limit();
        if counter.memory() > limit.bytes {
            // The count may well be 0, which no memory would be needed to say.
            if let Err(undecided @ tromino::Error::Undecided { .. }) = decision.tiling() {
                let advice = "the region is also too wide to count in the memory at hand";
                return Err(Error::from(undecided).with_advice(Some(advice.into())));
            }
            return Err(limit.exceeded(counter.memory()));
        }
        let mut progress = Progress::new("counting");
        let count = counter.count(move |share| {
            progress.show(share);
            Ok(())
        });
        let count = count.map_err(|error| match error {
            tromino::Error::OutOfMemory { needed } => memory::refused(needed),
            _ => error.into(),
        })?;
        Ok(writeln!(output, "{count}")?)
    }
}
