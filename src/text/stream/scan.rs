//! Splits a stream into words and lines, in constant memory.

use std::io;

use super::decode::TextSource;
use crate::text::value::{is_letter, is_separator, narrow};

/// The most bytes in one word.
pub const LONGEST_WORD: usize = 1024;

/// How many bytes stay in the buffer after they are consumed, so that the reader can look back for
/// a thousands separator.
const LOOK_BEHIND: usize = 48;
/// A record has at most four numbers. If a fifth number starts in the buffer, those four are
/// complete, and can be read without blocking.
const NUMBERS_AHEAD: usize = 5;
/// The most bytes in one read. The buffer also has room for a word that is still unread.
pub const READ_BYTES: usize = 32 << 10;
const CTRL_Z: u8 = 0x1a;

/// How strictly the text is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// For input. Any separator, such as a comma, ends a word. Letter case, full-width characters,
    /// a leading `+` and leading zeros make no difference.
    Lenient,
    /// For a contestant's output. Only what a contest's judge would accept is read.
    Strict,
}

/// What follows the blanks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Word,
    LineEnd,
    End,
}

pub struct Scanner<'a> {
    source: Box<dyn TextSource + 'a>,
    buffer: Box<[u8]>,
    /// `buffer[start..end]` is unread. The `LOOK_BEHIND` bytes before it, if there are that many,
    /// are the bytes that were consumed last.
    start: usize,
    end: usize,
    /// The index in the buffer at which the last `NUMBERS_AHEAD` numbers start. Once `start` has
    /// reached it, the next record may be incomplete.
    last_numbers: usize,
    exhausted: bool,
    /// Whether the buffer ended in a CR that was consumed, so that an LF after it must be dropped.
    awaits_line_feed: bool,
    pub dialect: Dialect,
    /// The line of the next unread byte.
    pub line: u64,
    /// The last word that `take_word` took. It is cut off just past `LONGEST_WORD`.
    pub word: String,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Box<dyn TextSource + 'a>, dialect: Dialect) -> Self {
        Self {
            source,
            buffer: vec![0; READ_BYTES + 2 * LONGEST_WORD].into_boxed_slice(),
            start: 0,
            end: 0,
            last_numbers: 0,
            exhausted: false,
            awaits_line_feed: false,
            dialect,
            line: 1,
            word: String::new(),
        }
    }

    /// The fast path for the common case, which is numbers of one to seven digits with no leading
    /// zero, one space between them, and then a space or a line end. It returns the numbers and how
    /// many bytes they take, and consumes nothing.
    #[inline(always)]
    pub fn peek_plain_numbers<const N: usize>(&self) -> Option<([u64; N], usize)> {
        let window = self.unread().get(..8 * N)?;
        let (mut numbers, mut bytes) = ([0; N], 0);
        for (index, number) in numbers.iter_mut().enumerate() {
            let text: &[u8; 8] = window[bytes..].first_chunk()?;
            let most = if text[0] == b'0' { 1 } else { 7 };
            let mut count = 0;
            while count < most && text[count].is_ascii_digit() {
                *number = *number * 10 + u64::from(text[count] - b'0');
                count += 1;
            }
            let ends_line = index + 1 == N && matches!(text[count], b'\n' | b'\r');
            if count == 0 || !(text[count] == b' ' || ends_line) {
                return None;
            }
            bytes += count + 1;
        }
        Some((numbers, bytes - 1))
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Whether reading the next record of numbers may have to wait for the source.
    #[inline]
    pub fn may_wait_for_record(&self) -> bool {
        self.start >= self.last_numbers && self.may_wait_for_line()
    }

    /// Whether reading the next line that has a number may have to wait for the source.
    pub fn may_wait_for_line(&self) -> bool {
        let mut line = self.unread().iter().skip_while(|byte| !byte.is_ascii_digit());
        !line.any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    #[inline(always)]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Skips blanks, and stops before a line end. It does not look past the line end, because the
    /// other side of a dialogue may not have sent more.
    #[inline(always)]
    pub fn seek_on_line(&mut self) -> io::Result<Next> {
        if let [b'\n', ..] = self.unread() { Ok(Next::LineEnd) } else { self.skip_blanks() }
    }

    #[inline(never)]
    fn skip_blanks(&mut self) -> io::Result<Next> {
        loop {
            match self.peek(0)? {
                None => return Ok(Next::End),
                Some(b'\n' | b'\r') => return Ok(Next::LineEnd),
                Some(b'0'..=b'9') => return Ok(Next::Word),
                Some(CTRL_Z) if self.is_final_ctrl_z()? => return Ok(Next::End),
                Some(_) => match self.peek_character(0)?.filter(|&next| self.is_blank(next)) {
                    None => return Ok(Next::Word),
                    Some(blank) => self.advance(blank.len_utf8()),
                },
            }
        }
    }

    /// Skips blanks and line ends. Returns whether a word follows.
    #[inline(always)]
    pub fn seek(&mut self) -> io::Result<bool> {
        match self.unread() {
            [b'0'..=b'9', ..] => {}
            [b'\n', b'0'..=b'9', ..] => {
                self.advance(1);
                self.line += 1;
            }
            _ => return self.skip_lines(),
        }
        Ok(true)
    }

    #[inline(never)]
    fn skip_lines(&mut self) -> io::Result<bool> {
        loop {
            match self.seek_on_line()? {
                Next::LineEnd => {
                    self.take_character()?;
                }
                next => return Ok(next == Next::Word),
            }
        }
    }

    /// Moves the word that a seek has found into `word`.
    pub fn take_word(&mut self) -> io::Result<()> {
        self.word.clear();
        self.extend_word()
    }

    /// Adds the word that a seek has found to the end of `word`.
    pub fn extend_word(&mut self) -> io::Result<()> {
        while let Some(next) = self.peek_character(0)? {
            if matches!(next, '\n' | '\r')
                || self.is_blank(next)
                || next == char::from(CTRL_Z) && self.is_final_ctrl_z()?
                || self.word.len() > LONGEST_WORD
            {
                break;
            }
            self.word.push(if self.dialect == Dialect::Lenient { narrow(next) } else { next });
            self.advance(next.len_utf8());
        }
        Ok(())
    }

    /// Consumes the run of printable ASCII that comes next, as far as it is already in the buffer.
    pub fn take_plain_text(&mut self) -> &str {
        let start = self.start;
        self.start += self.unread().iter().take_while(|byte| matches!(byte, b' '..=b'~')).count();
        str::from_utf8(&self.buffer[start..self.start]).expect("it is ASCII")
    }

    /// Takes the next character. Every kind of line end is given as `\n`.
    pub fn take_character(&mut self) -> io::Result<Option<char>> {
        let Some(next) = self.peek_character(0)? else { return Ok(None) };
        if next == char::from(CTRL_Z) && self.is_final_ctrl_z()? {
            return Ok(None);
        }
        // A dialogue may send nothing after a CR, so an LF that comes later is dropped by `fill`.
        self.awaits_line_feed = self.unread() == b"\r";
        let is_pair = self.unread().starts_with(b"\r\n");
        self.advance(next.len_utf8() + usize::from(is_pair));
        let ends_line = matches!(next, '\n' | '\r');
        self.line += u64::from(ends_line);
        Ok(Some(if ends_line { '\n' } else { next }))
    }

    /// Returns the next line without consuming it, if the line is blank or starts with a letter,
    /// and is no longer than `LONGEST_WORD`. It looks no further ahead than it must, because the
    /// other side of a dialogue may not have sent more.
    pub fn peek_heading(&mut self) -> io::Result<Option<String>> {
        let (mut line, mut ahead) = (String::new(), 0);
        while let Some(next) = self.peek_character(ahead)? {
            if matches!(next, '\n' | '\r') {
                return Ok(Some(line));
            }
            line.push(narrow(next));
            ahead += next.len_utf8();
            let is_heading = next != '\0' && (is_separator(next) || starts_with_letter(&line));
            if ahead > LONGEST_WORD || !is_heading {
                break;
            }
        }
        Ok(None)
    }

    /// The character that starts some bytes ahead.
    pub fn peek_character(&mut self, ahead: usize) -> io::Result<Option<char>> {
        let Some(first) = self.peek(ahead)? else { return Ok(None) };
        let bytes = &self.unread()[ahead..][..first.leading_ones().max(1) as usize];
        Ok(str::from_utf8(bytes).expect("the decoder gives whole characters").chars().next())
    }

    fn is_blank(&self, character: char) -> bool {
        match self.dialect {
            Dialect::Lenient => is_separator(character),
            Dialect::Strict => matches!(character, ' ' | '\t' | '\x0b' | '\x0c'),
        }
    }

    /// The last `LOOK_BEHIND` bytes that were consumed, as text.
    pub fn behind(&self) -> String {
        let bytes = &self.buffer[self.start.saturating_sub(LOOK_BEHIND)..self.start];
        String::from_utf8_lossy(bytes).into_owned()
    }

    /// Whether the Ctrl-Z that comes next is DOS's end-of-file character. It is taken as that if
    /// nothing but a little white space follows it.
    #[cold]
    fn is_final_ctrl_z(&mut self) -> io::Result<bool> {
        for ahead in 1..LONGEST_WORD {
            match self.peek(ahead)? {
                None => return Ok(true),
                Some(b' ' | b'\t' | b'\n' | b'\r' | CTRL_Z) => {}
                Some(_) => break,
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn peek(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        if self.start + ahead >= self.end {
            self.fill(ahead)?;
        }
        Ok(self.buffer[..self.end].get(self.start + ahead).copied())
    }

    #[cold]
    fn fill(&mut self, ahead: usize) -> io::Result<()> {
        let dropped = self.start.saturating_sub(LOOK_BEHIND);
        self.buffer.copy_within(dropped..self.end, 0);
        (self.start, self.end) = (self.start - dropped, self.end - dropped);
        while self.start + ahead >= self.end && !self.exhausted {
            let count = self.source.read(&mut self.buffer[self.end..])?;
            self.end += count;
            self.exhausted = count == 0;
            if std::mem::take(&mut self.awaits_line_feed) && self.unread().starts_with(b"\n") {
                self.start += 1;
            }
        }
        let starts_number = |pair: &[u8]| !pair[0].is_ascii_digit() && pair[1].is_ascii_digit();
        let pairs = self.buffer[..self.end].windows(2).enumerate().rev();
        let mut starts = pairs.filter(|(_, pair)| starts_number(pair)).map(|(at, _)| at + 1);
        self.last_numbers = starts.nth(NUMBERS_AHEAD - 1).unwrap_or(0);
        Ok(())
    }
}

pub fn starts_with_letter(line: &str) -> bool {
    line.trim_start_matches(is_separator).starts_with(is_letter)
}
