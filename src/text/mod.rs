//! The text that the puzzles read and write.
//!
//! With the `std` feature, one `Reader` serves every format, and one `Writer` every listing.
//! `docs/input.md` lists the forms that the reader takes.

mod characters;
mod escape;
pub(crate) mod list;
mod parse_error;
#[cfg(feature = "std")]
pub(crate) mod stream;
pub(crate) mod thousands;
pub(crate) mod value;

pub use escape::Escaped;
pub use parse_error::ParseError;
#[cfg(feature = "std")]
pub use stream::{Error, Kind, Located, Reader, Writer, decode, ruler};

#[cfg(feature = "std")]
pub(crate) use stream::{
    Result, digits,
    reader::{ANY, MOST_TITLES, Place},
};
