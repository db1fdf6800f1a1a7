//! Refuses or notes text that has two readings, such as `1,024`.

use std::fmt::Display;

use super::Reader;
use crate::text::thousands::Grouped;
use crate::text::{ParseError, Result};

impl Reader<'_> {
    /// Notes how something was read, and why that may be wrong. Once is enough for a whole file.
    pub(crate) fn note_doubt(&mut self, reading: impl Display, doubt: ParseError) {
        if !std::mem::replace(&mut self.has_noted_doubt, true) {
            self.note(self.locate(format_args!("read as {reading}, though {doubt}")));
        }
    }

    /// Looks for thousands after the last word.
    ///
    /// Every format has a fixed number of fields, so groups that are read as a list only fit if
    /// they are one. Still, `1,024` and a quoted `"1,500"` are never meant as lists. More groups
    /// may be: `1,097,064,035` is a whole Chomp data set.
    pub(super) fn check_thousands(&mut self, is_quoted: bool) -> Result {
        const LONGEST_REFUSED: usize = "999,999,999".len();
        if !matches!(self.scanner.word[..], [b'1'..=b'9', ..]) || self.scanner.word.len() > 3 {
            return Ok(());
        }
        let text = self.scanner.word_with_groups().map_err(|cause| self.failure(&cause))?;
        let text = text.unwrap_or_default();
        let Some(grouped) = Grouped::starting(&text).ok().filter(|it| it.text == text) else {
            return Ok(());
        };
        if (grouped.is_likely || is_quoted) && text.len() <= LONGEST_REFUSED {
            self.doubt = None;
            return Err(self.refuse(grouped.refusal()));
        }
        self.doubt = Some((self.line, grouped.refusal()));
        Ok(())
    }

    /// Notes the last number if it may be the end of a larger one, as in `1 024`.
    pub(super) fn note_thousands_behind(&mut self) {
        let text = self.scanner.behind();
        let last = Grouped::find(&text).last().filter(|it| text.ends_with(it.text));
        if let Some(grouped) = last.filter(|it| it.is_likely) {
            self.note_doubt("separate numbers", grouped.refusal());
        }
    }
}
