//! The web page's interface to the library. Each exported function takes a screen's state, as the
//! page's URL holds it, and returns what that screen shows. `tsify` derives the TypeScript types.
//!
//! Most run in a worker. The quick ones also run on the page's own thread, so a move shows at once.

mod check;
mod chomp;
mod dwarves;
mod page;
mod tromino;
