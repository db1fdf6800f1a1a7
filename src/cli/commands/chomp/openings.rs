//! `presolved chomp openings`: the winning first bites of many rectangles.

use presolved::Size;
use presolved::chomp::Openings;
use presolved::text::Writer;

use super::solving;
use crate::cli::error::{Result, say};
use crate::cli::os::signals::Signals;

#[derive(clap::Args)]
pub struct Args {
    /// The largest rectangle, as ROWSxCOLUMNS
    size: Size,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Writer<'_>) -> Result {
        let signals = Signals::hold()?;
        let Openings { bites, finished, .. } = self.solving.with_solver(|solver| {
            solver.on_progress(solving::until_signal(&signals, true)).openings(self.size)
        })?;
        // Writing the list may block on a full pipe, so from here on a new signal must end the
        // process at once.
        signals.stop_holding();
        match finished {
            Some(size) if size == self.size => {}
            Some(size) => {
                say(format_args!("presolved: interrupted; the list is complete for {size}"))
            }
            None => say("presolved: interrupted before any width was finished"),
        }
        writeln!(output, "rows,columns,column,row")?;
        bites.into_iter().try_for_each(|(size, bite)| {
            writeln!(output, "{},{},{},{}", size.rows(), size.columns(), bite.column(), bite.row())
        })?;
        Ok(output.flush()?)
    }
}
