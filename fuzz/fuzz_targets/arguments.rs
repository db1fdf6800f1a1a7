//! The values that arguments take, and the command line around them.

#![no_main]

use presolved_fuzz::cli::{Command, values};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(size) = values::size(text) {
        assert_eq!(values::size(&size.to_string()), Ok(size));
    }
    _ = (values::cell(text), values::bytes(text), values::seconds(text));
    let words: Vec<String> = text.split(' ').map(String::from).collect();
    _ = values::row_lengths(&words);
    let arguments: Vec<_> = ["presolved".into()].into_iter().chain(words).map(Into::into).collect();
    _ = Command::from_arguments(&arguments);
});
