//! A test's file and a solution's side of the dialogue.

#![no_main]

use presolved_fuzz::cli::dwarves::referee::dialogue::Dialogue;
use presolved_fuzz::cli::dwarves::referee::hats::{Hats, Test};
use presolved_fuzz::{Dialect, halves, input, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (test, solution) = halves(bytes);
    _ = read_both_ways(solution, Dialect::Strict, |solution, replies| {
        let mut dialogue = match Test::read(&mut input(test, Dialect::Lenient))? {
            Test::Points(points) => Dialogue::new(points, Hats::Adaptive),
            Test::Hack(colours) => Dialogue::new(colours.len(), Hats::Fixed(colours)),
        };
        dialogue.play(solution, replies)?;
        assert_eq!(dialogue.game.inseparable_from(), None);
        Ok(())
    });
});
