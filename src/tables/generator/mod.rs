//! Compresses the solved game into Rust source. Only `build.rs` loads this module. `keys.rs`
//! defines the chains, cubes and faces that the table is made of.
//!
//! The output holds only decimal numbers and single bytes, so it does not depend on the target's
//! byte order or word size.

mod solve;

use std::collections::HashMap;

use crate::keys::{self, Face, LONGEST_ROW, NONE, SIDE};
use solve::Losing;

/// The contents of the generated files.
pub struct GeneratedFiles {
    /// The `static` items that `tables` includes.
    pub source: String,
    /// The Grundy value of each position, indexed by the position's rank.
    pub grundy: Vec<u8>,
}

/// The faces for one row that hold at least one losing length, each keyed by its first chain.
type Faces = HashMap<[u8; 2], Face>;

const EMPTY_FACE: Face = [NONE; size_of::<Face>()];

/// Solves the game and lays out its table.
pub fn generate() -> GeneratedFiles {
    let (losing, grundy) = solve::solve();
    let faces_by_row = [0, 1, 2].map(|row| faces(&losing, row));
    let mut distinct = vec![EMPTY_FACE];
    let mut cubes = phf_codegen::Map::new();
    for corner in keys::positions_by(SIDE.into()) {
        let indices = [0, 1, 2].map(|row| {
            let face = faces_by_row[row].get(&keys::chain(corner, row)).unwrap_or(&EMPTY_FACE);
            distinct.iter().position(|known| known == face).unwrap_or_else(|| {
                distinct.push(*face);
                distinct.len() - 1
            })
        });
        cubes.entry(keys::cube(corner), format!("{indices:?}"));
    }

    let mut defences = phf_codegen::Map::new();
    for Losing { rows, plies, row, length } in losing {
        let defence = format!("Defence {{ plies: {plies}, row: {row}, length: {length} }}");
        defences.entry(keys::losing(rows), defence);
    }
    let source = format!(
        "static CUBES: phf::Map<u16, [u8; 3]> = {};\n\
         static FACES: [Face; {}] = {distinct:?};\n\
         static DEFENCES: phf::Map<u16, Defence> = {};\n",
        cubes.build(),
        distinct.len(),
        defences.build(),
    );
    GeneratedFiles { source, grundy }
}

/// Builds the faces for `row`, by recording each losing position in every chain from which a bite
/// in `row` can reach it.
fn faces(losing: &[Losing], row: usize) -> Faces {
    let mut faces = Faces::new();
    for &Losing { mut rows, .. } in losing {
        let length = rows[row];
        // If the row above has the same length, the bite may have shortened that row too, so it
        // could have had any greater length before.
        let longest_above = match (row, rows) {
            (0, [bottom, middle, _]) if bottom == middle => LONGEST_ROW,
            (1, [bottom, middle, top]) if middle == top => bottom,
            _ => 0,
        };
        loop {
            let chain = keys::chain(rows, row);
            let first = chain.map(|length| length / SIDE * SIDE);
            faces.entry(first).or_insert(EMPTY_FACE)[keys::slot(chain)] = length;
            match rows.get_mut(row + 1) {
                Some(above) if *above < longest_above => *above += 1,
                _ => break,
            }
        }
    }
    faces
}
