//! Plays out a position of the table, with the quickest win against the longest defence.
//!
//! Run it as `cargo run --example perfect_game --no-default-features -- 5 5 4`.

use std::error::Error;

use presolved::tables::Entry;

fn main() -> Result<(), Box<dyn Error>> {
    let given = std::env::args().skip(1).map(|word| word.parse());
    let lengths: Vec<u64> = given.collect::<Result<_, _>>()?;
    let mut entry = Entry::new(if lengths.is_empty() { &[5, 5, 4] } else { &lengths })?;
    println!("{:?} for the player to move, in {} bites", entry.outcome(), entry.plies());
    while let Some(bite) = entry.best_bite() {
        entry = entry.after(bite)?;
        println!("{bite} leaves {:?}", entry.lengths().collect::<Vec<_>>());
    }
    Ok(())
}
