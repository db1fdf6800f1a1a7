//! Reads and writes streams of text.

mod decode;
pub mod digits;
mod error;
pub mod reader;
pub mod ruler;
pub mod scan;
mod writer;
mod xml;

pub use error::{Error, Kind, Located};
pub use reader::Reader;
pub use ruler::ruler;
pub use writer::Writer;
pub use xml::escape_xml;

pub type Result<T = (), E = Error> = core::result::Result<T, E>;
