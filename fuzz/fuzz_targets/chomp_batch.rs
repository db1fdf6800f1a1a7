//! The lines of `chomp ask --batch`.

#![no_main]

use presolved::chomp::{Analyst, Solver, WithValues};
use presolved::internal::chomp::{Batch, BatchError};
use presolved::text::Reader;

/// Enough for the values of small boards, and too little for slow ones.
const MEMORY_LIMIT: u64 = 1 << 16;

/// Each answer must be the one that its position gets alone.
fn check(bytes: &[u8]) {
    let analyst = || {
        let mut analyst = Analyst::new(Solver::new(MEMORY_LIMIT));
        analyst.set_values(WithValues::IfInstant);
        analyst
    };
    for answer in Batch::new(analyst(), Reader::input(bytes, "input")) {
        match answer {
            Ok(analysis) => assert_eq!(analyst().analyse(analysis.rows.clone()), Ok(analysis)),
            Err(BatchError::Input(error)) => assert!(!error.to_string().contains(char::is_control)),
            Err(BatchError::Unanswered(_)) => {}
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));
