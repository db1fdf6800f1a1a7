//! Draws a contestant's tiling, with its first fault marked.

use std::ops::RangeInclusive;

use super::{Fault, Tiled, past_limit};
use crate::Size;
use crate::canvas::{ALARM, Align, Canvas, FAINT, INK, PAPER, Paint, Picture, at};
use crate::contest::verdict::{Stop, Verdict};
use crate::text::{self, Reader};
use crate::tromino::region::layout::Layout;
use crate::tromino::render::svg::frame::Frame;
use crate::tromino::render::svg::{CELL, LEAST_WIDTH, LINE_HEIGHT, MARGIN, Paragraph, check_size};
use crate::tromino::{Cell, Format, Piece, Region};

/// How many rows and columns are shown of a board that is too large to draw.
const EXCERPT: u64 = 24;
/// Room for the rows' numbers, and for a piece that sticks out by one cell.
const GUTTER: f64 = 2.5 * CELL;

/// A verdict, with what it takes to draw the output.
#[derive(Clone, Debug)]
pub struct Review {
    verdict: Verdict<Tiled, Fault>,
    region: Region,
    /// The output's legal pieces, including those that come after the fault.
    layout: Layout,
    /// The cells of the piece at fault, or the cell of a grid that cannot be read.
    faulty_cells: Vec<Cell>,
}

/// The part of a contestant's tiling around its fault, from [`Review::excerpt`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Excerpt {
    /// Its rows.
    pub rows: RangeInclusive<u64>,
    /// Its columns.
    pub columns: RangeInclusive<u64>,
    /// The sound pieces that reach into it, each with the number of its colour, from 0 to 8.
    pub pieces: Vec<(Piece, u8)>,
    /// Its cells that are not to be covered.
    pub holes: Vec<Cell>,
    /// The cell at fault if there is one, and then the cells of the piece at fault. Any of them
    /// may be off the board.
    pub faulty: Vec<Cell>,
    /// The earlier piece of an overlap.
    pub overlapped: Option<Piece>,
    /// The cell that it is centred on: the nearest to the fault, or else the first uncovered one.
    pub focus: Option<Cell>,
}

/// Gives the verdict of [`check`](crate::tromino::check), and reads on after a wrong piece, so
/// that the picture can show the others.
///
/// # Errors
/// As for `check`, and for a board of more than 2^24 cells.
pub fn review(
    input: &mut Reader<'_>,
    output: &mut Reader<'_>,
    format: Format,
) -> text::Result<Review> {
    let region = super::read_test(input)?;
    let mask = region.mask().map_err(past_limit)?;
    let mut layout = Layout::new(mask).map_err(past_limit)?;
    let mut place = |piece| layout.place_piece(piece);
    let mut checker = super::checker(&region, format)?;
    let checked = checker.read(output, &mut Some(&mut place));
    let faulty_cells = checker.faulty_cells();
    let mut can_go_on = matches!(checked, Err(Stop::Wrong(_)));
    while can_go_on {
        can_go_on = matches!(checker.read(output, &mut Some(&mut place)), Err(Stop::Wrong(_)));
    }
    let verdict = super::verdict(&region, input, checked)?;
    Ok(Review { verdict, region: region.clone(), layout, faulty_cells })
}

impl Review {
    /// The verdict.
    #[must_use]
    pub fn verdict(&self) -> &Verdict<Tiled, Fault> {
        &self.verdict
    }

    /// Draws the output's pieces, with the verdict above them. The piece at fault is outlined in
    /// red, a piece that it overlaps in black, and the cell at fault is crossed. If the board has
    /// more than 65,536 cells, only the part around the fault is drawn.
    #[must_use]
    pub fn picture(&self) -> Picture<'_> {
        let is_drawable = check_size(self.region.size()).is_ok();
        let mut frame = self.frame(if is_drawable { u64::MAX } else { EXCERPT });
        let width = (frame.far().x + CELL + MARGIN).max(LEAST_WIDTH);
        let mut caption = match &self.verdict {
            Verdict::Accepted(success) => format!("Accepted: {success}."),
            Verdict::Wrong(fault) => format!("Rejected, on line {}: {}.", fault.line, fault.what),
            Verdict::Unreadable(error) => format!("Rejected: {error}."),
        };
        if frame.size != self.region.size() {
            caption += &format!(" This is a part of the {} board.", self.region.size());
        }
        let paragraph = Paragraph::new(&caption, width - 2.0 * MARGIN);
        frame.top_left.y = 2.0 * MARGIN + paragraph.height() + LINE_HEIGHT + CELL;
        Picture::new(width, frame.far().y + CELL + MARGIN, caption, move |canvas| {
            paragraph.draw(canvas, at(MARGIN, MARGIN));
            self.draw_board(canvas, frame);
            number_lines(canvas, frame);
            self.draw_fault(canvas, frame);
        })
    }

    /// At most `side` rows and columns around the fault, for a front end that draws its own
    /// picture.
    #[must_use]
    pub fn excerpt(&self, side: u64) -> Excerpt {
        let frame = self.frame(side.max(1));
        Excerpt {
            rows: frame.above + 1..=frame.above + frame.size.rows(),
            columns: frame.left + 1..=frame.left + frame.size.columns(),
            pieces: frame.colour(self.pieces_in(frame)).collect(),
            holes: frame.cells().filter(|&cell| !self.region.contains(cell)).collect(),
            faulty: self.marked_cells(),
            overlapped: self.overlapped(),
            focus: self.focus(),
        }
    }

    fn marked_cells(&self) -> Vec<Cell> {
        let cell = self.faulty_cell();
        cell.into_iter()
            .chain(self.faulty_cells.iter().copied().filter(|&it| Some(it) != cell))
            .collect()
    }

    fn faulty_cell(&self) -> Option<Cell> {
        if let Verdict::Wrong(fault) = &self.verdict { fault.what.cell() } else { None }
    }

    fn overlapped(&self) -> Option<Piece> {
        let Verdict::Wrong(fault) = &self.verdict else { return None };
        let Fault::Overlap { cell, .. } = fault.what else { return None };
        self.piece_at(cell)
    }

    fn focus(&self) -> Option<Cell> {
        let size = self.region.size();
        let whole = Frame::whole(at(0.0, 0.0), size, CELL);
        let is_bare = |&cell: &Cell| self.region.contains(cell) && self.piece_at(cell).is_none();
        let near = self.marked_cells().into_iter().find(|&cell| whole.is_near(cell, 1));
        let onto_board = |Cell { row, column }| Cell {
            row: row.min(size.rows()),
            column: column.min(size.columns()),
        };
        near.map(onto_board).or_else(|| whole.cells().find(is_bare))
    }

    fn frame(&self, most_cells_a_side: u64) -> Frame {
        let (size, focus) = (self.region.size(), self.focus());
        let whole = Frame::whole(at(GUTTER, 0.0), size, CELL);
        let span = |side: u64, focus: Option<u64>| {
            let length = side.min(most_cells_a_side);
            (focus.unwrap_or(0).saturating_sub(length / 2).min(side - length), length)
        };
        let (above, rows) = span(size.rows(), focus.map(Cell::row));
        let (left, columns) = span(size.columns(), focus.map(Cell::column));
        Frame { above, left, size: Size::new(rows, columns).unwrap_or(size), ..whole }
    }

    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        self.layout.piece_at(cell)
    }

    fn pieces_in(&self, frame: Frame) -> impl Iterator<Item = Piece> {
        let first_shown =
            move |piece: &Piece| piece.cells().into_iter().find(|&it| frame.is_near(it, 0));
        let shown = move |cell| self.piece_at(cell).filter(|it| first_shown(it) == Some(cell));
        frame.cells().filter_map(shown)
    }

    fn draw_board(&self, canvas: &mut Canvas<'_>, frame: Frame) {
        for cell in frame.cells().filter(|&it| self.region.contains(it)) {
            if self.piece_at(cell).is_none() {
                frame.square(canvas, cell, Paint { fill: PAPER, outline: FAINT });
                let dot = Paint { fill: INK, outline: "none" };
                canvas.circle(frame.inside(cell, 0.5, 0.5), 1.5, dot);
            }
        }
        frame.coloured_pieces(canvas, self.pieces_in(frame));
        frame.holes(canvas, &self.region);
    }

    fn draw_fault(&self, canvas: &mut Canvas<'_>, frame: Frame) {
        if let Some(piece) = self.overlapped() {
            outline(canvas, frame, &piece.cells(), INK);
        }
        outline(canvas, frame, &self.marked_cells(), ALARM);
        if let Some(cell) = self.faulty_cell().filter(|&cell| frame.is_near(cell, 1)) {
            let disc = Paint { fill: ALARM, outline: PAPER };
            canvas.circle(frame.inside(cell, 0.5, 0.5), 0.4 * CELL, disc);
            frame.cross(canvas, cell, PAPER, 2.5);
        }
    }
}

/// Draws the edges around some cells.
fn outline(canvas: &mut Canvas<'_>, frame: Frame, cells: &[Cell], colour: &str) {
    let shown = cells.iter().filter(|&&cell| frame.is_near(cell, 1));
    let edges = shown.flat_map(|&cell| {
        let Cell { row, column } = cell;
        let [top_left, top_right, bottom_left, bottom_right] =
            [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)]
                .map(|(down, right)| frame.inside(cell, down, right));
        [
            (Cell { row: row - 1, column }, top_left, top_right),
            (Cell { row: row + 1, column }, bottom_left, bottom_right),
            (Cell { row, column: column - 1 }, top_left, bottom_left),
            (Cell { row, column: column + 1 }, top_right, bottom_right),
        ]
    });
    let outer = edges.filter(|(beyond, ..)| !cells.contains(beyond));
    // A white edge sets the line apart from any piece's colour.
    for (colour, width) in [(PAPER, 8.0), (colour, 4.0)] {
        outer.clone().for_each(|(_, from, to)| canvas.line(from, to, colour, width));
    }
}

/// Writes the numbers of the rows and the columns. A long one is wider than its column.
fn number_lines(canvas: &mut Canvas<'_>, frame: Frame) {
    let (above, left) = (frame.above as f64, frame.left as f64);
    for row in (1..=frame.size.rows()).map(|row| frame.above + row) {
        canvas.text(frame.point(row as f64 - 0.5, left - 0.4), Align::End, INK, row);
    }
    let last = frame.left + frame.size.columns();
    for column in (frame.left + 1..=last).step_by(if last < 1000 { 1 } else { 3 }) {
        canvas.text(frame.point(above - 0.6, column as f64 - 0.5), Align::Middle, INK, column);
    }
}
