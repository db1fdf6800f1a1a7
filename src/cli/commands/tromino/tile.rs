//! `presolved tromino tile`: a whole tiling of any region.

use std::io::{self, IsTerminal};

use presolved::internal::tromino::Induction;
use presolved::text::{Kind, Writer};
use presolved::tromino::{self, Region};

use super::region::RegionArgs;
use crate::cli::commands::drawing;
use crate::cli::error::{Error, Result, say};
use crate::cli::values::Format;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    region: RegionArgs,
    /// How to print the tiling
    #[arg(long, value_enum, default_value_t = Format::Cells)]
    format: Format,
    #[command(flatten)]
    picture: drawing::Args,
    /// Draw the induction, level by level, on a board of side 2^M with one hole
    #[arg(long, requires = "svg")]
    steps: bool,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let file = self.picture.open(self.region.region.as_deref().as_slice())?;
        let region = self.region.read()?;
        let induction = self.steps.then(|| Induction::new(&region)).transpose()?;
        // A board is tiled or refused at once, but any other region may take a long search.
        if file.is_some() && region.board().is_none() {
            region.check_drawable()?;
        }
        let decision = region.decide(Region::SEARCH_LIMIT);
        if let Err(error @ tromino::Error::Untileable(_)) = decision.tiling() {
            // The answer is no, even for a board that is too large to draw.
            match file.map(|file| (file, decision.picture())) {
                Some((file, Ok(picture))) => file.write_line(picture)?,
                Some((_, Err(limit))) => say(format_args!("note: no picture: {limit}")),
                None => {}
            }
            return Err(error.into());
        }
        let tiling = decision.tiling()?;
        if let Some(file) = file {
            file.write_line(induction.map_or_else(|| decision.picture(), |it| it.picture())?)?;
        }
        let format = match self.format {
            Format::Grid if io::stdout().is_terminal() => tromino::Format::AlignedGrid,
            format => format.into(),
        };
        tiling.write(format, output).map_err(|error| match error.kind() {
            Kind::Limit => Error::failed(format_args!(
                "{error}; `presolved tromino at {} CELL` finds any one piece",
                region.size()
            )),
            _ => error.into(),
        })
    }
}
