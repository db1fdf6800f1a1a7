//! What each character means in an input.

/// The signs between a size's rows and its columns.
const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// The ASCII twin of a full-width character, as East Asian keyboards type them.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    }
}

/// Whether a character separates the words of an input.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_quote(character) || ",;()[]".contains(narrow(character))
}

pub fn is_quote(character: char) -> bool {
    matches!(narrow(character), '"' | '“' | '”')
}

pub fn is_times(character: char) -> bool {
    TIMES.contains(&narrow(character))
}

/// Whether a separator other than a plain space is also used between the thousands of a number.
pub fn separates_thousands(character: char) -> bool {
    matches!(narrow(character), ',' | '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}')
}

pub fn is_digit(character: char) -> bool {
    narrow(character).is_ascii_digit()
}
