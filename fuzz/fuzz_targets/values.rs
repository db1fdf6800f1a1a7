//! Sizes, cells and positions. Whatever parses must display as text that parses to the same.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use presolved::Size;
use presolved::chomp::Position;
use presolved::tromino::Cell;

fn round_trip<T: FromStr<Err: Debug + Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>().unwrap(), value),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Size>(text);
    round_trip::<Cell>(text);
    round_trip::<Position>(text);
});
