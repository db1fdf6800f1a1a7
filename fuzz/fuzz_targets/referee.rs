//! A test's file and a solution's side of the dialogue, played live and then checked.

#![no_main]

use std::cell::Cell;

use presolved::dwarves::{self, Referee, Test};
use presolved::internal::dwarves::RefereeRecord;
use presolved::text::Reader;
use presolved_fuzz::oracle::judge::{self, Ruling};
use presolved_fuzz::{check, for_oracle, halves, read_both_ways};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (test, solution) = halves(bytes);
    let played = Cell::new(Ruling::BadTest);
    let (_, replies) = read_both_ways(solution, Reader::output, |solution, replies| {
        let test = Test::read(&mut Reader::input(test, "test"))?;
        assert_eq!(Test::read(&mut Reader::input(test.to_string().as_bytes(), "again"))?, test);
        let mut referee = Referee::new(test.points(), test.hats());
        let verdict = referee.play(solution, replies)?;
        assert!(!verdict.is_accepted() || referee.game().inseparable_from().is_none());
        let moves = referee.moves(verdict.is_accepted());
        let replayed = Referee::new(test.points(), test.hats())
            .replay(&mut Reader::output(moves.as_bytes(), "moves"))?;
        assert_eq!(replayed.is_accepted(), verdict.is_accepted());
        played.set(Ruling::accepted_if(verdict.is_accepted()));
        Ok(())
    });
    if let Some((test, output)) = for_oracle(bytes, judge::dwarves::Test::parse) {
        let replies = replies.as_bytes();
        assert_eq!(played.get(), test.judge_live(output, replies));
        assert_eq!(check(bytes, dwarves::check), test.judge(output, replies));
    }
});
