//! `presolved chomp openings`: the winning first bites of many rectangles.

use presolved::Size;
use presolved::chomp::Opening;

use super::solving;
use crate::cli::output::Output;
use crate::cli::{Result, values};

#[derive(clap::Args)]
pub struct Args {
    /// The largest rectangle, as ROWSxCOLUMNS
    #[arg(value_parser = values::size)]
    size: Size,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result {
        let openings = self.solving.with_solver(|solver| solver.openings(self.size))?;
        writeln!(output, "rows,columns,column,row")?;
        openings.into_iter().try_for_each(|Opening { size, bite, .. }| {
            writeln!(output, "{},{},{},{}", size.rows(), size.columns(), bite.column(), bite.row())
        })
    }
}
