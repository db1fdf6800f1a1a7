//! What only this project's own front ends need. It promises nothing, and may change in any release.
//! So may the methods of public types that are hidden from the API docs.

pub mod chomp {
    pub use crate::chomp::analysis::{Batch, BatchError, Prospect};
    pub use crate::chomp::contest::LongRow;
    pub use crate::chomp::export::{Export, ExportFormat, Language, Prefix};
    pub use crate::chomp::game::{Ending, Game, Hint, Level, Player, Replay, Review, Turn, Undone};
    pub use crate::chomp::render::bar::{Mark, check_drawable};
    pub use crate::chomp::render::listing::Listing;
    #[cfg(feature = "svg")]
    pub use crate::chomp::render::plot::Plot;
    pub use crate::chomp_rules::NO_PERIOD;
}

pub mod dwarves {
    pub use crate::dwarves::referee::{Game, MOST_POINTS};
    pub use crate::dwarves::strategy::Gap;
}

#[cfg(feature = "system")]
pub mod system {
    pub use crate::system::status::Status;
}

pub mod text {
    pub use crate::text::escape::Escaped;
    pub use crate::text::stream::{decode, ruler};
}

#[cfg(all(feature = "regions", feature = "svg"))]
pub mod tromino {
    pub use crate::tromino::construct::induction::Induction;
    pub use crate::tromino::contest::check::review::{Excerpt, Review, review};
    pub use crate::tromino::judge::write_piece;
    pub use crate::tromino::render::sketch::{Fill, sketch, sketch_width};
    pub use crate::tromino::render::svg::{check_size as check_drawable, coloured_pieces};
}
