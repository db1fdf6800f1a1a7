//! Writes a command so that it can be pasted into the system's shell.

use std::ffi::{OsStr, OsString};

use presolved::internal::text::Escaped;

pub fn command_line(words: &[OsString]) -> String {
    let quote = if cfg!(windows) { quote_for_cmd } else { quote_for_posix };
    Vec::from_iter(words.iter().map(|word| quote(word))).join(" ")
}

/// Quotes a word for a POSIX shell. Line ends and tabs are kept, since the word may be a script.
/// Any other control character is replaced by a visible escape, which the shell will not turn back.
fn quote_for_posix(word: &OsStr) -> String {
    let line = |line: &[u8]| {
        Vec::from_iter(line.split(|&it| it == b'\t').map(|it| Escaped(it).to_string())).join("\t")
    };
    let lines = word.as_encoded_bytes().split(|&it| it == b'\n').map(line);
    shlex::try_quote(&Vec::from_iter(lines).join("\n")).expect("a NUL is escaped").into_owned()
}

/// Quotes a word for Windows, where it is parsed twice: first by `cmd.exe`, and then by the
/// program, which splits its own arguments.
///
/// `cmd.exe` has no way to spell a control character, so such a character is replaced by a visible
/// escape.
fn quote_for_cmd(word: &OsStr) -> String {
    let word = Escaped(word.as_encoded_bytes()).to_string();
    if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || r"-_.:/\".contains(it)) {
        return word;
    }
    // The program halves the backslashes before a quote, and an odd one left over escapes the
    // quote. So backslashes that come before a quote are doubled.
    let doubled = |text: &str| format!("{text}{}", &text[text.trim_end_matches('\\').len()..]);
    let quote =
        |text: &str| format!("\"{}\"", Vec::from_iter(text.split('"').map(doubled)).join("\\\""));
    // Quotes do not stop `cmd.exe` from expanding `%PATH%`, but no variable is named `"PATH"`.
    let quoted = Vec::from_iter(word.split('%').map(quote)).join("%");
    if !word.contains('"') {
        return quoted;
    }
    // `cmd.exe` would take an escaped quote as the end of the quoted text. So every character that
    // is special to `cmd.exe` is escaped with a caret.
    let mut line = String::new();
    for character in quoted.chars() {
        line.extend("\"&|<>()^".contains(character).then_some('^'));
        line.push(character);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_for_cmd_get_double_quotes_and_carets() {
        for (word, expected) in [
            (r"C:\work\a.exe", r"C:\work\a.exe"),
            ("", r#""""#),
            ("1 1 3 2 1", r#""1 1 3 2 1""#),
            ("it's a&b", r#""it's a&b""#),
            (r"C:\a b\", r#""C:\a b\\""#),
            (r#"x\"y"#, r#"^"x\\\^"y^""#),
            ("%PATH%", r#"""%"PATH"%"""#),
        ] {
            assert_eq!(quote_for_cmd(word.as_ref()), expected);
        }
    }
}
