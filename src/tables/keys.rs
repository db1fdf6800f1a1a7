//! The table's keys: the one definition that the generator and the lookups share.

/// The longest row that the table covers.
pub const LONGEST_ROW: u8 = 100;

/// Row lengths, bottom first, never increasing.
pub type Rows = [u8; 3];

/// How many positions fit the board, counting the empty one.
pub const POSITIONS: usize = rank([LONGEST_ROW + 1, 0, 0]);

/// The place of a position in lexicographic order. Every bite lowers it.
pub const fn rank([bottom, middle, top]: Rows) -> usize {
    let (bottom, middle) = (bottom as usize, middle as usize);
    bottom * (bottom + 1) * (bottom + 2) / 6 + middle * (middle + 1) / 2 + top as usize
}

/// The key of the chain of bites in `row` (0 is the bottom): the two other rows' lengths.
pub const fn chain([bottom, middle, top]: Rows, row: usize) -> u16 {
    u16::from_be_bytes(match row {
        0 => [middle, top],
        1 => [bottom, top],
        _ => [bottom, middle],
    })
}

/// The key of the bites in `row` that cut the row above too: the one length that stays.
pub const fn cut([bottom, _, top]: Rows, row: usize) -> usize {
    (if row == 0 { top } else { bottom }) as usize
}

/// What a bite leaves when it shortens `row` to `length`.
pub const fn shortened(mut rows: Rows, mut row: usize, length: u8) -> Rows {
    while row < rows.len() && rows[row] > length {
        rows[row] = length;
        row += 1;
    }
    rows
}

/// Every non-empty position, by rising rank.
pub fn positions() -> impl Iterator<Item = Rows> {
    (1..=LONGEST_ROW).flat_map(|bottom| {
        (0..=bottom).flat_map(move |middle| (0..=middle).map(move |top| [bottom, middle, top]))
    })
}
