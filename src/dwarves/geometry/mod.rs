//! Points, lines and colours, and what can be wrong with them.

mod error;
mod shapes;

pub use error::Error;
pub use shapes::{Colour, Grid, Line, Point};
