//! The keys of the built-in 3×100 Chomp table. The generator and the lookups both use this file, so
//! they cannot disagree.
//!
//! The positions that differ by a bite in one given row form a *chain*. At most one position in a
//! chain loses, and which one depends only on the lengths of the two other rows. The table treats
//! the three lengths as coordinates, and divides the positions into *cubes*. A cube needs only
//! three *faces*, one for each row, which give the losing length of each chain that crosses the
//! cube. All the cubes along the same chains share a face.

/// The longest row that the table covers.
pub const LONGEST_ROW: u8 = 100;

/// The value stored for a chain that has no losing position. It is greater than any row's length.
pub const NONE: u8 = u8::MAX;

/// Row lengths, bottom first, never increasing.
pub type Rows = [u8; 3];

/// The side of a cube: the number of consecutive lengths of each row that one cube covers.
pub const SIDE: u8 = 8;

/// One entry for each chain that crosses a cube in one row's direction. The entry is the length of
/// that row in the chain's losing position, or `NONE`.
pub type Face = [u8; (SIDE * SIDE) as usize];

/// How many positions fit the board, counting the empty one.
pub const POSITIONS: usize = rank([LONGEST_ROW + 1, 0, 0]);

/// The index of a position in lexicographic order. Every bite leads to a lower rank.
pub const fn rank([bottom, middle, top]: Rows) -> usize {
    let (bottom, middle) = (bottom as usize, middle as usize);
    bottom * (bottom + 1) * (bottom + 2) / 6 + middle * (middle + 1) / 2 + top as usize
}

/// The lengths of the two rows other than `row`, where row 0 is the bottom. They identify the chain
/// of bites in `row`.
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

/// The index of a chain's entry within a [`Face`].
pub const fn slot([longer, shorter]: [u8; 2]) -> usize {
    (longer % SIDE * SIDE + shorter % SIDE) as usize
}

/// The key of a losing position, which is made of its middle and top lengths. No two losing
/// positions share a key, since the one with the longer bottom row could be bitten to the other.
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

/// Every position whose lengths are multiples of `step`, in order of rank, starting with the empty
/// position.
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
