//! Draws a tiling.

pub mod frame;
mod obstacle;
mod steps;

use crate::Size;
use crate::canvas::{Align, At, Canvas, INK, Picture, at};
use crate::tromino::{Error, Piece, Region, RegionTiling};
use frame::Frame;

const MOST_CELLS: u64 = 1 << 16;
pub const CELL: f64 = 28.0;
pub const MARGIN: f64 = 8.0;
pub const LINE_HEIGHT: f64 = 17.0;
/// Enough for a caption, on a narrow board.
pub const LEAST_WIDTH: f64 = 440.0;

impl Region {
    /// Checks that a tiling of the region would not be too large for a picture.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    pub fn check_drawable(&self) -> Result<(), Error> {
        check_size(self.size())
    }
}

impl RegionTiling {
    /// The tiling, with neighbouring pieces in different colours.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    pub(crate) fn picture(&self) -> Result<Picture<'_>, Error> {
        let frame = self.frame()?;
        let title = format_args!("A tiling of {} by L-trominoes", frame.size);
        let far = frame.far();
        Ok(Picture::new(far.x + MARGIN, far.y + MARGIN, title, move |canvas| {
            frame.coloured_pieces(canvas, self.pieces());
            frame.holes(canvas, self.region());
        }))
    }

    /// Each piece with the number of its colour in the picture, from 0 to 8, for a front end that
    /// draws its own.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`].
    pub fn coloured_pieces(&self) -> Result<impl Iterator<Item = (Piece, u8)> + '_, Error> {
        Ok(self.frame()?.colour(self.pieces()))
    }

    fn frame(&self) -> Result<Frame, Error> {
        let size = self.region().size();
        check_size(size).map(|()| Frame::whole(at(MARGIN, MARGIN), size, CELL))
    }
}

pub fn check_size(size: Size) -> Result<(), Error> {
    let fits = size.area() <= MOST_CELLS.into();
    if fits { Ok(()) } else { Err(Error::TooLargeToDraw { size, most: MOST_CELLS }) }
}

/// Text that is broken into lines, since SVG does not do that.
pub struct Paragraph(Vec<String>);

impl Paragraph {
    /// A little more than the average in the widest of the common fonts.
    const CHARACTER_WIDTH: f64 = 6.8;

    pub fn new(text: &str, width: f64) -> Self {
        let most = (width / Self::CHARACTER_WIDTH) as usize;
        let (mut lines, mut rest) = (Vec::new(), text);
        while let Some((limit, _)) = rest.char_indices().nth(most) {
            let end = rest[..limit].rfind(' ').map_or(limit, |space| space + 1);
            lines.push(rest[..end].trim_end().to_owned());
            rest = &rest[end..];
        }
        lines.push(rest.to_owned());
        Self(lines)
    }

    pub fn height(&self) -> f64 {
        self.0.len() as f64 * LINE_HEIGHT
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, top_left: At) {
        for (above, line) in self.0.iter().enumerate() {
            let y = top_left.y + (above as f64 + 0.5) * LINE_HEIGHT;
            canvas.text(at(top_left.x, y), Align::Start, INK, line);
        }
    }
}
