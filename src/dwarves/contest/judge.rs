//! The solver's side of the dialogue with the contest's judge. The solver names points one at a
//! time, and the judge answers each with a colour. Then the solver prints a final line, which must
//! separate the black points from the white.

use crate::dwarves::{Colour, Grid, Point, Step, Strategy};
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
    let strategy = Strategy::new(Grid::CONTEST, points as u32).map_err(|it| input.refuse(it))?;
    play(strategy, output, |point| {
        input.choice(Place::AnyLine, format_args!("black or white for {point}"), &COLOURS)
    })
}

/// Prints each point that the strategy names, and then its final line. Each point is flushed before
/// `colour_of` is asked for its colour.
pub fn play(
    mut strategy: Strategy,
    output: &mut Writer<'_>,
    mut colour_of: impl FnMut(Point) -> text::Result<Colour>,
) -> text::Result {
    loop {
        match strategy.step() {
            Step::Name(point) => {
                writeln!(output, "{} {}", point.x(), point.y())?;
                output.flush()?;
                strategy.observe(colour_of(point)?);
            }
            Step::Draw(line) => {
                let [from, to] = line.points();
                writeln!(output, "{} {} {} {}", from.x(), from.y(), to.x(), to.y())?;
                return output.flush();
            }
        }
    }
}
