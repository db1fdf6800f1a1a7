//! Draws the proof by induction that a square of side 2^M with one hole can be tiled, with a panel
//! for each level of the recursion. Each level cuts every board into quarters, and puts a piece in
//! its centre, so that each quarter is a smaller board that lacks one cell.

use super::frame::Frame;
use super::{LINE_HEIGHT, Paragraph, check_size};
use crate::canvas::{ACCENT, Align, At, Canvas, FAINT, INK, Paint, Picture, at};
use crate::tromino::construct::induction::Induction;
use crate::tromino::{Cell, Error, Region};

/// A board's side in pixels, unless that would make its cells smaller than `LEAST_CELL`.
const BOARD: f64 = 384.0;
const LEAST_CELL: f64 = 6.0;
const GAP: f64 = 28.0;
/// The longest explanation has this many lines.
const CAPTION_LINES: f64 = 4.0;

const NEW: Paint<'_> = Paint { fill: "#ffb454", outline: INK };
const EARLIER: Paint<'_> = Paint { fill: "#c3cbd4", outline: INK };

/// Draws the whole proof, with a panel and an explanation for each level.
pub fn picture(induction: Induction) -> Result<Picture<'static>, Error> {
    check_size(induction.board.size)?;
    let (first, panels) = (induction.levels().min(1), induction.levels().max(1));
    let across = if panels == 4 { 2 } else { panels.min(3) };
    let side = board_frame(induction, at(0.0, 0.0)).far().x;
    let (width, height) = (side + GAP, side + (CAPTION_LINES + 2.5) * LINE_HEIGHT + GAP);
    let whole_width = f64::from(across) * width + GAP;
    let claim = Paragraph::new(
        "Any square of side 2, 4, 8, … that lacks one cell can be tiled: \
         one piece turns it into four smaller squares that each lack one cell.",
        whole_width - 2.0 * GAP,
    );
    let key_top = GAP + claim.height() + LINE_HEIGHT;
    let top = key_top + 3.3 * LINE_HEIGHT + GAP;
    let whole_height = top + f64::from(panels.div_ceil(across)) * height;
    let title = format_args!("The induction that tiles {}", induction.board.size);
    Ok(Picture::new(whole_width, whole_height, title, move |canvas| {
        claim.draw(canvas, at(GAP, GAP));
        draw_key(canvas, board_frame(induction, at(GAP, key_top)));
        for panel in 0..panels {
            let x = GAP + f64::from(panel % across) * width;
            let y = top + f64::from(panel / across) * height;
            let level = first + panel;
            canvas.heading(at(x, y), format_args!("Level {level} of {}", induction.levels()));
            draw_level(induction, canvas, board_frame(induction, at(x, y + LINE_HEIGHT)), level);
            let caption = Paragraph::new(&induction.explain(level).to_string(), side);
            caption.draw(canvas, at(x, y + side + 1.5 * LINE_HEIGHT));
        }
    }))
}

fn board_frame(induction: Induction, top_left: At) -> Frame {
    let size = induction.board.size;
    Frame::whole(top_left, size, (BOARD / size.rows() as f64).max(LEAST_CELL))
}

fn draw_level(induction: Induction, canvas: &mut Canvas<'_>, frame: Frame, level: u32) {
    let is_last = level == induction.levels();
    let placed = |cell: Cell| {
        let piece = induction.piece_at(cell)?;
        Some((piece, induction.level(piece).filter(|&it| it <= level)?))
    };
    draw_cuts(canvas, frame, level);
    for cell in frame.cells() {
        if let Some((piece, at_level)) = placed(cell).filter(|it| it.0.cells()[0] == cell) {
            frame.piece(canvas, piece, if at_level == level { NEW } else { EARLIER });
        }
    }
    frame.holes(canvas, &Region::from(induction.board));
    // Each cell that is covered so far acts as the hole of the smaller board that it lies in.
    let lacking = frame.cells().filter(|&cell| placed(cell).is_some());
    if level > 0 && !is_last {
        let centres = lacking.map(|cell| frame.inside(cell, 0.5, 0.5));
        canvas.dots(centres, (0.4 * frame.cell).min(16.0), INK);
    }
}

/// Draws three sets of lines: faint ones between all cells, accented ones for the cuts that this
/// level makes, and dark ones for the cuts of earlier levels.
fn draw_cuts(canvas: &mut Canvas<'_>, frame: Frame, level: u32) {
    let side = frame.size.rows();
    let (quarter, bold) = (side >> level, (frame.cell / 6.0).clamp(1.5, 4.0));
    let cuts =
        [(1, FAINT, bold / 4.0), (quarter, ACCENT, bold), ((2 * quarter).min(side), INK, bold)];
    for (step, colour, width) in cuts {
        for place in (0..=side).step_by(step as usize).map(|place| place as f64) {
            canvas.line(frame.point(place, 0.0), frame.point(place, side as f64), colour, width);
            canvas.line(frame.point(0.0, place), frame.point(side as f64, place), colour, width);
        }
    }
}

fn draw_key(canvas: &mut Canvas<'_>, frame: Frame) {
    const SAMPLE: f64 = 14.0;
    let mut entry = |column: f64, row: f64, words: &str| {
        let place =
            at(frame.top_left.x + 170.0 * column, frame.top_left.y + 1.3 * LINE_HEIGHT * row);
        canvas.text(at(place.x + SAMPLE + 6.0, place.y), Align::Start, INK, words);
        place
    };
    let new = entry(0.0, 0.0, "a piece just placed");
    let earlier = entry(0.0, 1.0, "an earlier piece");
    let cut = entry(1.0, 0.0, "a new cut into quarters");
    let old_cut = entry(1.0, 1.0, "an earlier cut");
    let lacking = entry(1.0, 2.0, "the cell that a quarter lacks");
    let hole = entry(0.0, 2.0, "the hole");
    for (place, paint) in [(new, NEW), (earlier, EARLIER)] {
        canvas.rectangle(at(place.x, place.y - SAMPLE / 2.0), SAMPLE, SAMPLE, paint);
    }
    let hole = at(hole.x, hole.y - SAMPLE / 2.0);
    Frame { top_left: hole, cell: SAMPLE, ..frame }.hole(canvas, Cell { row: 1, column: 1 });
    canvas.line(old_cut, at(old_cut.x + SAMPLE, old_cut.y), INK, 3.0);
    canvas.line(cut, at(cut.x + SAMPLE, cut.y), ACCENT, 3.0);
    canvas.dots([at(lacking.x + SAMPLE / 2.0, lacking.y)].into_iter(), 8.0, INK);
}
