//! The inner loops of the broken-profile sweep, which update the table for each 2×2 square.
//!
//! A table's index is a *profile*, with a bit for each cell on the sweep's frontier that is set if
//! the cell is covered or absent. An entry is the number of ways to reach that profile. A *plane*
//! holds one digit of every entry.

use std::ops::Range;

/// Updates a plane for the squares in these columns of one row. `absent` has a bit for each column,
/// which is set if the cell in the squares' lower row is not in the region.
pub fn sweep_squares(plane: &mut [u64], columns: Range<usize>, absent: u64) {
    if columns.start == 0 {
        start_row(plane, absent & 1 == 1);
    }
    // These squares change only a profile's low bits, so the plane splits into independent blocks.
    // Each block stays in the cache while all the squares are applied to it.
    for block in plane.chunks_exact_mut(4 << columns.end) {
        for column in columns.clone() {
            sweep_square(block, column, absent >> (column + 1) & 1 == 1);
        }
    }
}

/// Shifts every profile to start a new row. The top bit is dropped, and only profiles in which it
/// is set survive, because no later piece can cover that cell. A new low bit is added for the first
/// cell of the next row.
fn start_row(plane: &mut [u64], is_absent: bool) {
    let half = plane.len() / 2;
    for profile in 0..half {
        let ways = plane[half + profile];
        (plane[2 * profile], plane[2 * profile + 1]) =
            if is_absent { (0, ways) } else { (ways, 0) };
    }
}

/// Updates every entry in a block for the square in this column. `is_corner_absent` says that the
/// square's bottom right cell is not in the region.
fn sweep_square(block: &mut [u64], column: usize, is_corner_absent: bool) {
    // Passing `run` as a constant lets the compiler unroll the loops that are too short for vector
    // instructions.
    match (column, is_corner_absent) {
        (_, true) => update(block, 1 << column, past_square_with_absent_corner),
        (0, false) => update(block, 1, past_square),
        (1, false) => update(block, 2, past_square),
        (2, false) => update(block, 4, past_square),
        (_, false) => update(block, 1 << column, past_square),
    }
}

/// Applies `rule` to each group of eight entries whose profiles differ only in the square's three
/// bits. `run` is the value of the lowest of those bits.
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

/// Computes the eight counts after a square from the eight before it. From the highest, an index's
/// bits stand for the top right cell, the top left cell (before) or bottom right cell (after), and
/// the bottom left cell.
#[inline(always)]
fn past_square(before: [u64; 8]) -> [u64; 8] {
    let mut after = [0; 8];
    // The square holds no piece. Then its top left cell must be covered already.
    for sides in [0b000, 0b001, 0b100, 0b101] {
        after[sides] = before[sides | 0b010];
    }
    // The square is empty, and gets a piece that lacks the bottom right, bottom left or top right.
    for covered in [0b101, 0b110, 0b011] {
        after[covered] += before[0b000];
    }
    // Exactly one cell is covered already, and a piece covers the other three.
    after[0b111] = before[0b001] + before[0b010] + before[0b100];
    after
}

/// Like [`past_square`], for a square whose bottom right cell is not in the region. No piece may
/// cover that cell, and afterwards it counts as covered.
#[inline(always)]
fn past_square_with_absent_corner(before: [u64; 8]) -> [u64; 8] {
    let after = past_square(before);
    std::array::from_fn(|bits| if bits & 0b010 == 0 { 0 } else { after[bits ^ 0b010] })
}
