//! Writes decimal numbers quickly. [`seven_digits`] works out all digits. [`Short`] holds the text
//! of one number, and [`Numerals`] is a table of such texts for numbers that are written often.

/// The size in bytes of a slot, the piece of its buffer that a writer lends out to be filled. It is
/// enough for `NUMBERS_IN_SLOT` numbers of any size, each with a separator.
pub const SLOT: usize = 128;
pub const NUMBERS_IN_SLOT: usize = 6;

/// Copies `bytes` into a slot at `at`, and returns where they end.
#[inline]
pub fn put(slot: &mut [u8; SLOT], at: usize, bytes: &[u8]) -> usize {
    slot[at..at + bytes.len()].copy_from_slice(bytes);
    at + bytes.len()
}

/// The text of a number of up to seven digits, with a space after it. It fits eight bytes, so it is
/// copied as one machine word.
#[derive(Clone, Copy, Debug)]
pub struct Short {
    text: [u8; 8],
    /// The length of the text in bytes. It is stored because counting the unused bytes at each use
    /// would be slow on some processors, such as Zen 3.
    length: u8,
}

impl Short {
    pub const LIMIT: u64 = 10_000_000;

    #[inline]
    pub fn new(number: u64) -> Self {
        let digits = seven_digits(number);
        // The last digit is kept even if it is a zero.
        let leading_zero_bits = (digits | (1 << 48)).trailing_zeros() & !7;
        let text = (digits | ZEROS) >> leading_zero_bits;
        Self { text: text.to_le_bytes(), length: 8 - (leading_zero_bits / 8) as u8 }
    }

    /// Writes the number and its space at `at`, and returns where they end.
    #[inline]
    pub fn put(self, slot: &mut [u8; SLOT], at: usize) -> usize {
        put(slot, at, &self.text);
        at + usize::from(self.length)
    }
}

/// A bitwise or with this turns the result of [`seven_digits`] into ASCII, with a space at the end.
const ZEROS: u64 = u64::from_le_bytes(*b"0000000 ");

/// The seven decimal digits of a number below [`Short::LIMIT`], with leading zeros. Each takes one
/// byte, and the most significant is in the lowest byte.
///
/// The number is split into two groups of four digits, then four pairs, then eight digits. The
/// groups lie side by side in one `u64`, so one multiplication and shift divides them all at once.
#[inline]
fn seven_digits(number: u64) -> u64 {
    debug_assert!(number < Short::LIMIT);
    let halves = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((halves * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let quarters = hundreds | ((halves - hundreds * 100) << 16);
    let tens = ((quarters * 103) >> 10) & 0x000f_000f_000f_000f;
    (tens | ((quarters - tens * 10) << 8)) >> 8
}

/// The texts of the numbers up to some bound, each with a separator after it. Looking one up is
/// three times as fast as working out its digits.
#[derive(Debug)]
pub struct Numerals {
    texts: Vec<Short>,
    separator: u8,
}

impl Numerals {
    /// A table for the numbers up to `largest`. Larger numbers can still be written, only more
    /// slowly.
    #[must_use]
    pub fn new(largest: u64, separator: u8) -> Self {
        /// A larger table would not stay in the cache.
        const MOST_TEXTS: u64 = 1 << 14;
        let text = |number| {
            let mut short = Short::new(number);
            short.text[usize::from(short.length) - 1] = separator;
            short
        };
        Self { texts: (0..=largest.min(MOST_TEXTS)).map(text).collect(), separator }
    }

    /// Changes the table so that 0 is written as the separator alone, as an empty field.
    pub(crate) fn with_empty_zero(mut self) -> Self {
        self.texts[0] = Short { text: [self.separator; 8], length: 1 };
        self
    }

    /// Writes a number and the separator at `at`, and returns where they end.
    #[inline]
    pub(crate) fn put(&self, slot: &mut [u8; SLOT], at: usize, number: u64) -> usize {
        if let Some(text) = usize::try_from(number).ok().and_then(|index| self.texts.get(index)) {
            return text.put(slot, at);
        }
        let end = put_number(slot, at, number);
        slot[end - 1] = self.separator;
        end
    }
}

/// Writes any number and a space at `at`, and returns where they end.
#[inline]
pub fn put_number(slot: &mut [u8; SLOT], at: usize, number: u64) -> usize {
    if number < Short::LIMIT {
        Short::new(number).put(slot, at)
    } else {
        put_long(slot, at, number)
    }
}

/// Writes a number of more than seven digits, and a space. The leading digits come first, and the
/// last seven then overwrite the space that follows them.
#[inline(never)]
fn put_long(slot: &mut [u8; SLOT], at: usize, number: u64) -> usize {
    let end = put_number(slot, at, number / Short::LIMIT);
    put(slot, end - 1, &(seven_digits(number % Short::LIMIT) | ZEROS).to_le_bytes())
}

/// Turns the space before `end` into a line end.
#[inline]
pub fn end_line(slot: &mut [u8], end: usize) -> usize {
    slot[end - 1] = b'\n';
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_library() {
        let edges = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        for number in (0..20_000).chain((0..Short::LIMIT).step_by(97)).chain(edges).chain([!0]) {
            let mut slot = [0; SLOT];
            let end = put_number(&mut slot, 3, number);
            assert_eq!(&slot[3..end], format!("{number} ").as_bytes());
        }
    }
}
