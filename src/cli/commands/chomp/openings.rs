//! `presolved chomp openings`: the winning first bites of many rectangles.

use presolved::Size;
use presolved::chomp::Opening;
use presolved::text::Writer;

use super::solving;
use crate::cli::error::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The largest rectangle, as ROWSxCOLUMNS
    size: Size,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let openings = self.solving.with_solver(|mut solver| solver.openings(self.size))?;
        writeln!(output, "rows,columns,column,row")?;
        Ok(openings.into_iter().try_for_each(|Opening { size, bite, .. }| {
            writeln!(output, "{},{},{},{}", size.rows(), size.columns(), bite.column(), bite.row())
        })?)
    }
}
