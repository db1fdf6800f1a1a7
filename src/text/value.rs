//! Parses numbers and lists of numbers as people type them, in an argument or in a file.

use core::fmt;

use super::escape::Excerpt;

/// Why some text could not be parsed as a size, a cell or a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError(Flaw);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Flaw {
    Plain(&'static str),
    NotANumber { what: &'static str, found: Excerpt },
    TooLarge { what: &'static str, found: Excerpt },
    Thousands(Excerpt),
}

/// Turns a full-width character, as East Asian keyboards type them, into its ASCII equivalent. Any
/// other character is unchanged.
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

/// Whether a character is a sign between a size's rows and its columns.
pub fn is_times(character: char) -> bool {
    matches!(narrow(character), 'x' | 'X' | '×' | '*')
}

/// Whether a character is a letter. A letter in a Windows code page is decoded as U+FFFD, so that
/// character counts as a letter too.
#[cfg(feature = "std")]
pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER
}

pub fn is_digit(character: char) -> bool {
    narrow(character).is_ascii_digit()
}

/// Parses a whole number, and ignores any separators around it. `what` names the number in an
/// error.
pub fn number(text: &str, what: &'static str) -> Result<u64, ParseError> {
    let word = text.trim_matches(is_separator);
    let found = || Excerpt::new(word.as_bytes());
    let digits = word.strip_prefix(|it| narrow(it) == '+').unwrap_or(word);
    if digits.is_empty() || !digits.chars().all(is_digit) {
        let grouped = neighbours(word).find(Neighbours::may_be_one_number);
        let not_a_number = ParseError(Flaw::NotANumber { what, found: found() });
        return Err(grouped.map_or(not_a_number, Neighbours::refusal));
    }
    let mut values = digits.chars().map(|digit| u64::from(narrow(digit) as u8 - b'0'));
    let number = values.try_fold(0_u64, |sum, value| sum.checked_mul(10)?.checked_add(value));
    number.ok_or_else(|| ParseError(Flaw::TooLarge { what, found: found() }))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Fails if a list's punctuation suggests that it is not one plain list of numbers, as when a
/// spreadsheet's cell is empty or two lists are run together. A list has no fixed length, so such a
/// mistake would not show as a wrong count of numbers.
pub fn check_list(text: &str) -> Result<(), ParseError> {
    const EMPTY_CELL: ParseError = ParseError::new("a cell before the last number is empty");
    let indent = &text[..text.find(|it| !is_separator(it)).unwrap_or(0)];
    if indent.contains(|it| ",;".contains(narrow(it))) {
        return Err(EMPTY_CELL);
    }
    let (mut separator, mut is_quoted) = (None, indent.matches(is_quote).count() % 2 == 1);
    for pair in neighbours(text) {
        pair.check_thousands()?;
        let gap = pair.gap.chars().map(|it| if is_quote(it) { '"' } else { narrow(it) });
        let count = |character: char| gap.clone().filter(|&it| it == character).count();
        let strongest = "\n;,\t".chars().find(|&character| count(character) > 0);
        if "()[]".chars().any(|bracket| count(bracket) > 0) || pair.gap.chars().all(is_quote) {
            return Err(ParseError::new(
                "expected one list, found a bracket or a quote between two numbers",
            ));
        }
        // Empty cells after the last number do not count: a spreadsheet pads its short rows.
        if count(',') + count(';') > 1
            || strongest == Some('\t') && (count('\t') > 1 || indent.contains('\t'))
        {
            return Err(EMPTY_CELL);
        }
        // A separator inside quotes counts as a different kind from the same character outside
        // them.
        let kind = (strongest, is_quoted && count('"') == 0);
        is_quoted ^= count('"') % 2 == 1;
        if separator.replace(kind).is_some_and(|earlier| earlier != kind) {
            return Err(ParseError::new(
                "the mix of separators may stand for several lists; use one kind between all numbers",
            ));
        }
    }
    Ok(())
}

/// An error that points out a possible thousands separator in the text, if it has one. `1,500` is
/// read as two numbers, which can explain a number too many or a number too small.
pub fn thousands_hint(text: &str) -> Option<ParseError> {
    neighbours(text).find(|it| it.may_be_one_number() && it.gap != " ").map(Neighbours::refusal)
}

/// Two words in a row, and the separators between them.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    both: &'a str,
    left: &'a str,
    gap: &'a str,
    right: &'a str,
}

pub fn neighbours(text: &str) -> impl Iterator<Item = Neighbours<'_>> {
    let mut rest = text.trim_start_matches(is_separator);
    words(text).zip(words(text).skip(1)).map(move |(left, right)| {
        let next = rest[left.len()..].trim_start_matches(is_separator);
        let start = rest.len() - next.len();
        let (both, gap) = (&rest[..start + right.len()], &rest[left.len()..start]);
        rest = next;
        Neighbours { both, left, gap, right }
    })
}

impl Neighbours<'_> {
    /// Fails if the two words are more likely one number with a thousands separator, as `1,000`,
    /// `1 024` and `100 000` are. The evidence is that a number seldom starts with a zero, and that
    /// a narrow space has no other use between digits.
    pub fn check_thousands(self) -> Result<(), ParseError> {
        let is_likely = is_padded(self.right) || matches!(self.gap, "\u{2009}" | "\u{202f}");
        if is_likely && self.may_be_one_number() { Err(self.refusal()) } else { Ok(()) }
    }

    /// Whether the gap could be a thousands separator.
    fn may_be_one_number(&self) -> bool {
        let digits = |word: &str| word.chars().all(is_digit).then(|| word.chars().count());
        let mut gap = self.gap.chars().map(narrow);
        let separates = |character: char| {
            character == ',' || character.is_whitespace() && !character.is_control()
        };
        matches!((digits(self.left), digits(self.right)), (Some(1..=3), Some(3)))
            && !is_padded(self.left)
            && gap.next().is_some_and(separates)
            && gap.next().is_none()
    }

    fn refusal(self) -> ParseError {
        ParseError(Flaw::Thousands(Excerpt::new(self.both.as_bytes())))
    }
}

fn is_padded(digits: &str) -> bool {
    digits.starts_with(|it| narrow(it) == '0')
}

impl ParseError {
    pub(crate) const fn new(message: &'static str) -> Self {
        Self(Flaw::Plain(message))
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Flaw::Plain(message) => f.write_str(message),
            Flaw::NotANumber { what, found } => {
                write!(f, "expected {what}, a whole number, found {found}")
            }
            Flaw::TooLarge { what, found } => {
                write!(f, "expected {what} up to {}, found {found}", u64::MAX)
            }
            Flaw::Thousands(found) => write!(
                f,
                "{found} looks like one number with a thousands separator; write it without, \
                 or put a comma and a space between numbers"
            ),
        }
    }
}

impl core::error::Error for ParseError {}
