//! Plots the losing positions of three rows by their proportions.
//!
//! Taken as points (bottom, middle, top), the losing positions lie near three planes through the
//! origin. The plot's axes are middle / bottom and top / bottom, so each plane is seen edge-on and
//! appears as a band.

use crate::Size;
use crate::canvas::{Align, At, Canvas, FAINT, INK, Picture, at};

/// The plot's side, in pixels. Positions that share a pixel share a dot.
const SIDE: usize = 600;
const MARGIN: f64 = 60.0;
/// The colours of the dots, from the shortest bottom rows to the longest.
const SHADES: [&str; 4] = ["#fdb863", "#e66101", "#8073ac", "#2d004b"];

/// A plot of the losing positions of a board with three rows. Positions are added one at a time, as
/// the solver finds them.
#[derive(Clone, Debug)]
pub struct Plot {
    size: Size,
    count: u64,
    /// For each pixel, 1 plus the index in `SHADES` of the darkest dot there, or 0 if it has no
    /// dot.
    shades: Vec<u8>,
}

impl Plot {
    /// An empty plot, or `None` unless the board has three rows.
    #[must_use]
    pub fn new(size: Size) -> Option<Self> {
        (size.rows() == 3).then(|| Self {
            size,
            count: 0,
            shades: vec![0; (SIDE + 1) * (SIDE + 1)],
        })
    }

    /// Adds a position, by its row lengths. Lengths past the board's are drawn at its edge.
    pub fn add(&mut self, lengths: &[u64]) {
        let columns = u128::from(self.size.columns());
        let length = |row: usize| lengths.get(row).map_or(0, |&length| u128::from(length));
        let bottom = length(0).clamp(1, columns);
        let pixel = |row: usize| (length(row).min(bottom) * SIDE as u128 / bottom) as usize;
        let shade = (bottom * SHADES.len() as u128).div_ceil(columns) as u8;
        let darkest = &mut self.shades[pixel(2) * (SIDE + 1) + pixel(1)];
        *darkest = shade.max(*darkest);
        self.count += 1;
    }

    /// How many positions were added.
    #[must_use]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Draws the positions that have been added so far.
    #[must_use]
    pub fn picture(&self) -> Picture<'_> {
        let title = format!("The {} losing positions of {} Chomp", self.count, self.size);
        let whole = SIDE as f64 + 2.0 * MARGIN;
        Picture::new(whole, whole, title.clone(), move |canvas| {
            canvas.text(at(whole / 2.0, 18.0), Align::Middle, INK, &title);
            draw_axes(canvas);
            self.draw_dots(canvas);
        })
    }

    fn draw_dots(&self, canvas: &mut Canvas<'_>) {
        let diameter = if self.count < 5_000 { 3.5 } else { 1.6 };
        for (shade, colour) in (1..).zip(SHADES) {
            let pixels = (0..self.shades.len()).filter(|&pixel| self.shades[pixel] == shade);
            let share = |pixels: usize| pixels as f64 / SIDE as f64;
            let centres =
                pixels.map(|pixel| place(share(pixel % (SIDE + 1)), share(pixel / (SIDE + 1))));
            canvas.dots(centres, diameter, colour);

            let At { x, y } = place(0.04, 1.0 - 0.035 * f64::from(shade));
            let longest =
                u128::from(self.size.columns()) * u128::from(shade) / SHADES.len() as u128;
            canvas.dots([at(x, y)].into_iter(), 9.0, colour);
            canvas.text(
                at(x + 12.0, y),
                Align::Start,
                INK,
                format_args!("bottom row up to {longest}"),
            );
        }
    }
}

fn place(middle: f64, top: f64) -> At {
    at(MARGIN + middle * SIDE as f64, MARGIN + (1.0 - top) * SIDE as f64)
}

/// Draws the grid and its labels. The grid is a triangle, because the top row is never longer than
/// the middle row.
fn draw_axes(canvas: &mut Canvas<'_>) {
    for share in (0..=5).map(|fifths| f64::from(fifths) / 5.0) {
        let (foot, side) = (place(share, 0.0), place(1.0, share));
        canvas.line(foot, place(share, share), FAINT, 1.0);
        canvas.line(place(share, share), side, FAINT, 1.0);
        canvas.text(at(foot.x, foot.y + 16.0), Align::Middle, INK, share);
        canvas.text(at(side.x + 10.0, side.y), Align::Start, INK, share);
    }
    canvas.line(place(0.0, 0.0), place(1.0, 1.0), FAINT, 1.0);
    let (foot, peak) = (place(0.5, 0.0), place(1.0, 1.0));
    canvas.text(at(foot.x, foot.y + 38.0), Align::Middle, INK, "middle row / bottom row");
    canvas.text(at(peak.x + 40.0, peak.y - 20.0), Align::End, INK, "top row / bottom row");
}
