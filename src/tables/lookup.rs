//! The data of the built-in 3×100 Chomp table, which `build.rs` generates, and the only code that
//! reads it. `keys.rs` describes the layout.
//!
//! The losing lengths, the defences and the Grundy values are in separate `static` items, so the
//! linker drops those that a program never uses.

use super::keys::{self, Face, POSITIONS, Rows};

/// The move that delays defeat the longest in a losing position: shorten `row`, counted from 0, to
/// `length`. The game then lasts `plies` moves, including this one.
#[derive(Clone, Copy)]
pub struct Defence {
    pub plies: u8,
    pub row: u8,
    pub length: u8,
}

include!(concat!(env!("OUT_DIR"), "/table.rs"));

static GRUNDY: [u8; POSITIONS] = *include_bytes!(concat!(env!("OUT_DIR"), "/grundy.bin"));

/// For each row, the length that a bite in that row must leave for the result to be a losing
/// position, or `NONE` if there is no such length. If it is shorter than the row, biting down to it
/// wins. One hash lookup serves all three rows, and the code has no branches.
pub fn losing_lengths(rows: Rows) -> Rows {
    let faces = CUBES[&keys::cube(rows)];
    [0, 1, 2].map(|row| FACES[usize::from(faces[row])][keys::slot(keys::chain(rows, row))])
}

/// The longest defence of a position that is known to lose.
pub fn defence(losing: Rows) -> Defence {
    DEFENCES[&keys::losing(losing)]
}

pub fn grundy(rows: Rows) -> u8 {
    GRUNDY[keys::rank(rows)]
}

#[cfg(all(test, not(feature = "ptrhash"), target_pointer_width = "64"))]
mod tests {
    use super::*;

    fn bytes<V>(map: &phf::Map<u16, V>) -> usize {
        size_of_val(map) + size_of_val(map.disps) + size_of_val(map.entries)
    }

    #[test]
    fn the_tables_keep_their_size() {
        assert_eq!(bytes(&CUBES) + size_of_val(&FACES), 17_746);
        assert_eq!(bytes(&DEFENCES), 15_914);
        assert_eq!(GRUNDY.len(), 176_851);
    }
}
