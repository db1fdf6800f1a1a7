//! The bar and its analysis as SVG.

use super::bar::{Bar, Mark, PANEL_COLUMNS};
use crate::canvas::{ACCENT, ALARM, Align, Canvas, INK, PAPER, Paint, Picture, at};
use crate::chomp::{Analysis, Error};
use crate::text::stream::ruler::labels;

const SQUARE: f64 = 20.0;
const LEFT: f64 = 40.0;
/// An upper estimate of the average width of a letter in the picture's font, in pixels.
const LETTER: f64 = 7.0;

impl Analysis {
    /// Draws the bar with its winning bites, and writes the answer in words below it.
    ///
    /// # Errors
    /// [`Error::TooTallToDraw`].
    pub fn picture(&self) -> Result<Picture<'_>, Error> {
        let bar = Bar::new(self)?;
        let words: Vec<String> = self.to_string().lines().map(String::from).collect();
        let panels = bar.panels().into_iter();
        let lines = panels.map(|panel| panel.rows as usize + 2 + usize::from(panel.note.is_some()));
        let height = (lines.sum::<usize>() + words.len() + 3) as f64 * SQUARE;
        let longest_line = words.iter().map(String::len).max().unwrap_or(0) as f64 * LETTER;
        let width = (bar.lengths[0].min(PANEL_COLUMNS) as f64 * SQUARE).max(longest_line);
        Ok(Picture::new(2.0 * LEFT + width, height, self.summary(), move |canvas| {
            draw(canvas, &bar, &words)
        }))
    }
}

fn draw(canvas: &mut Canvas<'_>, bar: &Bar<'_>, words: &[String]) {
    let mut lines = (1..).map(|line| f64::from(line) * SQUARE + 4.0);
    let mut next_line = || lines.next().unwrap_or_default();
    for panel in bar.panels() {
        let x = |column: u64| LEFT + (column - panel.columns.start()) as f64 * SQUARE;
        if let Some(note) = &panel.note {
            canvas.text(at(LEFT, next_line() - 8.0), Align::Start, INK, note);
        }
        for row in (1..=panel.rows).rev() {
            let y = next_line();
            canvas.text(at(LEFT - 6.0, y), Align::End, INK, row);
            for column in panel.columns.clone() {
                if let Some(mark) = bar.mark(column, row) {
                    square(canvas, x(column), y, mark);
                }
            }
        }
        let y = next_line();
        for (column, _) in labels(panel.columns.clone(), 3) {
            canvas.text(at(x(column) + SQUARE / 2.0, y), Align::Middle, INK, column);
        }
        next_line();
    }
    let y = next_line();
    for (x, mark) in [LEFT, LEFT + 110.0].into_iter().zip(bar.legend()) {
        square(canvas, x, y - 8.0, mark);
        canvas.text(at(x + SQUARE + 6.0, y - 8.0), Align::Start, INK, mark.letter_and_meaning().1);
    }
    words.iter().for_each(|line| canvas.text(at(LEFT, next_line()), Align::Start, INK, line));
}

fn square(canvas: &mut Canvas<'_>, x: f64, y: f64, mark: Mark) {
    let fill = match mark {
        Mark::Plain => "#b98a5e",
        Mark::Poison => ALARM,
        Mark::Winning => "#1a7f37",
        Mark::Defence => ACCENT,
    };
    canvas.rectangle(at(x, y - SQUARE / 2.0), SQUARE, SQUARE, Paint { fill, outline: PAPER });
    if mark != Mark::Plain {
        canvas.text(at(x + SQUARE / 2.0, y), Align::Middle, PAPER, mark);
    }
}
