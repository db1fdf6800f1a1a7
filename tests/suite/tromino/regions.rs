//! Tilings and counts of regions, against brute force.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use presolved::internal::tromino::coloured_pieces;
use presolved::text::Writer;
use presolved::tromino::{
    Board, Cell, Counter, Error, Format, Obstacle, Piece, Region, RegionTiling, Tiling,
};
use presolved::{Cancelled, Size};

use crate::oracle::tromino::{self as oracle, count_tilings, covers_exactly, drawn_cells};

pub fn plain(piece: Piece) -> [oracle::Cell; 3] {
    piece.cells().map(|cell| (cell.row(), cell.column()))
}

fn cell(row: u64, column: u64) -> Cell {
    Cell::new(row, column).unwrap()
}

fn holed(rows: u64, columns: u64, holes: &[oracle::Cell]) -> Region {
    let holes = holes.iter().map(|&(row, column)| cell(row, column));
    Region::new(Size::new(rows, columns).unwrap(), holes).unwrap()
}

fn tile(region: &Region) -> Result<RegionTiling, Error> {
    region.decide(Region::SEARCH_LIMIT).tiling().cloned()
}

fn counter(region: &Region) -> Counter {
    region.decide(Region::SEARCH_LIMIT).counter().unwrap()
}

fn count(region: &Region) -> String {
    counter(region).count(|_| Ok(())).unwrap().to_string()
}

pub fn draw(rows: u64, columns: u64, has: impl Fn(oracle::Cell) -> bool) -> String {
    let row = |row| (1..=columns).map(|it| if has((row, it)) { '#' } else { '.' }).collect();
    (1..=rows).map(row).collect::<Vec<String>>().join("\n")
}

/// A rectangle with at least so many holes, and an area that is a multiple of 3.
pub fn scattered(rows: u64, columns: u64, least: u64, random: &mut Rng) -> String {
    let mut holes = BTreeSet::new();
    while (holes.len() as u64) < least || !(rows * columns - holes.len() as u64).is_multiple_of(3) {
        holes.insert((random.u64(1..=rows), random.u64(1..=columns)));
    }
    draw(rows, columns, |cell| !holes.contains(&cell))
}

/// The cells of pieces that were dropped at random, so there is a tiling.
pub fn heaped(side: u64, tries: u64, random: &mut Rng) -> String {
    let mut cells = BTreeSet::new();
    for _ in 0..tries {
        let (row, column) = (random.u64(1..side), random.u64(1..side));
        let mut piece = vec![(row, column), (row + 1, column), (row, column + 1)];
        piece.push((row + 1, column + 1));
        piece.remove(random.usize(..4));
        if piece.iter().all(|cell| !cells.contains(cell)) {
            cells.extend(piece);
        }
    }
    draw(side, side, |cell| cells.contains(&cell))
}

#[track_caller]
fn assert_tiled(drawing: &str) {
    let tiling = tile(&drawing.parse().unwrap()).expect(drawing);
    assert!(covers_exactly(&drawn_cells(drawing), tiling.pieces().map(plain)), "{drawing}");
    assert!(
        tiling.pieces().all(|it| it.cells().map(|cell| tiling.piece_at(cell)) == [Some(it); 3])
    );
}

#[test]
fn counts_equal_the_known_ones() {
    for (columns, known) in (3..).step_by(3).zip([4, 18, 88, 468, 2672, 16072]) {
        assert_eq!(count(&holed(4, columns, &[])), known.to_string());
    }
    for (columns, known) in (2..).zip([4, 8, 18, 72, 162, 520, 1514, 4312]) {
        assert_eq!(count(&holed(6, columns, &[])), known.to_string());
    }
    for (region, known) in [
        (holed(9, 9, &[]), "1193600"),
        (holed(12, 12, &[]), "2033502499954"),
        (holed(8, 8, &[(1, 1)]), "30355"),
        (holed(8, 8, &[(3, 5)]), "11705"),
        (holed(7, 7, &[(4, 4)]), "736"),
        (holed(4, 5, &[(1, 1), (4, 5)]), "8"),
        (holed(6, 60, &[]), "91744900276722956824679203066"),
        (holed(1, 1, &[(1, 1)]), "1"),
        (holed(1, 2, &[(1, 1), (1, 2)]), "1"),
        (holed(u64::MAX - 1, u64::MAX - 1, &[]), "0"),
        (holed(100, 100, &[(1, 1), (1, 2)]), "0"),
    ] {
        assert_eq!(count(&region), known);
    }
}

#[test]
fn long_counts_carry_between_their_digits() {
    // A strip two wide is a row of bricks, and each can be tiled in two ways.
    assert_eq!(count(&holed(2, 3 * 127, &[])), (1_u128 << 127).to_string());
    let drawing = scattered(45, 7, 3, &mut Rng::with_seed(1));
    let known = count_tilings(&drawn_cells(&drawing));
    assert!(known > 1 << 64);
    assert_eq!(count(&drawing.parse().unwrap()), known.to_string());
    // The recurrence of OEIS A046984 holds for the last digits of counts of any length.
    let last_digits = |bricks: u64| {
        let count = count(&holed(4, 3 * bricks, &[]));
        count[count.len() - 18..].parse::<i128>().unwrap()
    };
    let [a, b, c, d] = [500, 501, 502, 503].map(last_digits);
    assert_eq!(d, (10 * c - 22 * b - 4 * a).rem_euclid(10_i128.pow(18)));
}

#[test]
fn seeded_regions_agree_with_brute_force() {
    let (mut random, mut seen) = (Rng::with_seed(14), HashMap::new());
    for _ in 0..3000 {
        let (rows, columns) = (random.u64(2..=9), random.u64(2..=9));
        let drawing = match random.u8(..5) {
            0 => heaped(rows, random.u64(1..60), &mut random),
            _ => scattered(rows, columns, random.u64(..=rows * columns / 4), &mut random),
        };
        // It is made from its holes, since a drawing whose cells do not touch is refused.
        let cells = drawn_cells(&drawing);
        let holes: Vec<_> = super::cells(9, 9).filter(|cell| !cells.contains(cell)).collect();
        let (region, known) = (holed(9, 9, &holes), count_tilings(&cells));
        assert_eq!(count(&region), known.to_string(), "{drawing}");
        let obstacle = match tile(&region) {
            Err(Error::Untileable(obstacle)) => Some(obstacle),
            _ => None,
        };
        assert_eq!(obstacle.is_some(), known == 0, "{drawing}");
        if known > 0 {
            assert_tiled(&drawing);
        }
        *seen.entry(obstacle.as_ref().map(std::mem::discriminant)).or_insert(0) += 1;
    }
    // Tilings, and each of the three reasons that only a region can have.
    assert!(seen.values().filter(|&&times| times >= 50).count() >= 4, "{seen:?}");
}

#[test]
fn the_search_and_the_count_agree_past_the_reach_of_brute_force() {
    let mut random = Rng::with_seed(2);
    for _ in 0..150 {
        let (rows, columns) = (random.u64(3..=12), random.u64(20..=40));
        let drawing = scattered(rows, columns, rows * columns / 16, &mut random);
        let region: Region = drawing.parse().unwrap();
        match count(&region).as_str() {
            "0" => assert!(matches!(tile(&region), Err(Error::Untileable(_))), "{drawing}"),
            _ => assert_tiled(&drawing),
        }
    }
}

#[test]
fn large_regions_are_tiled_and_always_alike() {
    let mut random = Rng::with_seed(3);
    let ring = draw(60, 60, |(row, column)| ![row, column].iter().all(|it| (4..=57).contains(it)));
    let heaps = [heaped(40, 2500, &mut random), heaped(64, 50_000, &mut random)];
    for drawing in heaps.into_iter().chain([ring, scattered(256, 256, 20, &mut random)]) {
        assert_tiled(&drawing);
        let tiling = || tile(&drawing.parse().unwrap()).unwrap();
        assert!(tiling().pieces().eq(tiling().pieces()));
    }
}

#[test]
fn neighbours_have_different_colours() {
    let region: Region = heaped(30, 5000, &mut Rng::with_seed(8)).parse().unwrap();
    let tiling = tile(&region).unwrap();
    let colours: HashMap<Piece, u8> = coloured_pieces(&tiling).unwrap().collect();
    for (&piece, &colour) in &colours {
        let beside =
            plain(piece).map(|(row, column)| [cell(row + 1, column), cell(row, column + 1)]);
        let mut others = beside.into_iter().flatten().filter_map(|cell| tiling.piece_at(cell));
        assert!(colour < 9 && others.all(|other| other == piece || colours[&other] != colour));
    }
}

#[test]
fn a_cell_outside_the_region_has_no_piece() {
    let region: Region = "##..\n####\n.###".parse().unwrap();
    let tiling = tile(&region).unwrap();
    for (cell, is_inside) in [(cell(1, 2), true), (cell(1, 3), false), (cell(9, 9), false)] {
        assert_eq!(region.contains(cell), is_inside, "{cell}");
        assert_eq!(tiling.piece_at(cell).is_some(), is_inside, "{cell}");
    }
}

#[test]
fn an_aligned_grid_pads_its_numbers_into_columns() {
    let (tiling, mut written) = (tile(&holed(2, 15, &[])).unwrap(), Vec::new());
    tiling.write(Format::AlignedGrid, &mut Writer::new(&mut written, "out")).unwrap();
    let rows = [
        " 1  1  2  3  3  4  5  5  6  7  7  8  9  9 10\n",
        " 1  2  2  3  4  4  5  6  6  7  8  8  9 10 10\n",
    ];
    assert_eq!(String::from_utf8(written).unwrap(), rows.concat());
}

#[test]
fn a_board_too_large_to_draw_is_not_coloured() {
    let region = holed(300, 300, &[]);
    let too_large = Error::TooLargeToDraw { size: region.size(), most: 65_536 };
    assert_eq!(coloured_pieces(&tile(&region).unwrap()).err(), Some(too_large));
}

#[test]
fn the_plainest_reason_is_given() {
    for (drawing, obstacle) in [
        ("##.\n#.#", Obstacle::Area { cells: 4 }),
        ("##.##\n#..##\n.##..", Obstacle::PartArea { cell: cell(1, 4), cells: 4 }),
        ("#####\n#....", Obstacle::Stranded { cell: cell(1, 3) }),
        ("....\n.###\n.###\n.###", Obstacle::ThreeByOdd),
    ] {
        let found = tile(&drawing.parse().unwrap()).err();
        assert_eq!(found, Some(Error::Untileable(obstacle)), "{drawing}");
    }
    // The only pieces that cover 1,1 and 1,3 both need 2,2.
    let corner = tile(&holed(200, 200, &[(1, 2), (1, 4), (2, 4), (100, 100)]));
    let Err(Error::Untileable(Obstacle::Exhausted { cell, cells })) = corner else { panic!() };
    assert!(cell.row() < 10 && cell.column() < 10 && cells < 100);
}

#[test]
fn a_search_that_reaches_its_limit_is_undecided() {
    let region: Region = heaped(30, 1500, &mut Rng::with_seed(4)).parse().unwrap();
    for limit in (0..20_000).step_by(1999) {
        assert_eq!(region.decide(limit).tiling().err(), Some(Error::Undecided { limit }));
    }
}

#[test]
fn a_search_reports_its_progress_and_can_be_cancelled_at_any_report() {
    let region: Region = heaped(30, 1500, &mut Rng::with_seed(4)).parse().unwrap();
    let (steps, mut shares) = (100_000, Vec::new());
    let decision = region.decide_with_progress(steps, |share| {
        shares.push(share);
        Ok(())
    });
    assert_eq!(decision.unwrap().tiling().err(), region.decide(steps).tiling().err());
    assert!(shares.len() > 3 && shares.is_sorted() && shares.last() <= Some(&1.0), "{shares:?}");

    for last in 1..=shares.len() {
        let mut reports = 0;
        let decision = region.decide_with_progress(steps, |_| {
            reports += 1;
            if reports < last { Ok(()) } else { Err(Cancelled) }
        });
        assert_eq!((decision.err(), reports), (Some(Cancelled), last));
    }
}

#[test]
fn a_board_keeps_its_construction_however_it_is_given() {
    let board = Board::new(Size::new(7, 10).unwrap(), Some(cell(2, 3))).unwrap();
    let built: Vec<_> = Tiling::new(board).unwrap().pieces().map(plain).collect();
    let drawn = |above: u64, left: u64| {
        let has = |(row, column)| row > above && (left + 1..=left + 10).contains(&column);
        draw(above + 7, 2 * left + 10, |it| has(it) && it != (above + 2, left + 3)).parse().unwrap()
    };
    for (region, above, left) in
        [(holed(7, 10, &[(2, 3), (2, 3)]), 0, 0), (drawn(0, 0), 0, 0), (drawn(2, 5), 2, 5)]
    {
        let moved = built.iter().map(|it| it.map(|(row, column)| (row + above, column + left)));
        assert!(tile(&region).unwrap().pieces().map(plain).eq(moved));
        assert_eq!(region.board(), Some(board).filter(|_| above == 0));
    }
}

#[test]
fn a_count_knows_its_cost_reports_progress_and_can_be_cancelled() {
    let large = counter(&holed(21, 21, &[]));
    assert!((100_000_000..2_000_000_000).contains(&large.memory()));
    let endless = counter(&holed(300, 300, &[]));
    assert_eq!((endless.memory(), endless.work()), (u64::MAX, u64::MAX));
    assert_eq!(endless.count(|_| Ok(())), Err(Error::OutOfMemory { needed: u64::MAX }));

    let two_rooms = draw(9, 16, |(_, column)| column != 7).parse::<Region>().unwrap();
    let (counter, mut shares) = (counter(&two_rooms), vec![]);
    let count = counter.count(|share| {
        shares.push(share);
        Ok(())
    });
    assert_eq!(count.unwrap().to_string(), (4312 * 1_193_600_u64).to_string());
    assert!(shares.len() > 10 && shares.is_sorted() && shares.last() == Some(&1.0));
    assert_eq!(counter.count(|_| Err(Cancelled)), Err(Error::Cancelled));
}
