//! Compresses the solved game into Rust source. Only `build.rs` loads this module.
//!
//! The output holds decimal numbers and single bytes alone, so it is right on any target.

mod solve;

use crate::keys::{self, LONGEST_ROW};
use solve::Losing;

/// The contents of the generated files.
pub struct Table {
    /// The `static` items that `tables` includes.
    pub source: String,
    /// One Grundy value a position, by rank.
    pub grundy: Vec<u8>,
}

/// Solves the game and lays out its table.
pub fn generate() -> Table {
    let (losing, grundy) = solve::solve();
    let chains = [0, 1, 2].map(|row| chain_map(&losing, row, |it| it.rows[row].to_string()));
    let cuts = [0, 1].map(|row| cut_lengths(&losing, row));
    let defences = chain_map(&losing, 0, |it| {
        format!("Defence {{ plies: {}, row: {}, length: {} }}", it.plies, it.row, it.length)
    });
    let source = format!(
        "static CHAINS: [phf::Map<u16, u8>; 3] = [{}];\n\
         static CUTS: [[u8; {}]; 2] = {cuts:?};\n\
         static DEFENCES: phf::Map<u16, Defence> = {defences};\n",
        chains.join(", "),
        cuts[0].len(),
    );
    Table { source, grundy }
}

/// A map with an entry for each losing position. The keys are distinct, because of two
/// positions in one chain the longer can be bitten to the shorter, so they cannot both lose.
fn chain_map(losing: &[Losing], row: usize, value: impl Fn(&Losing) -> String) -> String {
    let mut map = phf_codegen::Map::new();
    for position in losing {
        map.entry(keys::chain(position.rows, row), value(position));
    }
    map.build().to_string()
}

/// By cut key, the length at which `row` and the row above it lose together, else `u8::MAX`.
fn cut_lengths(losing: &[Losing], row: usize) -> Vec<u8> {
    let mut lengths = vec![u8::MAX; usize::from(LONGEST_ROW) + 1];
    for position in losing.iter().filter(|it| it.rows[row] == it.rows[row + 1]) {
        lengths[keys::cut(position.rows, row)] = position.rows[row];
    }
    lengths
}
