//! Writes a command so that it can be pasted into the system's shell.

use std::ffi::{OsStr, OsString};

use presolved::text::Escaped;

pub fn command_line(words: &[OsString]) -> String {
    Vec::from_iter(words.iter().map(|word| quote(word))).join(" ")
}

/// What a terminal would not simply print is left to `printf`. A line end stays, since the shell
/// would drop it from `printf`'s output.
fn quote(word: &OsStr) -> String {
    let spelled = |bytes: &[u8]| {
        let octal = String::from_iter(bytes.iter().map(|byte| format!("\\{byte:03o}")));
        format!("\"$(printf '{octal}')\"")
    };
    let quoted = |text: &str| shlex::try_quote(text).expect("no argument holds a NUL").into_owned();
    let (mut line, mut plain) = (String::new(), String::new());
    for chunk in word.as_encoded_bytes().utf8_chunks() {
        let characters = chunk.valid().split_inclusive(|_| true).map(str::as_bytes);
        for bytes in characters.chain([chunk.invalid()]) {
            match str::from_utf8(bytes) {
                Ok(text) if text == "\n" || Escaped(bytes).to_string() == text => plain += text,
                _ if plain.is_empty() => line += &spelled(bytes),
                _ => line += &(quoted(&std::mem::take(&mut plain)) + &spelled(bytes)),
            }
        }
    }
    if plain.is_empty() && !line.is_empty() { line } else { line + &quoted(&plain) }
}
