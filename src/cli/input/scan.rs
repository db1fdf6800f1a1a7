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

    /// The common case, with one branch: perhaps a space, one to seven digits with no leading
    /// zero, and a space or line end. Gives the number, and how many bytes it takes.
    #[inline(always)]
    pub fn peek_plain_number(&self) -> Option<(u64, usize)> {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        let window: &[u8; 9] = self.buffer[..self.end].get(self.start..)?.first_chunk()?;
        let space = usize::from(window[0] == b' ');
        let text = u64::from_le_bytes(*window[space..].first_chunk()?);
        let values = text ^ (EACH_BYTE * u64::from(b'0'));
        let non_digits = (values | values.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0);
        let bits = non_digits.trailing_zeros() & 56;
        let after = (text >> bits) as u8;
        let is_ended = (after == b' ') | (after == b'\n') | (after == b'\r');
        if !(is_ended & (bits > 0) & ((values as u8 != 0) | (bits == 8))) {
            return None;
        }
        let digits = values << (64 - bits);
        let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
        Some(((fours as u32 as u64) * 10_000 + (fours >> 32), space + bits as usize / 8))
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// Whether reading the next word may have to wait for the source.
    #[inline]
    pub fn may_wait(&self) -> bool {
        !self.buffer[self.start..self.end].iter().any(u8::is_ascii_digit)
    }

    /// Skips blanks, and stops before a line end. A dialogue has no need of what follows that.
    #[inline]
    pub fn seek_on_line(&mut self) -> io::Result<Next> {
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
    #[inline]
    pub fn seek(&mut self) -> io::Result<bool> {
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
