//! The answers for 6×8 Chomp, which need neither `std` nor an allocator.

#![no_std]

use presolved::chomp::{Error, SavedTable};

static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/6x8.chomp"));

/// Checks the bytes, so call it once and keep the table.
pub fn table() -> Result<SavedTable<'static>, Error> {
    SavedTable::new(BYTES)
}

#[test]
fn four_by_seven_has_its_known_values() {
    let values = table().unwrap().values(&[7; 4]).unwrap().unwrap();
    assert_eq!((values.plies, values.grundy), (17, 19));
}
