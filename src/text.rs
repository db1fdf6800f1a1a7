//! The text that the puzzles read and write.
//!
//! With the `std` feature, one `Reader` serves every format, and one `Writer` every listing.
//! `docs/input.md` lists the forms that the reader takes.

#[cfg(feature = "std")]
mod decode;
#[cfg(feature = "std")]
pub(crate) mod digits;
#[cfg(feature = "std")]
mod error;
mod escape;
#[cfg(feature = "alloc")]
pub(crate) mod list;
#[cfg(feature = "std")]
pub(crate) mod reader;
#[cfg(feature = "std")]
mod ruler;
#[cfg(feature = "std")]
mod scan;
pub(crate) mod thousands;
pub(crate) mod value;
#[cfg(feature = "std")]
pub(crate) mod writer;

#[cfg(feature = "std")]
pub use error::{Error, Kind, Located};
pub use escape::Escaped;
#[cfg(feature = "std")]
pub use reader::Reader;
#[cfg(feature = "svg")]
pub(crate) use ruler::labels;
#[cfg(feature = "std")]
pub use ruler::ruler;
pub use value::ParseError;
#[cfg(feature = "std")]
pub use writer::Writer;

#[cfg(feature = "std")]
pub(crate) type Result<T = (), E = Error> = core::result::Result<T, E>;
