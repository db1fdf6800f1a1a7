//! The commands and flags that 0.2.0 added. Each transcript is what its binary printed.
//!
//! Where output may grow or be reworded, a command keeps only the part that is promised.

use crate::commands::replay;

#[test]
fn chomp() {
    assert_eq!(replay(include_str!("chomp.txt")), 40);
}

#[test]
fn tromino() {
    assert_eq!(replay(include_str!("tromino.txt")), 28);
}

#[test]
fn dwarves() {
    assert_eq!(replay(include_str!("dwarves.txt")), 14);
}

#[test]
fn contests() {
    assert_eq!(replay(include_str!("contests.txt")), 33);
}
