//! `presolved tromino tile`: a whole tiling of any region.

use std::io::{self, IsTerminal};

use anstream::AutoStream;
use clap::builder::styling::{Ansi256Color, AnsiColor, Style};
use presolved::internal::tromino::{Fill, Induction, check_drawable, sketch, sketch_width};
use presolved::text::{Kind, Writer};
use presolved::tromino::{self, Region};
use ratatui::crossterm::terminal;

use super::region::RegionArgs;
use crate::cli::commands::drawing;
use crate::cli::error::{Error, Result, say, unless_closed};
use crate::cli::os::streams::STDOUT;

/// The nearest of a terminal's 256 colours to those of the SVG picture.
const PIECE_COLOURS: [u8; 9] = [110, 209, 222, 72, 218, 117, 149, 176, 253];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    region: RegionArgs,
    /// How to print the tiling [default: picture on a terminal that is wide enough, or else cells]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    picture: drawing::Args,
    /// Draw the induction, level by level, on a board of side 2^M with one hole
    #[arg(long, requires = "svg")]
    steps: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A line for each piece: the row and column of its three cells
    Cells,
    /// The board as piece numbers, with 0 for a hole
    Grid,
    /// The pieces in outline, or the cells that rule a tiling out
    Picture,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let file = self.picture.open(self.region.region.as_deref().as_slice())?;
        let region = self.region.read()?;
        let induction = self.steps.then(|| Induction::new(&region)).transpose()?;
        let format = self.format.unwrap_or_else(|| usual_format(&region));
        // A rectangle with at most one hole is decided at once. Any other region may take a long
        // search, so check first that its picture can be drawn.
        if (file.is_some() || format == Format::Picture) && region.board().is_none() {
            check_drawable(region.size())?;
        }
        let decision = region.decide(Region::SEARCH_LIMIT);
        if let Err(error @ tromino::Error::Untileable(_)) = decision.tiling() {
            // That there is no tiling is reported even if the board is too large to draw.
            if let Err(limit) = check_drawable(region.size()) {
                if file.is_some() || format == Format::Picture {
                    say(format_args!("note: no picture: {limit}"));
                }
                return Err(error.into());
            }
            if let Some(file) = file {
                file.write_line(decision.picture()?)?;
            }
            if format == Format::Picture {
                show(&sketch(&decision, coloured)?)?;
            }
            return Err(error.into());
        }
        let tiling = decision.tiling()?;
        if let Some(file) = file {
            file.write_line(induction.map_or_else(|| decision.picture(), |it| it.picture())?)?;
        }
        let listing = match format {
            Format::Picture => return show(&sketch(&decision, coloured)?),
            Format::Cells => tromino::Format::Cells,
            Format::Grid if io::stdout().is_terminal() => tromino::Format::AlignedGrid,
            Format::Grid => tromino::Format::Grid,
        };
        tiling.write(listing, output).map_err(|error| match error.kind() {
            Kind::Limit => Error::failed(format_args!(
                "{error}; `presolved tromino at {} CELL` finds any one piece",
                region.size()
            )),
            _ => error.into(),
        })
    }
}

/// The format when no flag gives one. It is a picture if the output is a terminal that is wide
/// enough. The height does not matter, since a tall picture scrolls, but a wide one would wrap.
fn usual_format(region: &Region) -> Format {
    let fits = |width| terminal::size().is_ok_and(|(columns, _)| width <= usize::from(columns));
    let is_drawn = io::stdout().is_terminal() && sketch_width(region.size()).is_ok_and(fits);
    if is_drawn { Format::Picture } else { Format::Cells }
}

fn show(sketch: &str) -> Result {
    // This stream strips the colours if standard output is not a terminal, or the user has turned
    // them off.
    let mut terminal = Writer::new(AutoStream::auto(io::stdout()), STDOUT);
    unless_closed(terminal.write(sketch.as_bytes()).and_then(|()| terminal.flush()))
}

fn coloured(fill: Fill, text: &str) -> String {
    let style = match fill {
        Fill::Piece(number) => {
            Style::new().bg_color(Some(Ansi256Color(PIECE_COLOURS[usize::from(number)]).into()))
        }
        Fill::Obstacle => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
    };
    format!("{style}{text}{style:#}")
}
