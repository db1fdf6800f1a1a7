//! The generated data, and the only code that reads it.
//!
//! Each kind of fact is a `static` of its own, so the linker drops what a program never asks for.

use super::keys::{self, POSITIONS, Rows};

/// The best that the loser can do: shorten `row`, counted from 0, to `length`.
#[derive(Clone, Copy)]
pub struct Defence {
    pub plies: u8,
    pub row: u8,
    pub length: u8,
}

include!(concat!(env!("OUT_DIR"), "/table.rs"));

static GRUNDY: [u8; POSITIONS] = *include_bytes!(concat!(env!("OUT_DIR"), "/grundy.bin"));

/// The length of `row` that loses beside the other two rows as they are.
pub fn losing_length(rows: Rows, row: usize) -> Option<u8> {
    CHAINS[row].get(&keys::chain(rows, row)).copied()
}

/// For each row, the length to which its winning bite shortens it.
pub fn winning_lengths(rows: Rows) -> [Option<u8>; 3] {
    [winning_length::<0>(rows), winning_length::<1>(rows), winning_length::<2>(rows)]
}

/// The row is a constant so that the map's size is one too, and hashing divides by constants.
fn winning_length<const ROW: usize>(rows: Rows) -> Option<u8> {
    let cut = CUTS.get(ROW).map(|cuts| cuts[keys::cut(rows, ROW)]);
    let cut = cut.filter(|&length| length < rows[ROW + 1]);
    losing_length(rows, ROW).or(cut).filter(|&length| length < rows[ROW])
}

/// The longest defence of a position that is known to lose.
pub fn defence(losing: Rows) -> Defence {
    DEFENCES[&keys::chain(losing, 0)]
}

pub fn grundy(rows: Rows) -> u8 {
    GRUNDY[keys::rank(rows)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(not(feature = "ptrhash"))]
    fn bytes<V>(map: &phf::Map<u16, V>) -> usize {
        size_of_val(map) + size_of_val(map.disps) + size_of_val(map.entries)
    }

    #[test]
    #[cfg(all(not(feature = "ptrhash"), target_pointer_width = "64"))]
    fn the_tables_keep_their_size() {
        assert_eq!(CHAINS.iter().map(bytes).sum::<usize>() + size_of_val(&CUTS), 36_958);
        assert_eq!(bytes(&DEFENCES), 15_914);
        assert_eq!(GRUNDY.len(), 176_851);
    }
}
