//! Solves 3×100 Chomp in constant time per position. Speed matters because a crate that depends on
//! this one runs the build script unoptimised.
//!
//! The bites in one row reach the position that is one square shorter in that row, and whatever
//! that position reaches by biting the same row. We call those positions a *chain*. Each position
//! stores a summary of its chain for each row, and the next position along the chain extends that
//! summary instead of trying every bite.

use crate::keys::{self, POSITIONS, Rows};

/// A losing position, with the move that delays defeat the longest.
pub struct Losing {
    pub rows: Rows,
    /// The number of moves left in the game, with best play.
    pub plies: u8,
    /// The row that the move shortens, counted from 0.
    pub row: u8,
    /// The length that the move leaves in that row.
    pub length: u8,
}

/// A summary of the positions along a chain.
#[derive(Clone, Copy)]
struct Chain {
    /// The set of their Grundy values.
    grundy_values: [u128; 2],
    /// The number of moves in the game if the player bites to the chain's losing position, or
    /// `u8::MAX` if the chain has none.
    win_plies: u8,
    /// The most moves that the game can last after choosing among the chain's positions, or 0 if
    /// the chain is empty. Both counts include the bite itself.
    longest_plies: u8,
    /// The row's length in the position that gives `longest_plies`.
    longest_at: u8,
}

const EMPTY: Chain =
    Chain { grundy_values: [0; 2], win_plies: u8::MAX, longest_plies: 0, longest_at: 0 };

/// Returns the losing positions and the Grundy values of all positions, both in order of *rank*,
/// which is a position's index in lexicographic order of row lengths.
pub fn solve() -> (Vec<Losing>, Vec<u8>) {
    // Rank 0 is the empty position. Its chains stay empty, because the only bite that would reach
    // it takes the poisoned square, which is not allowed.
    let mut chains = vec![[EMPTY; 3]; POSITIONS];
    let mut grundy_values = vec![0; POSITIONS];
    let mut losing = Vec::new();
    for rows in keys::positions() {
        let mut reached = [0, 1, 2].map(|row| match rows[row] {
            0 => EMPTY,
            length => chains[keys::rank(keys::shortened(rows, row, length - 1))][row],
        });
        let grundy = smallest_absent(&reached);
        let plies = if grundy == 0 {
            let position = longest_defence(rows, &reached);
            let plies = position.plies;
            losing.push(position);
            plies
        } else {
            reached[0].win_plies.min(reached[1].win_plies).min(reached[2].win_plies)
        };
        for (chain, length) in reached.iter_mut().zip(rows) {
            chain.extend(length, grundy, plies);
        }
        chains[keys::rank(rows)] = reached;
        grundy_values[keys::rank(rows)] = grundy;
    }
    (losing, grundy_values)
}

impl Chain {
    fn extend(&mut self, length: u8, grundy: u8, plies: u8) {
        self.grundy_values[usize::from(grundy / 128)] |= 1 << (grundy % 128);
        if grundy == 0 {
            self.win_plies = plies + 1;
        }
        if plies + 1 >= self.longest_plies {
            (self.longest_plies, self.longest_at) = (plies + 1, length);
        }
    }
}

fn smallest_absent([bottom, middle, top]: &[Chain; 3]) -> u8 {
    let present = |half: usize| {
        (bottom.grundy_values[half] | middle.grundy_values[half] | top.grundy_values[half])
            .trailing_ones()
    };
    let value = if present(0) < 128 { present(0) } else { 128 + present(1) };
    u8::try_from(value).expect("the table's Grundy values fit a byte")
}

fn longest_defence(rows: Rows, reached: &[Chain; 3]) -> Losing {
    let (row, chain) = (0..)
        .zip(reached)
        .max_by_key(|(_, chain)| chain.longest_plies)
        .expect("a position has three rows");
    Losing { rows, plies: chain.longest_plies, row, length: chain.longest_at }
}
