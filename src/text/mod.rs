//! The text that the puzzles read and write.
//!
//! With the `std` feature, one `Reader` serves every format, and one `Writer` every listing.
//! `docs/input.md` lists the forms that the reader takes.

pub(crate) mod escape;
#[cfg(feature = "std")]
pub(crate) mod stream;
pub(crate) mod value;

#[cfg(feature = "std")]
pub use stream::{Error, Kind, Located, Reader, Writer};
pub use value::ParseError;

#[cfg(feature = "std")]
pub(crate) use stream::{
    Result, digits,
    reader::{ANY, Place},
    scan::starts_with_letter,
};
