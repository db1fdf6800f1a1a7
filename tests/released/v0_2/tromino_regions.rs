//! Regions, their tilings and counts, and the induction.

use std::fmt::Display;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::str::FromStr;

use presolved::text::{self, ParseError, Reader, Writer};
use presolved::tromino::{
    Board, Cell, Count, Counter, Error, Format, Induction, Obstacle, Piece, Region, RegionTiling,
    Tiling,
};
use presolved::{Picture, Size};

use super::{Plain, assert_svg, cell, input, portable, size, written};

const STAIRS: &str = "##..\n####\n.###";

fn region(drawing: &str) -> Region {
    drawing.parse().unwrap()
}

fn new(size: Size, holes: impl IntoIterator<Item = Cell>) -> Result<Region, Error> {
    Region::new(size, holes)
}

#[test]
fn traits() {
    implements!(Region => Plain + Clone + Eq + Display + From<Board> + FromStr<Err = text::Error>);
    implements!(RegionTiling, Counter, Tiling => Plain + Clone);
    implements!(Count => Plain + Clone + Ord + Hash + Display);
    implements!(Induction => Plain + Copy);
    implements!(Cell => Plain + Copy + Ord + Hash + Display + FromStr<Err = ParseError>);
    implements!(Board, Piece => Plain + Copy + Eq + Hash);
    implements!(Error => Plain + Copy + Eq + std::error::Error);
    implements!(Obstacle => Plain + Copy + Eq + Display);
    implements!(Format => Plain + Copy + Eq);
    assert_eq!([Format::Cells, Format::Grid, Format::AlignedGrid].map(|it| it as u8), [0, 1, 2]);
}

#[test]
fn cells() {
    for text in ["2,3", "2 3", "(2, 3)"] {
        assert_eq!(text.parse(), Ok(cell(2, 3)), "{text}");
    }
    for text in ["2", "0,3", "2,3,4", "1,024"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
}

#[test]
fn regions() {
    fn without(region: Region, holes: impl IntoIterator<Item = Cell>) -> Result<Region, Error> {
        region.without(holes)
    }
    let read: fn(&mut Reader<'_>) -> Result<Region, text::Error> = Region::read;
    let rectangle: fn(&Region) -> Size = Region::size;
    let contains: fn(&Region, Cell) -> bool = Region::contains;
    let as_board: fn(&Region) -> Option<Board> = Region::board;
    let stairs = read(&mut input("\n##\r\n####\r\n ###\r\n\n")).unwrap();
    assert_eq!(
        (&stairs, rectangle(&stairs), as_board(&stairs)),
        (&region(STAIRS), size(3, 4), None)
    );
    assert_eq!(stairs.to_string(), format!("{STAIRS}\n"));
    assert!(contains(&stairs, cell(1, 2)) && !contains(&stairs, cell(1, 3)));
    assert!(!contains(&stairs, cell(9, 9)));
    assert_eq!("##\n#?".parse::<Region>().unwrap_err().line(), Some(2));

    let board = Board::new(size(3, 4), Some(cell(3, 1))).unwrap();
    let holed = new(size(3, 4), [cell(3, 1); 2]).unwrap();
    assert_eq!((&holed, as_board(&holed)), (&Region::from(board), Some(board)));
    assert_eq!(without(holed, [cell(1, 3), cell(1, 4)]), Ok(stairs));
    assert_eq!(
        new(size(3, 4), [cell(4, 1)]),
        Err(Error::OffBoard { cell: cell(4, 1), size: size(3, 4) })
    );
    let size = size(5_000, 5_000);
    let too_large = Error::RegionTooLarge { size, most: 1_u64 << 24 };
    assert_eq!(new(size, [cell(1, 1), cell(2, 2)]), Err(too_large));
}

#[test]
fn tilings() {
    fn pieces(tiling: &RegionTiling) -> impl Iterator<Item = Piece> + Unpin + '_ {
        tiling.pieces()
    }
    fn coloured(
        tiling: &RegionTiling,
    ) -> Result<impl Iterator<Item = (Piece, u8)> + Unpin + '_, Error> {
        tiling.coloured_pieces()
    }
    const LIMIT: u64 = Region::SEARCH_LIMIT;
    let tile: fn(&Region) -> Result<RegionTiling, Error> = Region::tile;
    let tile_within: fn(&Region, u64) -> Result<RegionTiling, Error> = Region::tile_within;
    let tiled: fn(&RegionTiling) -> &Region = RegionTiling::region;
    let piece_at: fn(&RegionTiling, Cell) -> Option<Piece> = RegionTiling::piece_at;
    let picture: fn(&RegionTiling) -> Result<Picture<'_>, Error> = RegionTiling::picture;
    let write: fn(&RegionTiling, Format, &mut Writer<'_>) -> Result<(), text::Error> =
        RegionTiling::write;
    assert_eq!(LIMIT, 20_000_000);

    let tiling = tile(&region(STAIRS)).unwrap();
    let all: Vec<Piece> = pieces(&tiling).collect();
    assert_eq!((all.len(), tiled(&tiling)), (3, &region(STAIRS)));
    assert!(pieces(&tile_within(&region(STAIRS), LIMIT).unwrap()).eq(all.clone()));
    assert_eq!([cell(1, 1), cell(1, 3)].map(|it| piece_at(&tiling, it)), [Some(all[0]), None]);
    let colours: Vec<(Piece, u8)> = coloured(&tiling).unwrap().collect();
    assert!(colours.len() == 3 && colours.iter().all(|it| all.contains(&it.0) && it.1 <= 8));
    assert_svg(picture(&tiling).unwrap());
    assert_eq!(
        [Format::Cells, Format::Grid].map(|format| written(|out| write(&tiling, format, out))),
        ["1 1 1 2 2 1\n2 2 2 3 3 2\n2 4 3 3 3 4\n", "1 1 0 0\n1 2 2 3\n0 2 3 3\n"]
    );
    let wide = tile(&new(size(2, 15), []).unwrap()).unwrap();
    let rows = [
        " 1  1  2  3  3  4  5  5  6  7  7  8  9  9 10\n",
        " 1  2  2  3  4  4  5  6  6  7  8  8  9 10 10\n",
    ];
    assert_eq!(written(|out| write(&wide, Format::AlignedGrid, out)), rows.concat());

    let size = size(300, 300);
    let large = tile(&new(size, []).unwrap()).unwrap();
    let too_large = Some(Error::TooLargeToDraw { size, most: 65_536_u64 });
    assert_eq!((picture(&large).err(), coloured(&large).err()), (too_large, too_large));
}

#[test]
fn refusals() {
    for (drawing, obstacle) in [
        ("##.##\n##...", Obstacle::PartArea { cell: cell(1, 1), cells: 4_u64 }),
        ("#####\n#....", Obstacle::Stranded { cell: cell(1, 3) }),
    ] {
        assert_eq!(region(drawing).tile().err(), Some(Error::Untileable(obstacle)));
    }
    // Which regions end in these depends on the strength of the search, and on the system.
    for error in [
        Error::Untileable(Obstacle::Exhausted { cell: cell(5, 3), cells: 91_u64 }),
        Error::Undecided { limit: 1_u64 },
        Error::OutOfMemory { needed: 1_u64 },
    ] {
        assert!(!error.to_string().is_empty());
    }
}

#[test]
fn counts() {
    fn watch(
        counter: &Counter,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        counter.count_with_progress(progress)
    }
    let counter: fn(&Region) -> Result<Counter, Error> = Region::counter;
    let count: fn(&Counter) -> Result<Count, Error> = Counter::count;
    let costs: [fn(&Counter) -> u64; 2] = [Counter::memory, Counter::work];
    let [none, few, many] = [region("###"), region(STAIRS), new(size(8, 8), [cell(1, 1)]).unwrap()]
        .map(|region| counter(&region).unwrap());
    let counts = [&none, &few, &many].map(|it| count(it).unwrap());
    assert_eq!(counts.each_ref().map(Count::to_string), ["0", "2", "30355"]);
    assert!(counts.is_sorted() && costs.iter().all(|cost| cost(&few) < cost(&many)));

    let watched = watch(&many, |share| {
        assert!((0.0..=1.0).contains(&share));
        ControlFlow::Continue(())
    });
    assert_eq!(watched, count(&many));
    let slow = counter(&new(size(15, 15), []).unwrap()).unwrap();
    assert_eq!(watch(&slow, |_| ControlFlow::Break(())), Err(Error::Cancelled));
}

#[test]
fn the_induction() {
    const fn levels(induction: Induction) -> u32 {
        induction.levels()
    }
    fn explain(induction: Induction, level: u32) -> impl Display + 'static {
        portable(induction.explain(level))
    }
    let new: fn(Board) -> Result<Induction, Error> = Induction::new;
    let level: fn(Induction, Piece) -> Option<u32> = Induction::level;
    let picture: fn(Induction) -> Result<Picture<'static>, Error> = Induction::picture;
    let level_picture: fn(Induction, u32) -> Result<Picture<'static>, Error> =
        Induction::level_picture;
    let board = Board::new(size(8, 8), Some(cell(1, 1))).unwrap();
    let (induction, tiling) = (new(board).unwrap(), Tiling::new(board).unwrap());
    let at = |place| level(induction, tiling.piece_at(cell(place, place)).unwrap());
    assert_eq!((levels(induction), [5, 3, 2].map(at)), (3, [Some(1), Some(2), Some(3)]));
    assert_eq!(level(induction, Piece::new([cell(1, 1), cell(1, 2), cell(2, 1)]).unwrap()), None);

    let [first, last, past] = [1, 3, 9].map(|level| explain(induction, level).to_string());
    assert!(first != last && last == past);
    assert_svg(picture(induction).unwrap());
    assert_svg(level_picture(induction, 2).unwrap());
    assert_eq!(new(Board::new(size(2, 3), None).unwrap()).err(), Some(Error::NoInduction));
}
