//! Solves 6×8 Chomp while the program is built.

use std::error::Error;
use std::fs::File;
use std::path::PathBuf;

use presolved::chomp::Solver;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let solution = Solver::new(1 << 30).solve_with_values(&"6x8".parse()?)?;
    let path = PathBuf::from(std::env::var("OUT_DIR")?).join("6x8.chomp");
    Ok(solution.save(File::create(path)?)?)
}
