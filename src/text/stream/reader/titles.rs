//! Skips the titles above the data, as in `Sample Input`.

use super::{Place, Reader};
use crate::text::escape::Excerpt;
use crate::text::{Error, Result};

/// A title, a few lines about the file, and a row of column names.
pub const MOST_TITLES: usize = 6;

impl Reader<'_> {
    /// Skips the lines above the data that start with a letter, as `Sample Input` does.
    /// `is_data` tells the data's own lines that start so. Titles with nothing below are refused.
    pub(crate) fn skip_titles(&mut self, is_data: impl Fn(&str) -> bool) -> Result {
        for _ in 0..MOST_TITLES {
            if self.is_typed || !self.has_word(Place::AnyLine)? {
                break;
            }
            let Some(title) = self.skip_title(&is_data)? else { break };
            if !self.has_word(Place::AnyLine)? {
                return Err(self.refuse_lone_title(title));
            }
        }
        Ok(())
    }

    /// Skips the one title that starts right here, up to its line end, and gives it.
    pub(crate) fn skip_title(&mut self, is_data: impl Fn(&str) -> bool) -> Result<Option<Excerpt>> {
        if self.is_typed {
            return Ok(None);
        }
        let title = self.scanner.title(is_data).map_err(|cause| self.failure(&cause))?;
        let Some(title) = title else { return Ok(None) };
        self.line = self.scanner.line;
        Ok(Some(self.note_title(&title)))
    }

    pub(crate) fn note_title(&mut self, title: &str) -> Excerpt {
        let title = Excerpt::new(title.trim_end().as_bytes());
        self.note(self.locate(format_args!("skipped the title {title}")));
        title
    }

    pub(crate) fn refuse_lone_title(&self, title: Excerpt) -> Error {
        self.refuse(format_args!("expected numbers, found {title} and nothing below it"))
    }
}
