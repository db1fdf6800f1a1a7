//! The input validators. What they accept is the case's own text, and so are its smaller cases.

#![no_main]

use presolved::dwarves::Test;
use presolved::suite::{Case, ChompCase, TrominoCase, validate};

fn check<C: Case>(bytes: &[u8]) {
    let Ok(case) = validate::<C>(bytes, "input") else { return };
    assert_eq!(format!("{case}\n").as_bytes(), bytes);
    for smaller in case.smaller(Some(1)) {
        assert!(validate::<C>(format!("{smaller}\n").as_bytes(), "smaller").is_ok());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<ChompCase>(bytes);
    check::<TrominoCase>(bytes);
    check::<Test>(bytes);
});
