//! `presolved chomp losing`: the losing positions of a board.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use presolved::Size;
use presolved::chomp::Position;

use super::plot::Plot;
use super::solving;
use crate::cli::digits::{end_line, put_number};
use crate::cli::error::unless_closed;
use crate::cli::output::Output;
use crate::cli::{Result, drawing, values};

#[derive(clap::Args)]
#[command(mut_arg("svg", |it| it.help("Also plot those of a three-row board, in this file")))]
pub struct Args {
    /// The board, as ROWSxCOLUMNS
    #[arg(value_parser = values::size)]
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
    pub fn run(self, output: &mut Output<'_>) -> Result {
        let board = Position::rectangle(self.size)?;
        let count = match &self.picture.svg {
            Some(path) => {
                let mut plot = Plot::new(self.size)?;
                let mut listed = Ok(());
                self.visit(&board, |lengths| {
                    plot.add(lengths);
                    if !self.count && listed.is_ok() {
                        listed = write_position(lengths, self.size.rows(), output);
                    }
                    Ok(())
                })?;
                plot.draw().save(path)?;
                unless_closed(listed)?;
                plot.count
            }
            None if self.count => self.solving.with_solver(|solver| solver.count_losing(&board))?,
            None => {
                return self
                    .visit(&board, |lengths| write_position(lengths, self.size.rows(), output));
            }
        };
        if self.count { writeln!(output, "{count}") } else { Ok(()) }
    }

    fn visit(&self, board: &Position, mut visit: impl FnMut(&[u64]) -> Result) -> Result {
        let mut result = Ok(());
        self.solving.with_progress(self.count || !io::stdout().is_terminal(), |solver| {
            solver.for_each_losing(board, |lengths| {
                result = visit(lengths);
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        result
    }
}

/// A length for each of the board's rows, so that the lines form a table.
fn write_position(lengths: &[u64], rows: u64, output: &mut Output<'_>) -> Result {
    (0..rows as usize).try_for_each(|row| {
        output.write_with(|slot| {
            let end = put_number(slot, 0, lengths.get(row).copied().unwrap_or(0));
            if row + 1 == rows as usize { end_line(slot, end) } else { end }
        })
    })
}
