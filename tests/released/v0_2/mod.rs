//! Uses each public item that 0.2.0 added, with its signature, and pins every type's traits.
//!
//! The wording of errors, the drawing of pictures and the size of the suites are free to change.

#![allow(clippy::type_complexity, reason = "signatures are spelled out in full")]

/// Compiles only if each type has all the traits.
macro_rules! implements {
    ($($kind:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$kind>();)+
    }};
}

mod chomp_analysis;
mod chomp_game;
mod chomp_judge;
mod chomp_saved;
#[cfg(unix)]
mod commands;
mod dwarves;
mod suite;
mod text;
mod tromino_judge;
mod tromino_regions;

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use presolved::chomp::{Analyst, Bite, Position, Solver};
use presolved::text::{Error, Located, Reader, Writer};
use presolved::tromino::Cell;
use presolved::{Picture, Size, Verdict};

/// `Debug`, and every auto trait.
trait Plain: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

/// Pins the auto traits that show through an `impl Trait`.
fn portable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(value: T) -> T {
    value
}

fn input(text: &str) -> Reader<'_> {
    Reader::input(text.as_bytes(), "in")
}

fn output(text: &str) -> Reader<'_> {
    Reader::output(text.as_bytes(), "out")
}

fn written(write: impl FnOnce(&mut Writer<'_>) -> Result<(), Error>) -> String {
    let mut bytes = Vec::new();
    write(&mut Writer::new(&mut bytes, "written")).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The line and the fault of a wrong output.
#[track_caller]
fn fault<P: Debug, F: Debug>(verdict: Verdict<P, F>) -> (u64, F) {
    match verdict {
        Verdict::Wrong(Located { line, what, .. }) => (line, what),
        other => panic!("not wrong: {other:?}"),
    }
}

#[track_caller]
fn assert_svg(picture: Picture<'_>) {
    let text = picture.to_string();
    let document = roxmltree::Document::parse(&text).unwrap();
    assert!(document.root_element().has_tag_name("svg"));
    assert!(document.root_element().first_element_child().is_some());
}

fn size(rows: u64, columns: u64) -> Size {
    Size::new(rows, columns).unwrap()
}

fn cell(row: u64, column: u64) -> Cell {
    Cell::new(row, column).unwrap()
}

fn bite(column: u64, row: u64) -> Bite {
    Bite::new(column, row).unwrap()
}

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn analyst<'a>() -> Analyst<'a> {
    Analyst::new(Solver::new(1 << 30))
}
