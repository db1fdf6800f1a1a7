//! Takes a table past some squares.

use std::ops::Range;

/// An entry of the table: the number of ways to reach a profile, or only whether there is one.
pub trait Ways: Copy {
    const NONE: Self;

    /// These ways and the others together.
    fn or(self, others: Self) -> Self;
}

impl Ways for u64 {
    const NONE: Self = 0;

    fn or(self, others: Self) -> Self {
        self + others
    }
}

impl Ways for bool {
    const NONE: Self = false;

    fn or(self, others: Self) -> Self {
        self | others
    }
}

/// Takes a plane past some squares of a row. `absent` is for the lower row of their cells.
pub fn sweep_squares<W: Ways>(plane: &mut [W], columns: Range<usize>, absent: u64) {
    if columns.start == 0 {
        start_row(plane, absent & 1 == 1);
    }
    // These squares change only the low bits, so a block stays in the cache for all of them.
    for block in plane.chunks_exact_mut(4 << columns.end) {
        for column in columns.clone() {
            sweep_square(block, column, absent >> (column + 1) & 1 == 1);
        }
    }
}

/// Drops the top bit, which must be set by now, and adds a low one for the next row's first cell.
fn start_row<W: Ways>(plane: &mut [W], is_absent: bool) {
    let half = plane.len() / 2;
    for profile in 0..half {
        let ways = plane[half + profile];
        (plane[2 * profile], plane[2 * profile + 1]) =
            if is_absent { (W::NONE, ways) } else { (ways, W::NONE) };
    }
}

/// Takes every profile in a block past the square in this column.
fn sweep_square<W: Ways>(block: &mut [W], column: usize, is_corner_absent: bool) {
    // A constant run lets the compiler unroll the loops that are too short for vectors.
    match (column, is_corner_absent) {
        (_, true) => update(block, 1 << column, past_square_with_absent_corner),
        (0, false) => update(block, 1, past_square),
        (1, false) => update(block, 2, past_square),
        (2, false) => update(block, 4, past_square),
        (_, false) => update(block, 1 << column, past_square),
    }
}

/// Applies a rule to each eight entries whose profiles differ only in the square's three bits.
#[inline(always)]
fn update<W: Ways>(block: &mut [W], run: usize, rule: impl Fn([W; 8]) -> [W; 8]) {
    for group in block.chunks_exact_mut(8 * run) {
        let mut rest = group;
        let mut runs: [&mut [W]; 8] = std::array::from_fn(|_| {
            let (first, others) = std::mem::take(&mut rest).split_at_mut(run);
            rest = others;
            first
        });
        for at in 0..run {
            let after = rule(std::array::from_fn(|bits| runs[bits][at]));
            runs.iter_mut().zip(after).for_each(|(run, ways)| run[at] = ways);
        }
    }
}

/// The ways after a square, from the ways before it. An index's bits are, from the highest: the
/// top right cell, the top left (before) or bottom right (after), and the bottom left.
#[inline(always)]
pub fn past_square<W: Ways>(before: [W; 8]) -> [W; 8] {
    let mut after = [W::NONE; 8];
    // No piece, which needs the top left to be covered already.
    for sides in [0b000, 0b001, 0b100, 0b101] {
        after[sides] = before[sides | 0b010];
    }
    // A piece on an empty square, with its gap at the bottom right, bottom left or top right.
    for covered in [0b101, 0b110, 0b011] {
        after[covered] = after[covered].or(before[0b000]);
    }
    // A piece whose gap is the one cell that is covered already.
    after[0b111] = before[0b001].or(before[0b010]).or(before[0b100]);
    after
}

/// An absent bottom right cell takes no piece, and then counts as covered.
#[inline(always)]
pub fn past_square_with_absent_corner<W: Ways>(before: [W; 8]) -> [W; 8] {
    let after = past_square(before);
    std::array::from_fn(|bits| if bits & 0b010 == 0 { W::NONE } else { after[bits ^ 0b010] })
}
