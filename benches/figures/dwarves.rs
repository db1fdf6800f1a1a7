//! Whole games of dwarves.

use presolved::dwarves::{Colour, Grid, Step, Strategy};
use presolved::internal::dwarves::Game;

use crate::measure::{PRESOLVED, Run, medians, report, scratch_file, seconds};

pub fn run() {
    println!("Dwarves");
    for (points, rounds) in [(30, 201), (57, 201), (87, 3)] {
        let replies = scratch_file(
            "dwarves.in",
            &format!("{points}\n{}", "black\nwhite\nwhite\n".repeat(29)),
        );
        let refereed = format!("dwarves referee --points {points} --");
        let runs = [
            Run::new(PRESOLVED, "dwarves").reading(&replies),
            Run::new(PRESOLVED, &refereed).file(PRESOLVED.as_ref()).file("dwarves".as_ref()),
        ];
        let times = medians(&runs, rounds);
        report(
            format_args!("{points} points, the solver's process"),
            format_args!("{:.1} ms", times[0] * 1e3),
        );
        report(
            format_args!("{points} points, against the adaptive referee"),
            format_args!("{:.1} ms", times[1] * 1e3),
        );
    }
    // Long runs of one colour lead to the sparse directions next to simple fractions.
    let mut random = fastrand::Rng::with_seed(1);
    let switches = (1..87).step_by(6).map(|turn| u128::MAX << turn);
    let colourings: Vec<u128> = switches
        .flat_map(|bits| [bits, bits ^ 1 << 29])
        .chain((0..10).map(|_| random.u128(..)))
        .collect();
    let slowest = colourings.iter().map(|&bits| seconds(1, || play(bits))).fold(0.0, f64::max);
    report(
        format_args!("87 points, the slowest of {} colourings", colourings.len()),
        format_args!("{slowest:.2} s"),
    );
}

fn play(white_turns: u128) {
    let (mut strategy, mut game) =
        (Strategy::new(Grid::CONTEST, 87).unwrap(), Game::new(Grid::CONTEST));
    loop {
        match strategy.step() {
            Step::Name(point) => {
                let is_white = white_turns >> game.named().len() & 1 == 1;
                let colour = if is_white { Colour::White } else { Colour::Black };
                game.name(point, colour).unwrap();
                strategy.observe(colour);
            }
            Step::Draw(line) => return game.check(line).unwrap(),
        }
    }
}
