//! Items that only this project's own front ends need: the command line and the web page. They are
//! not part of the public API, and may change in any release.

pub mod chomp {
    pub use crate::chomp::analysis::{Batch, BatchError, Prospect, prospects};
    pub use crate::chomp::contest::LongRow;
    pub use crate::chomp::export::{Export, ExportFormat, Language, Prefix};
    pub use crate::chomp::game::{Ending, Game, Hint, Level, Player, Replay, Review, Turn, Undone};
    pub use crate::chomp::render::bar::{Mark, check_drawable, sketch};
    pub use crate::chomp::render::listing::Listing;
    #[cfg(feature = "svg")]
    pub use crate::chomp::render::plot::Plot;
    pub use crate::chomp_rules::NO_PERIOD;
}

pub mod dwarves {
    pub use crate::dwarves::referee::{Game, MOST_POINTS, PickColour, RefereeRecord};
    pub use crate::dwarves::strategy::gap::Gap;
}

#[cfg(feature = "cli")]
pub mod json {
    use crate::text::{Error, Writer};

    /// Writes a value as JSON straight into a writer's buffer, with no line end.
    pub fn write(output: &mut Writer<'_>, value: &impl serde::Serialize) -> Result<(), Error> {
        output.write_json(value)
    }
}

pub mod memory {
    pub use crate::memory::round_up_bytes;
}

#[cfg(feature = "system")]
pub mod system {
    pub use crate::system::status::Status;
}

pub mod text {
    pub use crate::text::escape::Escaped;
    pub use crate::text::stream::{escape_xml, ruler};
}

#[cfg(all(feature = "regions", feature = "svg"))]
pub mod tromino {
    pub use crate::tromino::construct::induction::Induction;
    pub use crate::tromino::contest::check::review::{Excerpt, Review, review};
    pub use crate::tromino::judge::write_piece;
    pub use crate::tromino::render::sketch::{Fill, sketch, sketch_width};
    pub use crate::tromino::render::svg::{check_size as check_drawable, coloured_pieces};
}
