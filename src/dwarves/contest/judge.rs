//! The solver's side of the judge's dialogue.

use crate::dwarves::{Colour, Grid, Step, Strategy};
use crate::text::{self, Place, Reader, Writer};

const COLOURS: [(&str, Colour); 2] = [("black", Colour::Black), ("white", Colour::White)];

/// Plays the strategy against a judge, and flushes each line before it reads.
///
/// # Errors
/// If the input breaks its format, or a read or a write fails.
pub fn answer(input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result<(), text::Error> {
    let most = Strategy::guarantee(Grid::CONTEST);
    input.prompt(format_args!(
        "Type the number of points, from 1 to {most}. Then answer each point with black or white."
    ));
    input.skip_titles(|_| false)?;
    let points = input.number(Place::AnyLine, "the number of points", 1..=most.into())?;
    let mut strategy =
        Strategy::new(Grid::CONTEST, points as u32).map_err(|it| input.refuse(it))?;
    loop {
        match strategy.step() {
            Step::Name(point) => {
                writeln!(output, "{} {}", point.x(), point.y())?;
                output.flush()?;
                let what = format_args!("black or white for {point}");
                strategy.observe(input.choice(Place::AnyLine, what, &COLOURS)?);
            }
            Step::Draw(line) => {
                let [from, to] = line.points();
                writeln!(output, "{} {} {} {}", from.x(), from.y(), to.x(), to.y())?;
                return output.flush();
            }
        }
    }
}
