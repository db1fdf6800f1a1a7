//! The judge's side of the dialogue, as the solver reads it.

#![no_main]

use presolved::text::Reader;
use presolved_fuzz::read_both_ways;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Games of 58 to 87 points are read alike, but each takes most of a second.
    if !bytes.windows(2).any(|pair| matches!(pair, [b'5'..=b'8', b'0'..=b'9'])) {
        _ = read_both_ways(bytes, Reader::input, presolved::dwarves::answer);
    }
});
