//! Solves every position of 3×100 Chomp and writes the table into `OUT_DIR`.

#[path = "src/tables/generator/mod.rs"]
mod generator;
#[path = "src/tables/keys.rs"]
mod keys;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    // Cargo rebuilds and reruns this script by itself when one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let table = generator::generate();
    fs::write(out_dir.join("table.rs"), table.source)?;
    fs::write(out_dir.join("grundy.bin"), table.grundy)
}
