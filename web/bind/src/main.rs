//! Writes the engine's JavaScript bindings and their types into `generated/`.
//!
//! `wasm-bindgen`'s own command would have to be installed, at just the engine's version of that
//! crate. Here one lock file keeps the two together.

use std::env;
use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let engine = Path::new(&target).join("wasm32-unknown-unknown/release/engine.wasm");
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate("generated")?)
}
