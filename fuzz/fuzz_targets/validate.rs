//! The input validators. What they accept is the case's own text, and so are its smaller cases.

#![no_main]

use presolved::Contest;
use presolved::chomp::ChompContest;
use presolved::dwarves::DwarvesContest;
use presolved::tromino::TrominoContest;

fn check<C: Contest>(bytes: &[u8]) {
    let Ok(case) = C::default().validate(bytes, "input") else { return };
    assert_eq!(format!("{case}\n").as_bytes(), bytes);
    for smaller in C::smaller(&case, Some(1)) {
        assert!(C::default().validate(format!("{smaller}\n").as_bytes(), "smaller").is_ok());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<ChompContest>(bytes);
    check::<TrominoContest>(bytes);
    check::<DwarvesContest>(bytes);
});
