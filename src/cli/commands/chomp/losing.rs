//! `presolved chomp losing`: the losing positions of a board.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use presolved::chomp::{self, Position};
use presolved::internal::chomp::{Listing, Plot};
use presolved::text::Writer;

use super::solving;
use crate::cli::commands::drawing;
use crate::cli::error::{Error, Result, unless_closed};
use crate::cli::os::signals::Signals;
use crate::cli::values;

#[derive(clap::Args)]
#[command(mut_arg("svg", |it| it.help("Also plot those of a three-row board, in this file")))]
pub struct Args {
    /// A size, as in 4x6, or row lengths from the bottom up, as in 9 7 4
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print only their number
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    picture: drawing::Args,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let rows = values::rows(&self.position)?;
        let (board, listing) =
            (rows.position().ok_or(chomp::Error::GameOver)?, Listing::new(&rows));
        let count = match self.picture.open(&[])? {
            Some(file) => {
                let mut plot = plot_of(board)?;
                let mut listed = Ok(());
                self.visit(board, output, |lengths, output| {
                    plot.add(lengths);
                    if !self.count && listed.is_ok() {
                        listed = listing.write(lengths, output);
                    }
                    Ok(())
                })?;
                file.write_line(plot.picture())?;
                unless_closed(listed)?;
                plot.count()
            }
            None if self.count => {
                self.solving.with_solver(|mut solver| solver.count_losing(board))?
            }
            None => {
                return self
                    .visit(board, output, |lengths, output| Ok(listing.write(lengths, output)?));
            }
        };
        if self.count { Ok(writeln!(output, "{count}")?) } else { Ok(()) }
    }

    /// Calls `visit` with the row lengths of each losing position. A signal such as Ctrl-C stops
    /// the work between two calls, so that the output does not end in half a line.
    fn visit(
        &self,
        board: &Position,
        output: &mut Writer<'_>,
        mut visit: impl FnMut(&[u64], &mut Writer<'_>) -> Result,
    ) -> Result {
        let (signals, mut result) = (Signals::hold_briefly()?, Ok(()));
        // Lines that are printed to the terminal would break up the progress bar.
        let has_bar = self.count || !io::stdout().is_terminal();
        let solved = self.solving.with_solver(|solver| {
            solver.on_progress(solving::until_signal(&signals, has_bar)).for_each_losing(
                board,
                |lengths| {
                    match visit(lengths, output) {
                        Ok(()) if !signals.received() => return ControlFlow::Continue(()),
                        ended => result = ended,
                    }
                    ControlFlow::Break(())
                },
            )
        });
        if signals.received() {
            _ = output.flush();
        }
        solved.and(result)
    }
}

fn plot_of(board: &Position) -> Result<Plot> {
    let size = board.size();
    if Position::rectangle(size)? != *board {
        return Err(Error::failed("--svg plots whole boards of three rows, as in 3x100"));
    }
    Plot::new(size)
        .ok_or_else(|| Error::failed(format_args!("--svg plots boards of three rows, not {size}")))
}
