//! Tromino's judge format and its checker.

use std::fmt::Display;

use presolved::text::{self, Kind, Reader, Writer};
use presolved::tromino::{self, Board, Cell, Error, Fault, Format, Piece, Review, Tiled, Tiling};
use presolved::{Picture, Verdict};

use super::{Plain, assert_svg, cell, fault, input, output, size, written};

/// The verdict of `check`, which `review` must share.
fn judge(test: &str, answer: &str, format: Format) -> Verdict<Tiled, Fault> {
    let check: fn(
        &mut Reader<'_>,
        &mut Reader<'_>,
        Format,
    ) -> Result<Verdict<Tiled, Fault>, text::Error> = tromino::check;
    let review: fn(&mut Reader<'_>, &mut Reader<'_>, Format) -> Result<Review, text::Error> =
        tromino::review;
    let verdict: fn(&Review) -> &Verdict<Tiled, Fault> = Review::verdict;
    let picture: fn(&Review) -> Picture<'_> = Review::picture;
    let checked = check(&mut input(test), &mut output(answer), format).unwrap();
    let reviewed = review(&mut input(test), &mut output(answer), format).unwrap();
    assert_eq!(verdict(&reviewed), &checked);
    assert_svg(picture(&reviewed));
    checked
}

#[test]
fn traits() {
    implements!(Tiled => Plain + Copy + Eq + Display);
    implements!(Fault => Plain + Copy + Eq + Display + From<Error>);
    implements!(Review => Plain + Clone);
}

#[test]
fn answers() {
    let answer: fn(&mut Reader<'_>, &mut Writer<'_>) -> Result<(), text::Error> = tromino::answer;
    let write_piece: fn(Piece, &mut Writer<'_>) -> Result<(), text::Error> = Piece::write_cells;
    let write_all: fn(&Tiling, &mut Writer<'_>) -> Result<(), text::Error> = Tiling::write_cells;
    let tiling = Tiling::new(Board::new(size(4, 4), Some(cell(1, 1))).unwrap()).unwrap();
    let lines = "2 3 3 2 3 3\n1 2 2 1 2 2\n1 3 1 4 2 4\n3 1 4 1 4 2\n3 4 4 3 4 4\n";
    assert_eq!(written(|out| answer(&mut input("2\n1 1\n"), out)), lines);
    assert_eq!(written(|out| write_all(&tiling, out)), lines);
    assert_eq!(written(|out| tiling.pieces().try_for_each(|it| write_piece(it, out))), lines);
}

#[test]
fn right_tilings() {
    for (test, answer, format, size) in [
        ("1 2 2", "2 1 1 1 1 2\n", Format::Cells, size(2, 2)),
        ("1 2 2", "7 7\n7 -1\n", Format::Grid, size(2, 2)),
        ("2x4 1 1 2 1", " 0 10 10  2\n 0 10  2  2\n", Format::AlignedGrid, size(2, 4)),
        ("##.\n#..\n", "1 1 1 2 2 1\n", Format::Cells, size(2, 3)),
    ] {
        assert_eq!(judge(test, answer, format), Verdict::Accepted(Tiled(size)), "{test}");
    }
    assert_eq!(Tiled(size(2, 3)).to_string(), "a tiling of 2x3");
}

#[test]
fn wrong_tilings() {
    let at: fn(Fault) -> Option<Cell> = Fault::cell;
    let listed = |test, answer| fault(judge(test, answer, Format::Cells)).1;
    let drawn = |test, answer| fault(judge(test, answer, Format::Grid)).1;
    let faults = [
        listed("1 2 2", "1 1 1 2 2 2\n"),
        listed("##.\n#..\n", "1 1 1 2 2 2\n"),
        listed("2x3", "1 1 1 2 2 1\n1 2 1 3 2 3\n"),
        listed("2x3", "1 1 1 2 2 1\n"),
        drawn("2x3", "1 1 0\n1 2 2\n"),
        drawn("2x3", "1 1 2\n1 1 2\n"),
        drawn("3x2", "1 2\n2 2\n3 3\n"),
    ];
    let expected = [
        (Fault::Misplaced(Error::Hole { cell: cell(2, 2) }), cell(2, 2)),
        (Fault::from(Error::Outside { cell: cell(2, 2) }), cell(2, 2)),
        (Fault::Overlap { cell: cell(1, 2) }, cell(1, 2)),
        (Fault::Uncovered { cell: cell(1, 3), placed: 1_u64, pieces: 2_u64 }, cell(1, 3)),
        (Fault::Unnumbered { cell: cell(1, 3) }, cell(1, 3)),
        (Fault::TooManyCells { number: 1_u64, cell: cell(2, 2) }, cell(2, 2)),
        (Fault::TooFewCells { number: 1_u64, cell: cell(1, 1) }, cell(1, 1)),
    ];
    assert_eq!(faults.map(|it| (it, at(it).unwrap())), expected);
    assert!(matches!(judge("2x3", "none\n", Format::Cells), Verdict::Unreadable(_)));

    let untileable = tromino::check(&mut input("3x3"), &mut output(""), Format::Cells);
    assert_eq!(untileable.unwrap_err().kind(), Kind::Malformed);
}
