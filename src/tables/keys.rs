//! The table's keys: the one definition that the generator and the lookups share.
//!
//! The bites in one row form a chain of positions, of which at most one loses. Which one depends
//! only on the two other lengths. So a cube of positions needs just three faces of such chains,
//! and shares each with every cube in line with it.

/// The longest row that the table covers.
pub const LONGEST_ROW: u8 = 100;

/// Stands for no length. It is longer than any row.
pub const NONE: u8 = u8::MAX;

/// Row lengths, bottom first, never increasing.
pub type Rows = [u8; 3];

/// Positions are looked up in cubes of this side.
pub const SIDE: u8 = 8;

/// The chains that cross a cube in one row's direction. Each holds the length of that row in
/// its one losing position, or `NONE`.
pub type Face = [u8; (SIDE * SIDE) as usize];

/// How many positions fit the board, counting the empty one.
pub const POSITIONS: usize = rank([LONGEST_ROW + 1, 0, 0]);

/// The place of a position in lexicographic order. Every bite lowers it.
pub const fn rank([bottom, middle, top]: Rows) -> usize {
    let (bottom, middle) = (bottom as usize, middle as usize);
    bottom * (bottom + 1) * (bottom + 2) / 6 + middle * (middle + 1) / 2 + top as usize
}

/// The two lengths beside `row`, where 0 is the bottom. They name its chain of bites.
pub const fn chain([bottom, middle, top]: Rows, row: usize) -> [u8; 2] {
    match row {
        0 => [middle, top],
        1 => [bottom, top],
        _ => [bottom, middle],
    }
}

/// The key of the cube that holds a position.
pub const fn cube([bottom, middle, top]: Rows) -> u16 {
    ((bottom / SIDE) as u16) << 8 | ((middle / SIDE) as u16) << 4 | (top / SIDE) as u16
}

/// The place of a chain in the face of its cube.
pub const fn slot([longer, shorter]: [u8; 2]) -> usize {
    (longer % SIDE * SIDE + shorter % SIDE) as usize
}

/// The key of a losing position. No two share it, since the longer could be bitten to the shorter.
pub const fn losing(rows: Rows) -> u16 {
    u16::from_be_bytes(chain(rows, 0))
}

/// What a bite leaves when it shortens `row` to `length`.
pub const fn shortened(mut rows: Rows, mut row: usize, length: u8) -> Rows {
    while row < rows.len() && rows[row] > length {
        rows[row] = length;
        row += 1;
    }
    rows
}

/// Every position whose lengths are multiples of `step`, by rising rank, from the empty one.
pub fn positions_by(step: usize) -> impl Iterator<Item = Rows> {
    let up_to = move |longest: u8| (0..=longest).step_by(step);
    up_to(LONGEST_ROW).flat_map(move |bottom| {
        up_to(bottom).flat_map(move |middle| up_to(middle).map(move |top| [bottom, middle, top]))
    })
}

/// Every non-empty position, by rising rank.
pub fn positions() -> impl Iterator<Item = Rows> {
    positions_by(1).skip(1)
}
