//! Splits a stream into words and lines, in constant memory.

use std::io::{self, Read};

use super::decode::Decoder;

/// The most bytes in one word.
pub const LONGEST_WORD: usize = 1024;

const CAPACITY: usize = 16 << 10;
const CTRL_Z: u8 = 0x1a;

/// In UTF-8: the plain, figure and narrow ones. Last, the plain one in Windows-1252.
const NO_BREAK_SPACES: [&[u8]; 4] = [b"\xc2\xa0", b"\xe2\x80\x87", b"\xe2\x80\xaf", b"\xa0"];

/// How much of what people and editors do to text is forgiven.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// For input: commas and no-break spaces part words, and case, `+` and zeros do not matter.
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

pub struct Scanner {
    source: Decoder,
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
}

impl Scanner {
    pub fn new(source: Box<dyn Read>, dialect: Dialect) -> Self {
        Self {
            source: Decoder::new(source),
            buffer: vec![0; CAPACITY].into_boxed_slice(),
            start: 0,
            end: 0,
            exhausted: false,
            dialect,
            line: 1,
            word: Vec::new(),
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
                Some(_) => match self.blank_length()? {
                    0 => return Ok(Next::Word),
                    length => self.start += length,
                },
            }
        }
    }

    /// Skips blanks and line ends. Returns whether a word follows.
    #[inline(always)]
    pub fn seek(&mut self) -> io::Result<bool> {
        match self.unread() {
            [b'0'..=b'9', ..] => {}
            [b'\n', b'0'..=b'9', ..] => (self.start, self.line) = (self.start + 1, self.line + 1),
            _ => return self.skip_lines(),
        }
        Ok(true)
    }

    #[inline(never)]
    fn skip_lines(&mut self) -> io::Result<bool> {
        loop {
            match self.seek_on_line()? {
                Next::LineEnd => {
                    let is_pair = self.peek(0)? == Some(b'\r') && self.peek(1)? == Some(b'\n');
                    self.start += 1 + usize::from(is_pair);
                    self.line += 1;
                }
                next => return Ok(next == Next::Word),
            }
        }
    }

    /// Moves the word that a seek has found into `word`.
    pub fn take_word(&mut self) -> io::Result<()> {
        self.word.clear();
        while let Some(byte) = self.peek(0)? {
            // A byte after a non-ASCII one may be the rest of a character, not a blank.
            let may_end = self.word.last().is_some_and(|last| last.is_ascii() || byte != 0xa0);
            if may_end && (matches!(byte, b'\n' | b'\r') || self.blank_length()? > 0)
                || byte == CTRL_Z && self.is_final_ctrl_z()?
                || self.word.len() > LONGEST_WORD
            {
                break;
            }
            self.word.push(byte);
            self.start += 1;
        }
        Ok(())
    }

    /// The number of bytes in the blank that comes next, or 0.
    fn blank_length(&mut self) -> io::Result<usize> {
        match self.peek(0)? {
            Some(b' ' | b'\t') => return Ok(1),
            _ if self.dialect == Dialect::Strict => return Ok(0),
            Some(b',') => return Ok(1),
            Some(0x80..) => {}
            _ => return Ok(0),
        }
        'spaces: for space in NO_BREAK_SPACES {
            for (ahead, &byte) in space.iter().enumerate() {
                if self.peek(ahead)? != Some(byte) {
                    continue 'spaces;
                }
            }
            return Ok(space.len());
        }
        Ok(0)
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
