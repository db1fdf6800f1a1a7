//! A test's file and a solution's side of the dialogue.

#![no_main]

use presolved::dwarves::{Referee, Test};
use presolved::text::Reader;
use presolved_fuzz::{halves, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (test, solution) = halves(bytes);
    _ = read_both_ways(solution, Reader::output, |solution, replies| {
        let test = Test::read(&mut Reader::input(test, "test"))?;
        assert_eq!(Test::read(&mut Reader::input(test.to_string().as_bytes(), "again"))?, test);
        let mut referee = Referee::new(test.points(), test.hats());
        let verdict = referee.play(solution, replies)?;
        assert!(!verdict.is_accepted() || referee.game().inseparable_from().is_none());
        Ok(())
    });
});
