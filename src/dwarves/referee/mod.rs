//! The judge's side of a game: it picks the colours, and checks the final line.

mod dialogue;
mod game;
mod hats;
mod room;

pub use dialogue::{Fault, Referee, Separated};
pub use game::Game;
pub use hats::{Hats, MOST_POINTS, Test};
