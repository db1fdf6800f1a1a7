//! Builds small programs against the library from outside the crate, as an embedder would.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Writes a crate with one binary and a dependency on the library with default features off,
/// builds it for release, and gives the crate's folder.
pub fn build(name: &str, source: &str, features: &[&str]) -> PathBuf {
    let library = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let manifest = format!(
        "[package]\nname = \"embedder\"\nedition = \"2024\"\n\
         [dependencies]\n\
         presolved = {{ path = {library:?}, default-features = false, features = {features:?} }}\n\
         [profile.release]\npanic = \"abort\"\nlto = true\nstrip = true\n\
         [workspace]\n"
    );
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/main.rs"), source).unwrap();
    fs::copy(library.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    cargo(&folder, &["build", "--release", "--target-dir", "target"]);
    folder
}

pub fn program(folder: &Path) -> PathBuf {
    folder.join("target/release/embedder").with_extension(env::consts::EXE_EXTENSION)
}

/// Runs Cargo in a crate's folder, and gives what it prints.
pub fn cargo(folder: &Path, arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo.args(arguments).arg("--offline").current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
