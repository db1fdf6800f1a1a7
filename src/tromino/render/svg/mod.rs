//! Draws a tiling, or the reason that there is none, which is called an obstacle.

pub mod frame;
pub mod steps;

use crate::Size;
use crate::canvas::{ALARM, Align, At, Canvas, FAINT, INK, Paint, Picture, at};
use crate::tromino::{Cell, Decision, Error, Obstacle, Piece, Region, RegionTiling};
use frame::Frame;

const MOST_CELLS: u64 = 1 << 16;
pub const CELL: f64 = 28.0;
pub const MARGIN: f64 = 8.0;
pub const LINE_HEIGHT: f64 = 17.0;
/// The least width of a picture with a caption, in pixels, so that the text fits above a narrow
/// board.
pub const LEAST_WIDTH: f64 = 440.0;

impl Decision {
    /// Draws the tiling. If there is none, the picture shows the reason, and below it the region
    /// with the obstacle's cells in red.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`], or the search's own error if it decided nothing.
    pub fn picture(&self) -> Result<Picture<'_>, Error> {
        match self.tiling() {
            Ok(tiling) => tiling_picture(tiling),
            Err(Error::Untileable(obstacle)) => {
                obstacle_picture(&self.region, obstacle, self.obstacle_cells())
            }
            Err(error) => Err(error),
        }
    }
}

/// Lists each piece with the number of its colour in the picture, from 0 to 8. This is for a front
/// end that draws the tiling itself.
///
/// # Errors
/// [`Error::TooLargeToDraw`].
pub fn coloured_pieces(
    tiling: &RegionTiling,
) -> Result<impl Iterator<Item = (Piece, u8)> + '_, Error> {
    Ok(whole_frame(tiling.region())?.colour(tiling.pieces()))
}

/// Draws a tiling, with neighbouring pieces in different colours.
fn tiling_picture(tiling: &RegionTiling) -> Result<Picture<'_>, Error> {
    let frame = whole_frame(tiling.region())?;
    let title = format_args!("A tiling of {} by L-trominoes", frame.size);
    let far = frame.far();
    Ok(Picture::new(far.x + MARGIN, far.y + MARGIN, title, move |canvas| {
        frame.coloured_pieces(canvas, tiling.pieces());
        frame.holes(canvas, tiling.region());
    }))
}

/// Draws the reason that a region has no tiling, and below it the region with the obstacle's cells
/// in red.
fn obstacle_picture<'a>(
    region: &'a Region,
    obstacle: Obstacle,
    obstacle_cells: &'a [Cell],
) -> Result<Picture<'a>, Error> {
    const PLAIN: Paint<'_> = Paint { fill: FAINT, outline: INK };
    const HIGHLIGHTED: Paint<'_> = Paint { fill: "#ffb3b8", outline: ALARM };

    let mut frame = whole_frame(region)?;
    let width = (frame.far().x + MARGIN).max(LEAST_WIDTH);
    let caption = format!("No tiling: {obstacle}.");
    let paragraph = Paragraph::new(&caption, width - 2.0 * MARGIN);
    frame.top_left.y = 2.0 * MARGIN + paragraph.height();
    Ok(Picture::new(width, frame.far().y + MARGIN, caption, move |canvas| {
        paragraph.draw(canvas, at(MARGIN, MARGIN));
        let cells = frame.cells().filter(|&cell| region.contains(cell));
        cells.for_each(|cell| frame.square(canvas, cell, PLAIN));
        frame.holes(canvas, region);
        for &cell in obstacle_cells {
            frame.square(canvas, cell, HIGHLIGHTED);
            if !region.contains(cell) {
                frame.cross(canvas, cell, INK, 2.0);
            }
        }
    }))
}

/// A frame that shows the whole region, with a margin around it.
fn whole_frame(region: &Region) -> Result<Frame, Error> {
    check_size(region.size())?;
    Ok(Frame::whole(at(MARGIN, MARGIN), region.size(), CELL))
}

/// Checks that a board of this size is small enough for a picture or a sketch.
///
/// # Errors
/// [`Error::TooLargeToDraw`].
pub fn check_size(size: Size) -> Result<(), Error> {
    let fits = size.area() <= MOST_CELLS.into();
    if fits { Ok(()) } else { Err(Error::TooLargeToDraw { size, most: MOST_CELLS }) }
}

/// Text that is broken into lines, since SVG does not do that.
pub struct Paragraph(Vec<String>);

impl Paragraph {
    /// The width that is allowed for a character, in pixels. It is a little more than the average
    /// in the widest of the common fonts.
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
