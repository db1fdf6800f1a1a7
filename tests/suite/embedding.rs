//! The library from outside the crate, with default features off.

use crate::embedder;

/// It would not link if the library brought `std`, with its panic handler, or needed an allocator.
const BARE_PROGRAM: &str = r#"
#![no_std]
#![no_main]

use presolved::dwarves::{Grid, Strategy};
use presolved::tables::Entry;
use presolved::tromino::{Board, Tiling};

#[link(name = "c")]
unsafe extern "C" {
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    let board = Board::new(presolved::Size::new(9, 5).unwrap(), None).unwrap();
    assert!(Tiling::new(board).unwrap().pieces().count() == 15);
    assert!(Strategy::guarantee(Grid::CONTEST) == 57);
    let entry = Entry::new(core::hint::black_box(&[97, 64, 35])).unwrap();
    assert!(entry.plies() == 113 && entry.grundy() == 65);
    entry.winning_bites().next().unwrap().column() as i32
}
"#;

#[test]
#[cfg(unix)]
fn a_no_std_program_links_and_runs_with_phf_as_the_only_dependency() {
    let features = if cfg!(feature = "ptrhash") { &["ptrhash"][..] } else { &[] };
    let folder = embedder::build("no-std", BARE_PROGRAM, features);
    assert_eq!(
        std::process::Command::new(embedder::program(&folder)).status().unwrap().code(),
        Some(51)
    );
    let tree = embedder::cargo(&folder, &["tree", "--edges=normal", "--depth=2", "--prefix=none"]);
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(crates, ["embedder", "presolved", "phf"]);

    // This build and the tests' own ran the generator apart, in different profiles.
    let builds = std::fs::read_dir(folder.join("target/release/build")).unwrap();
    let tables = builds
        .filter_map(|it| std::fs::read_to_string(it.unwrap().path().join("out/table.rs")).ok());
    assert!({ tables }.any(|table| table == include_str!(concat!(env!("OUT_DIR"), "/table.rs"))));
}
