//! Looks a position up in a table that this crate's own `build.rs` made.
//!
//! Run it from this folder, as `cargo run -- 8 8 5 5 2`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let given = std::env::args().skip(1).map(|word| word.parse());
    let lengths: Vec<u64> = given.collect::<Result<_, _>>()?;
    let lengths = if lengths.is_empty() { &[8; 6] } else { &lengths[..] };
    let table = own_table::table()?;
    println!("{:?} for the player to move", table.outcome(lengths)?);
    if let Some(bite) = table.best_bite(lengths)? {
        println!("The best bite is {bite}");
    }
    Ok(())
}
