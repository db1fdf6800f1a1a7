//! Takes a table past some squares.

use std::ops::Range;

/// Takes a plane past some squares of a row. `absent` is for the lower row of their cells.
pub fn sweep_squares(plane: &mut [u64], columns: Range<usize>, absent: u64) {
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
fn start_row(plane: &mut [u64], is_absent: bool) {
    let half = plane.len() / 2;
    for profile in 0..half {
        let ways = plane[half + profile];
        (plane[2 * profile], plane[2 * profile + 1]) =
            if is_absent { (0, ways) } else { (ways, 0) };
    }
}

/// Takes every profile in a block past the square in this column.
fn sweep_square(block: &mut [u64], column: usize, is_corner_absent: bool) {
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
fn update(block: &mut [u64], run: usize, rule: impl Fn([u64; 8]) -> [u64; 8]) {
    for group in block.chunks_exact_mut(8 * run) {
        let mut rest = group;
        let mut runs: [&mut [u64]; 8] = std::array::from_fn(|_| {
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
fn past_square(before: [u64; 8]) -> [u64; 8] {
    let mut after = [0; 8];
    // No piece, which needs the top left to be covered already.
    for sides in [0b000, 0b001, 0b100, 0b101] {
        after[sides] = before[sides | 0b010];
    }
    // A piece on an empty square, with its gap at the bottom right, bottom left or top right.
    for covered in [0b101, 0b110, 0b011] {
        after[covered] += before[0b000];
    }
    // A piece whose gap is the one cell that is covered already.
    after[0b111] = before[0b001] + before[0b010] + before[0b100];
    after
}

/// An absent bottom right cell takes no piece, and then counts as covered.
#[inline(always)]
fn past_square_with_absent_corner(before: [u64; 8]) -> [u64; 8] {
    let after = past_square(before);
    std::array::from_fn(|bits| if bits & 0b010 == 0 { 0 } else { after[bits ^ 0b010] })
}
