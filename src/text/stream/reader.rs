//! The reader that every text format is parsed with. It also writes the messages for errors in
//! them.

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;

use super::decode::Decoder;
use super::scan::{Dialect, LONGEST_WORD, Next, Scanner};
use crate::text::escape::Excerpt;
use crate::text::{Error, Kind, Located, Result, value};

/// Every number that the reader can hold.
pub const ANY: RangeInclusive<u64> = 0..=u64::MAX;

/// The most lines that `skip_titles` skips. This allows for a title and a few lines about the file.
const MOST_TITLES: usize = 6;

/// Where the next word may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    ThisLine,
    AnyLine,
}

/// Reads text in constant memory, and names the file and the line in every error about its format.
///
/// ```
/// use presolved::text::{Reader, Writer};
///
/// let mut answers = Vec::new();
/// let mut input = Reader::input("1\r\n1; 97; 64; 35".as_bytes(), "pasted");
/// presolved::chomp::answer(&mut input, &mut Writer::new(&mut answers, "answers"))?;
/// assert_eq!(answers, b"1 W 51 1\n");
/// # Ok::<(), presolved::text::Error>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    name: String,
    is_typed: bool,
    /// The line of the last word that was found. An error names this line even if blank lines
    /// follow.
    line: u64,
    on_note: Box<dyn FnMut(&str) + 'a>,
}

impl<'a> Reader<'a> {
    /// A lenient reader, for an input. It accepts what people, editors and spreadsheets do to text,
    /// such as commas between numbers. Errors call the text by `name`.
    pub fn input(source: impl Read + 'a, name: impl Into<String>) -> Self {
        Self::new(Scanner::new(Box::new(Decoder::new(source)), Dialect::Lenient), name.into())
    }

    /// A strict reader, for a contestant's output. It accepts only what a contest's judge would.
    pub fn output(source: impl Read + 'a, name: impl Into<String>) -> Self {
        Self::new(Scanner::new(Box::new(Decoder::new(source)), Dialect::Strict), name.into())
    }

    /// Like [`input`](Self::input), for text that is already decoded and has no byte-order mark.
    pub fn input_str(text: &'a str, name: impl Into<String>) -> Self {
        Self::new(Scanner::new(Box::new(text), Dialect::Lenient), name.into())
    }

    /// Like [`output`](Self::output), for text that is already decoded and has no byte-order mark.
    pub fn output_str(text: &'a str, name: impl Into<String>) -> Self {
        Self::new(Scanner::new(Box::new(text), Dialect::Strict), name.into())
    }

    /// Sets a callback for notes. A note is a message for the user that does not stop the reading,
    /// such as that a title was skipped.
    #[must_use]
    pub fn on_note(self, callback: impl FnMut(&str) + 'a) -> Self {
        Self { on_note: Box::new(callback), ..self }
    }

    /// Tells the reader that a person is typing the text at a terminal. A [note](Self::on_note)
    /// then tells them what to type, and the reader does not wait for them to close the input.
    #[must_use]
    pub fn typed(self) -> Self {
        Self { is_typed: true, ..self }
    }

    fn new(scanner: Scanner<'a>, name: String) -> Self {
        let on_note = Box::new(|_: &str| {});
        Self { scanner, name, is_typed: false, line: 1, on_note }
    }

    pub(crate) fn note(&mut self, message: impl Display) {
        (self.on_note)(&message.to_string());
    }

    /// Says what to type, if a person is typing.
    pub(crate) fn prompt(&mut self, message: impl Display) {
        if self.is_typed {
            self.note(message);
        }
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// Skips blank lines, and titles such as `Sample Input`, and returns the last title. A title is
    /// a line that starts with a letter. Skipping stops at a line for which `may_be_data` is true.
    pub(crate) fn skip_titles(
        &mut self,
        may_be_data: impl Fn(&str) -> bool,
    ) -> Result<Option<String>> {
        let (mut titles, mut last) = (0, None);
        while titles < MOST_TITLES && !self.is_typed {
            let line = self.scanner.peek_heading().map_err(|cause| self.failure(cause))?;
            let is_blank = |line: &str| value::words(line).next().is_none();
            // A bracket may open a list that spans lines, which the format must see.
            let line = line.filter(|it| !is_blank(it) || !it.contains(['[', '(']));
            let Some(line) = line.filter(|it| is_blank(it) || !may_be_data(it)) else { break };
            if !is_blank(&line) {
                self.line = self.scanner.line;
                let title = Excerpt::new(line.trim().as_bytes());
                self.note(self.locate(format_args!("skipped the title {title}")));
                (titles, last) = (titles + 1, Some(line));
            }
            self.append_line(&mut String::new(), usize::MAX)?;
        }
        Ok(last)
    }

    /// Appends the next line to `text`, with a line end, and returns whether there was a line.
    /// Full-width characters become ASCII, and wide and no-break spaces become plain spaces. It
    /// fails if `text` grows past `most_bytes`.
    pub(crate) fn append_line(&mut self, text: &mut String, most_bytes: usize) -> Result<bool> {
        let (line, start) = (self.scanner.line, text.len());
        loop {
            let plain = self.scanner.take_plain_text();
            // Room is also reserved for the one character that is pushed below.
            if text.try_reserve(plain.len() + size_of::<char>()).is_err() {
                return Err(self.refuse_line(line, "the system refused the memory for this text"));
            }
            *text += plain;
            let next = self.scanner.take_character().map_err(|cause| self.failure(cause))?;
            if next.is_none() && text.len() == start {
                return Ok(false);
            }
            self.line = line;
            let next = match next.unwrap_or('\n') {
                '\u{a0}' | '\u{2007}' | '\u{3000}' => ' ',
                next => value::narrow(next),
            };
            if text.len() > most_bytes {
                return Err(
                    self.refuse(format_args!("the text is past the limit of {most_bytes} bytes"))
                );
            }
            text.push(next);
            if next == '\n' {
                return Ok(true);
            }
        }
    }

    /// Whether the next call of [`numbers`](Self::numbers) may block until the source sends more.
    #[inline]
    pub(crate) fn may_wait_for_record(&self) -> bool {
        self.scanner.may_wait_for_record()
    }

    /// Whether reading the next line may block until the source sends more.
    pub(crate) fn may_wait_for_line(&self) -> bool {
        self.scanner.may_wait_for_line()
    }

    /// Skips to the next word, and returns whether there is one in `place`.
    #[inline(always)]
    pub(crate) fn has_word(&mut self, place: Place) -> Result<bool> {
        let found = match place {
            Place::ThisLine => self.scanner.seek_on_line().map(|next| next == Next::Word),
            Place::AnyLine => self.scanner.seek(),
        };
        let found = found.map_err(|cause| self.failure(cause))?;
        if found {
            self.line = self.scanner.line;
        }
        Ok(found)
    }

    /// Reads a word without parsing it. `what` names the word in an error, as in "the hole's row".
    pub(crate) fn word(&mut self, place: Place, what: impl Display) -> Result<&str> {
        if !self.has_word(place)? {
            let at_line_end = matches!(self.scanner.seek_on_line(), Ok(Next::LineEnd));
            let end = if at_line_end { "line" } else { self.role() };
            let refusal = self.refuse(format_args!("expected {what}, found the end of the {end}"));
            return Err(self.suspect_thousands(refusal).with_early_end(place == Place::AnyLine));
        }
        self.scanner.take_word().map_err(|cause| self.failure(cause))?;
        self.check_length(what)?;
        Ok(&self.scanner.word)
    }

    /// What an error message calls the whole text.
    fn role(&self) -> &'static str {
        match self.scanner.dialect {
            Dialect::Lenient => "input",
            Dialect::Strict => "output",
        }
    }

    fn check_length(&self, what: impl Display) -> Result {
        if self.scanner.word.len() > LONGEST_WORD {
            return Err(self.unexpected(format_args!("{what} in at most {LONGEST_WORD} bytes")));
        }
        Ok(())
    }

    /// Reads a whole number in a range.
    pub(crate) fn number(
        &mut self,
        place: Place,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64> {
        let number = self.field(place, what, range)?;
        if self.scanner.dialect == Dialect::Lenient && number < 1000 {
            let behind = self.scanner.behind();
            let last = value::neighbours(&behind).last();
            last.map_or(Ok(()), |it| it.check_thousands()).map_err(|flaw| self.refuse(flaw))?;
        }
        Ok(number)
    }

    /// Like [`number`](Self::number), but without the check for a thousands separator, so `1 024`
    /// is read as two numbers. It is for a line with a fixed count of numbers, where a split number
    /// would show as one too many.
    fn field(
        &mut self,
        place: Place,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64> {
        self.has_word(place)?;
        match self.scanner.peek_plain_numbers() {
            Some(([number], bytes)) if range.contains(&number) => {
                self.scanner.advance(bytes);
                Ok(number)
            }
            _ => {
                self.word(place, &what)?;
                self.word_as_number(&what, range)
            }
        }
    }

    /// Reads `N` whole numbers, which must all be on the next line that has a word.
    #[inline(always)]
    pub(crate) fn numbers<const N: usize>(&mut self, what: [&dyn Display; N]) -> Result<[u64; N]> {
        self.has_word(Place::AnyLine)?;
        if let Some(numbers) = self.plain_numbers() {
            return Ok(numbers);
        }
        let mut numbers = [0; N];
        for (number, what) in numbers.iter_mut().zip(what) {
            *number = self.field(Place::ThisLine, what, ANY)?;
        }
        Ok(numbers)
    }

    /// The fast path for `N` numbers that start at the word that was just found. It reads nothing
    /// and returns `None` unless they are short, plain numbers with single spaces between them.
    #[inline(always)]
    pub(crate) fn plain_numbers<const N: usize>(&mut self) -> Option<[u64; N]> {
        let (numbers, bytes) = self.scanner.peek_plain_numbers()?;
        self.scanner.advance(bytes);
        Some(numbers)
    }

    /// Parses the last word that was read as a whole number in a range.
    #[inline(never)]
    pub(crate) fn word_as_number(
        &self,
        what: &dyn Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64> {
        let number = self.parse_number(&self.scanner.word);
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.unexpected(format_args!("{what}, a whole number from {least} to {most}"))
        })
    }

    /// Reads an integer that may be negative.
    pub(crate) fn integer(&mut self, place: Place, what: impl Display) -> Result<i64> {
        self.word(place, &what)?;
        let integer = match self.scanner.word.strip_prefix('-') {
            Some(digits) if digits.starts_with(|it| matches!(it, '1'..='9')) => {
                self.parse_number(digits).and_then(|size| 0_i64.checked_sub_unsigned(size))
            }
            _ => self.parse_number(&self.scanner.word).and_then(|size| size.try_into().ok()),
        };
        integer.ok_or_else(|| self.unexpected(format_args!("{what}, an integer")))
    }

    fn parse_number(&self, word: &str) -> Option<u64> {
        let is_padded = matches!(word.as_bytes(), [b'+', ..] | [b'0', _, ..]);
        word.parse().ok().filter(|_| !is_padded || self.scanner.dialect == Dialect::Lenient)
    }

    /// Reads a word that must be one of `choices`, and returns the value that is paired with it.
    pub(crate) fn choice<T: Copy>(
        &mut self,
        place: Place,
        what: impl Display,
        choices: &[(&str, T)],
    ) -> Result<T> {
        self.word(place, &what)?;
        let chosen = choices.iter().find(|(word, _)| self.word_is(word));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| self.unexpected(what))
    }

    /// Whether the last word was this one.
    pub(crate) fn word_is(&self, word: &str) -> bool {
        match self.scanner.dialect {
            Dialect::Lenient => self.scanner.word.eq_ignore_ascii_case(word),
            Dialect::Strict => self.scanner.word == word,
        }
    }

    /// Whether another word follows. If a person is typing, only the current line is looked at, so
    /// that they need not close the input.
    pub(crate) fn has_more(&mut self) -> Result<bool> {
        self.has_word(if self.is_typed { Place::ThisLine } else { Place::AnyLine })
    }

    /// Fails if there is another word in `place`. If a person is typing, only the current line is
    /// looked at, so that they need not close the input.
    #[inline(always)]
    pub(crate) fn end(&mut self, place: Place, after: impl Display) -> Result {
        let place = if self.is_typed { Place::ThisLine } else { place };
        if self.has_word(place)? { Err(self.surplus(place, &after)) } else { Ok(()) }
    }

    #[cold]
    fn surplus(&mut self, place: Place, after: &dyn Display) -> Error {
        let end = if place == Place::ThisLine { "line" } else { self.role() };
        match self.scanner.take_word() {
            Ok(_) => self.unexpected(format_args!("the end of the {end} after {after}")),
            Err(cause) => self.failure(cause),
        }
    }

    /// Skips the rest of a line that had an error. It fails if the line is longer than a person
    /// would type.
    pub(crate) fn skip_line(&mut self) -> Result {
        const MOST_WORDS: usize = 100;
        for _ in 0..MOST_WORDS {
            if !self.has_word(Place::ThisLine)? {
                return Ok(());
            }
            self.scanner.take_word().map_err(|cause| self.failure(cause))?;
            self.check_length("a word")?;
        }
        self.end(Place::ThisLine, format_args!("{MOST_WORDS} words"))
    }

    /// An error that says what was expected in place of the last word.
    #[cold]
    pub(crate) fn unexpected(&self, expected: impl Display) -> Error {
        self.suspect_thousands(self.refuse_text(&self.scanner.word, expected))
    }

    /// An error that says what was expected in place of `found`, on the line of the last word.
    #[cold]
    pub(crate) fn refuse_text(&self, found: impl AsRef<[u8]>, expected: impl Display) -> Error {
        let found = Excerpt::new(found.as_ref().trim_ascii());
        self.refuse(format_args!("expected {expected}, found {found}"))
    }

    /// Adds a hint to an error if the line has what looks like a thousands separator, as in
    /// `1,500`. Such a number is read as two, which may be why the line has the wrong count of
    /// words.
    #[cold]
    fn suspect_thousands(&self, refusal: Error) -> Error {
        let behind = self.scanner.behind();
        let line = behind.trim_end().rsplit(['\n', '\r']).next().unwrap_or_default();
        match value::thousands_hint(line) {
            Some(hint) if self.scanner.dialect == Dialect::Lenient => {
                refusal.and(format_args!("; {hint}"))
            }
            _ => refusal,
        }
    }

    /// An error that names the file and the line of the last word.
    #[cold]
    pub(crate) fn refuse(&self, message: impl Display) -> Error {
        self.refuse_line(self.line, message)
    }

    #[cold]
    pub(crate) fn refuse_line(&self, line: u64, message: impl Display) -> Error {
        let kind = match self.scanner.dialect {
            Dialect::Lenient => Kind::Malformed,
            Dialect::Strict => Kind::Presentation,
        };
        Error::located(kind, &Located { line, ..self.locate(message) })
    }

    /// Attaches the file's name and the line of the last word to a value.
    #[cold]
    pub(crate) fn locate<T>(&self, what: T) -> Located<T> {
        Located { file: self.name.clone(), line: self.line, what }
    }

    #[cold]
    fn failure(&self, cause: std::io::Error) -> Error {
        Error::reading(&self.name, cause)
    }
}

/// These methods serve only the formats of tromino regions and tilings.
#[cfg(feature = "regions")]
impl Reader<'_> {
    /// A reader of some text that was taken from this reader. It has the same name, and numbers its
    /// lines from `line`, so that its errors point into the original file.
    pub(crate) fn over<'t>(&self, text: &'t str, line: u64) -> Reader<'t> {
        let mut reader = Reader::input_str(text, &self.name);
        (reader.line, reader.scanner.line) = (line, line);
        reader
    }

    /// The line of the next unread character.
    pub(crate) fn next_line(&self) -> u64 {
        self.scanner.line
    }

    /// Reads a word. If the word starts a size that has blanks in it, such as `3 x 7`, this reads
    /// the whole size.
    pub(crate) fn word_or_size(&mut self, what: impl Display) -> Result<String> {
        self.word(Place::AnyLine, what)?;
        while self.scanner.word.len() <= LONGEST_WORD
            && self.has_word(Place::ThisLine)?
            && let Some(next) = self.scanner.peek_character(0).map_err(|it| self.failure(it))?
            && (self.scanner.word.ends_with(value::is_times) || value::is_times(next))
        {
            self.scanner.extend_word().map_err(|cause| self.failure(cause))?;
        }
        Ok(self.scanner.word.clone())
    }

    /// Reads any whole number on this line, and leaves it to the caller to check its range. `right`
    /// is used only in the error for a word that is not a number, to say which numbers are
    /// expected.
    pub(crate) fn any_number(&mut self, what: &str, right: RangeInclusive<u64>) -> Result<u64> {
        self.has_word(Place::ThisLine)?;
        if let Some([number]) = self.plain_numbers() {
            return Ok(number);
        }
        self.word(Place::ThisLine, what)?;
        self.word_as_number(&what, ANY).or_else(|_| self.word_as_number(&what, right))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}
