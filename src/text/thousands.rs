//! Finds numbers that may be written with thousands separators, in an argument or in a file.

use super::ParseError;
use super::characters::{is_digit, narrow, separates_thousands};

/// Neighbouring numbers that could be one, as `1,000` and `250,100` could.
#[derive(Clone, Copy)]
pub struct Grouped<'a> {
    pub text: &'a str,
    /// Whether one number is far more likely than a list. A group then starts with a zero, as a
    /// number of its own seldom does.
    pub is_likely: bool,
}

impl<'a> Grouped<'a> {
    /// Each such run in a text, from left to right.
    pub fn find(mut text: &'a str) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            loop {
                text = &text[text.find(is_digit)?..];
                match Self::starting(text) {
                    Ok(grouped) => {
                        text = &text[grouped.text.len()..];
                        return Some(grouped);
                    }
                    Err(skipped) => text = &text[skipped..],
                }
            }
        })
    }

    /// The run that a text starts with, or else the number of bytes in which none can start.
    pub fn starting(text: &'a str) -> Result<Self, usize> {
        let first = leading_digits(text);
        let width = first.chars().count();
        if !(1..=3).contains(&width) || is_padded(first) {
            return Err(first.len());
        }
        let mut rest = &text[first.len()..];
        let is_spaced = rest.starts_with(' ');
        let separates = |it| if is_spaced { it == ' ' } else { separates_thousands(it) };
        let mut groups = core::iter::from_fn(|| {
            let after = rest.strip_prefix(separates)?;
            let group = Some(leading_digits(after)).filter(|it| it.chars().count() == 3)?;
            rest = &after[group.len()..];
            Some(group)
        });
        let second = groups.next().ok_or(first.len())?;
        let (mut last, mut has_padding, mut is_pair) = (second, is_padded(second), true);
        for group in groups {
            (last, has_padding, is_pair) = (group, has_padding || is_padded(group), false);
        }
        // A space is nearly always just a space, and `100 064 035` is a row of padded columns.
        let is_likely = if is_spaced { is_padded(second) && width < 3 } else { has_padding };
        let is_round = last.chars().all(|digit| narrow(digit) == '0');
        let text = &text[..text.len() - rest.len()];
        if !is_spaced || is_likely || is_round || is_pair && has_padding {
            return Ok(Self { text, is_likely });
        }
        // Only the last two groups can start a run. To try each would take quadratic time.
        Err(text.rmatch_indices(' ').nth(1).map_or(first.len(), |(index, _)| index))
    }

    pub fn refusal(self) -> ParseError {
        ParseError::grouped(self.text.as_bytes())
    }
}

fn leading_digits(text: &str) -> &str {
    &text[..text.find(|it| !is_digit(it)).unwrap_or(text.len())]
}

fn is_padded(digits: &str) -> bool {
    digits.starts_with(|it| narrow(it) == '0')
}
