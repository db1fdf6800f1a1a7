//! The web page's interface to the library. The main functions take a screen's state, as the
//! page's URL holds it, and return what that screen shows. `tsify` derives the TypeScript types.
//!
//! Most run in a worker. The quick ones also run on the page's own thread, so a move shows at once.

mod check;
mod chomp;
mod dwarves;
mod page;
mod tromino;
