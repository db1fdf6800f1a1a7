//! Draws a region that has no tiling, with the reason.

use super::frame::Frame;
use super::{CELL, LEAST_WIDTH, MARGIN, Paragraph};
use crate::canvas::{ALARM, FAINT, INK, Paint, Picture, at};
use crate::tromino::{Decision, Error};

const PLAIN: Paint<'_> = Paint { fill: FAINT, outline: INK };
const MARKED: Paint<'_> = Paint { fill: "#ffb3b8", outline: ALARM };

impl Decision {
    /// The tiling. If there is none, the region under the reason, with the obstacle's cells in red.
    ///
    /// # Errors
    /// [`Error::TooLargeToDraw`], or the search's own error if it decided nothing.
    pub fn picture(&self) -> Result<Picture<'_>, Error> {
        let obstacle = match self.tiling() {
            Err(Error::Untileable(obstacle)) => obstacle,
            tiling => return tiling?.picture(),
        };
        self.region.check_drawable()?;
        let mut frame = Frame::whole(at(MARGIN, 0.0), self.region.size(), CELL);
        let width = (frame.far().x + MARGIN).max(LEAST_WIDTH);
        let caption = format!("No tiling: {obstacle}.");
        let paragraph = Paragraph::new(&caption, width - 2.0 * MARGIN);
        frame.top_left.y = 2.0 * MARGIN + paragraph.height();
        Ok(Picture::new(width, frame.far().y + MARGIN, caption, move |canvas| {
            paragraph.draw(canvas, at(MARGIN, MARGIN));
            let cells = frame.cells().filter(|&cell| self.region.contains(cell));
            cells.for_each(|cell| frame.square(canvas, cell, PLAIN));
            frame.holes(canvas, &self.region);
            for &cell in self.obstacle_cells() {
                frame.square(canvas, cell, MARKED);
                if !self.region.contains(cell) {
                    frame.cross(canvas, cell, INK, 2.0);
                }
            }
        }))
    }
}
