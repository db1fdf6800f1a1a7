//! What the checkers of the two formats share.

use super::fault::Fault;
use crate::contest::verdict::Stop;
use crate::text::{self, Kind, Reader};
use crate::tromino::{Cell, Error, Piece};

/// Reads an output, and stops at each fault. It can be asked to read on after one.
pub trait Checker {
    /// Reads to the next fault or to the end, and hands each sound piece to `on_piece`.
    fn read(&mut self, output: &mut Reader<'_>, on_piece: &mut OnPiece<'_>) -> Checked;

    /// The cells that the output gave for the piece at fault.
    fn faulty_cells(&self) -> Vec<Cell>;
}

pub type OnPiece<'a> = Option<&'a mut dyn FnMut(Piece)>;
pub type Checked = Result<(), Stop<Fault>>;

/// The judge's own failure, for want of memory.
pub fn past_limit(error: impl Into<Error>) -> text::Error {
    text::Error::new(Kind::Limit, error.into())
}
