//! `presolved dwarves`: the solver's side of the judge's dialogue.

use presolved::dwarves::{Colour, Grid, Step, Strategy};

use crate::cli::input::{Input, Place};
use crate::cli::output::Output;
use crate::cli::{Error, Result};

const COLOURS: [(&str, Colour); 2] = [("black", Colour::Black), ("white", Colour::White)];

pub fn run(input: &mut Input, output: &mut Output<'_>) -> Result {
    let most = Strategy::guarantee(Grid::CONTEST);
    input.prompt(format_args!(
        "Type the number of points, from 1 to {most}. Then answer each point with black or white."
    ));
    let points = input.number(Place::AnyLine, "the number of points", 1..=most.into())?;
    let strategy = Strategy::new(Grid::CONTEST, points as u32).map_err(Error::failed)?;
    // A game is no listing: a judge that stops listening has cut it short.
    play(strategy, input, output).map_err(Error::even_if_closed)
}

fn play(mut strategy: Strategy, input: &mut Input, output: &mut Output<'_>) -> Result {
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
