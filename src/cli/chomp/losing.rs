//! `presolved chomp losing`: the losing positions of a board.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use presolved::Size;
use presolved::chomp::{Plot, Position};
use presolved::text::{self, Writer};

use super::solving;
use crate::cli::drawing;
use crate::cli::error::{Error, Result, unless_closed};

#[derive(clap::Args)]
#[command(mut_arg("svg", |it| it.help("Also plot those of a three-row board, in this file")))]
pub struct Args {
    /// The board, as ROWSxCOLUMNS
    size: Size,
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
        let board = Position::rectangle(self.size)?;
        let count = match self.picture.open()? {
            Some(file) => {
                let mut plot = Plot::new(self.size).ok_or_else(|| {
                    Error::failed(format_args!(
                        "--svg plots boards of three rows, not {}",
                        self.size
                    ))
                })?;
                let mut listed = Ok(());
                self.visit(&board, |lengths| {
                    plot.add(lengths);
                    if !self.count && listed.is_ok() {
                        listed = write_position(lengths, self.size.rows(), output);
                    }
                    Ok(())
                })?;
                file.write_line(plot.picture())?;
                unless_closed(listed)?;
                plot.count()
            }
            None if self.count => {
                self.solving.with_solver(|mut solver| solver.count_losing(&board))?
            }
            None => {
                return self.visit(&board, |lengths| {
                    Ok(write_position(lengths, self.size.rows(), output)?)
                });
            }
        };
        if self.count { Ok(writeln!(output, "{count}")?) } else { Ok(()) }
    }

    fn visit(&self, board: &Position, mut visit: impl FnMut(&[u64]) -> Result) -> Result {
        let mut result = Ok(());
        self.solving.with_progress(self.count || !io::stdout().is_terminal(), |mut solver| {
            solver.for_each_losing(board, |lengths| {
                result = visit(lengths);
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        result
    }
}

/// A length for each of the board's rows, so that the lines form a table.
fn write_position(
    lengths: &[u64],
    rows: u64,
    output: &mut Writer<'_>,
) -> std::result::Result<(), text::Error> {
    output.write_numbers((0..rows as usize).map(|row| lengths.get(row).copied().unwrap_or(0)))
}
