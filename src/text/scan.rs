//! Splits a stream into words and lines, in constant memory.

use std::io::{self, Read};

use super::decode::Decoder;
use super::value::{is_quote, is_separator, narrow, parts_thousands};

/// The most bytes in one word.
pub const LONGEST_WORD: usize = 1024;

const CAPACITY: usize = 16 << 10;
const CTRL_Z: u8 = 0x1a;

/// How much of what people and editors do to text is forgiven.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// For input: any separator parts words, and case, width, `+` and zeros do not matter.
    Lenient,
    /// For a contestant's output: only what a contest would take.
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
    source: Decoder<'a>,
    buffer: Box<[u8]>,
    /// `buffer[start..end]` is unread.
    start: usize,
    end: usize,
    exhausted: bool,
    pub dialect: Dialect,
    /// The line of the next unread byte.
    pub line: u64,
    /// The last word that `take_word` took. It is cut off just past `LONGEST_WORD`.
    pub word: Vec<u8>,
    /// The blank before the next unread byte, if `skip_blanks` has just passed one.
    last_blank: Option<char>,
}

/// A character and its length in bytes. A byte that is not UTF-8 is its Latin-1 character.
type Symbol = (char, usize);

/// A word that, with what follows it, could be one number with thousands separators.
pub struct Chain {
    pub text: String,
    /// Whether it is far more likely that than a list.
    pub is_one_number: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Box<dyn Read + 'a>, dialect: Dialect) -> Self {
        Self {
            source: Decoder::new(source),
            buffer: vec![0; CAPACITY].into_boxed_slice(),
            start: 0,
            end: 0,
            exhausted: false,
            dialect,
            line: 1,
            word: Vec::new(),
            last_blank: None,
        }
    }

    /// The common case: numbers of one to seven digits with no leading zero, one space between
    /// them, and then a space or a line end. Gives the numbers, and how many bytes they take.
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
        self.last_blank = None;
    }

    /// Whether reading the next word may have to wait for the source.
    #[inline]
    pub fn may_wait(&self) -> bool {
        !self.unread().iter().any(u8::is_ascii_digit)
    }

    #[inline(always)]
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Skips blanks, and stops before a line end. A dialogue has no need of what follows that.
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
                Some(_) => match self.symbol(0)?.filter(|&(next, _)| self.is_blank(next)) {
                    None => return Ok(Next::Word),
                    Some((blank, length)) => {
                        self.start += length;
                        self.last_blank = Some(blank);
                    }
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

    /// Moves the word that a seek has found into `word`. If it starts a chain of thousands,
    /// gives that too.
    pub fn take_word(&mut self) -> io::Result<Option<Chain>> {
        let before = self.last_blank;
        self.word.clear();
        self.extend_word()?;
        self.chain(before)
    }

    /// Adds the word that a seek has found to the end of `word`.
    pub fn extend_word(&mut self) -> io::Result<()> {
        while let Some((next, length)) = self.symbol(0)? {
            if matches!(next, '\n' | '\r')
                || self.is_blank(next)
                || next == char::from(CTRL_Z) && self.is_final_ctrl_z()?
                || self.word.len() > LONGEST_WORD
            {
                break;
            }
            match u8::try_from(narrow(next)) {
                Ok(byte) if self.dialect == Dialect::Lenient && byte.is_ascii() => {
                    self.word.push(byte);
                }
                _ => self.word.extend_from_slice(&self.buffer[self.start..][..length]),
            }
            self.advance(length);
        }
        Ok(())
    }

    /// Takes the next character. Every kind of line end is given as `\n`.
    pub fn take_character(&mut self) -> io::Result<Option<char>> {
        let Some((next, length)) = self.symbol(0)? else { return Ok(None) };
        if next == char::from(CTRL_Z) && self.is_final_ctrl_z()? {
            return Ok(None);
        }
        let is_pair = next == '\r' && self.peek(1)? == Some(b'\n');
        self.advance(length + usize::from(is_pair));
        let ends_line = matches!(next, '\n' | '\r');
        self.line += u64::from(ends_line);
        Ok(Some(if ends_line { '\n' } else { next }))
    }

    /// Takes the rest of the line, if it starts with a letter, is not data, is no
    /// longer than a word may be, and has something below it.
    pub fn title(&mut self, is_data: impl Fn(&str) -> bool) -> io::Result<Option<String>> {
        let (mut title, mut ahead) = (String::new(), 0);
        loop {
            let Some((next, length)) = self.symbol(ahead)? else { return Ok(None) };
            match next {
                _ if ahead == 0 && !next.is_alphabetic() => return Ok(None),
                '\n' | '\r' => break,
                _ if ahead > LONGEST_WORD || next == '\0' => return Ok(None),
                _ => title.push(narrow(next)),
            }
            ahead += length;
        }
        if is_data(&title) {
            return Ok(None);
        }
        for below in ahead..ahead + LONGEST_WORD {
            match self.peek(below)? {
                None => break,
                Some(byte) if byte.is_ascii_whitespace() => {}
                Some(_) => {
                    self.advance(ahead);
                    return Ok(Some(title));
                }
            }
        }
        Ok(None)
    }

    /// The character that starts some bytes ahead. It waits only for that character's own bytes.
    pub fn symbol(&mut self, ahead: usize) -> io::Result<Option<Symbol>> {
        let Some(first) = self.peek(ahead)? else { return Ok(None) };
        let mut length = 1;
        while length < (first.leading_ones() as usize).min(4)
            && self.peek(ahead + length)?.is_some_and(|byte| byte.leading_ones() == 1)
        {
            length += 1;
        }
        let decoded = str::from_utf8(&self.unread()[ahead..][..length]).ok();
        let symbol = decoded.and_then(|text| text.chars().next()).map(|it| (it, length));
        Ok(symbol.or(Some((first.into(), 1))))
    }

    fn is_blank(&self, character: char) -> bool {
        match self.dialect {
            Dialect::Lenient => is_separator(character),
            Dialect::Strict => matches!(character, ' ' | '\t' | '\x0b' | '\x0c'),
        }
    }

    /// Looks past the last word for groups of three digits. `before` is the blank before it.
    ///
    /// Every format has a fixed number of fields, so a chain that is read as a list only fits
    /// if it is one. Still, `1,024` and a quoted `"1,500"` are never meant as lists. A longer
    /// chain may be: `1,097,064,035` is a whole Chomp data set.
    fn chain(&mut self, before: Option<char>) -> io::Result<Option<Chain>> {
        const LONGEST_SURE: usize = "999,999,999".len();
        let is_start = matches!(self.word[..], [b'1'..=b'9', ..])
            && self.word.len() <= 3
            && self.word.iter().all(u8::is_ascii_digit);
        if self.dialect == Dialect::Strict || !is_start || before.is_some_and(parts_thousands) {
            return Ok(None);
        }
        let mut text = String::from_utf8_lossy(&self.word).into_owned();
        let (mut ahead, mut is_padded) = (0, false);
        while let Some((_, length)) = self.symbol(ahead)?.filter(|it| parts_thousands(it.0)) {
            let (mut group, mut end) = (String::new(), ahead + length);
            while let Some((digit, length)) = self.symbol(end)?
                && narrow(digit).is_ascii_digit()
                && group.len() <= 3
            {
                group.push(narrow(digit));
                end += length;
            }
            match group.len() {
                0 => break,
                3 if text.len() <= LONGEST_SURE => {}
                _ => return Ok(None),
            }
            (ahead, is_padded) = (end, is_padded || group.starts_with('0'));
            text = format!("{text},{group}");
        }
        let is_marked = is_padded || before.is_some_and(is_quote);
        let is_one_number = is_marked && text.len() <= LONGEST_SURE;
        Ok((ahead > 0).then_some(Chain { text, is_one_number }))
    }

    /// Whether nothing but a little white space follows the Ctrl-Z that comes next.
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
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while ahead >= self.end && !self.exhausted {
            let count = self.source.read(&mut self.buffer[self.end..])?;
            self.end += count;
            self.exhausted = count == 0;
        }
        Ok(())
    }
}
