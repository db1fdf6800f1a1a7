//! The page's way in to the library. Each exported function takes a screen's state, as the address
//! holds it, and gives what that screen shows. `tsify` derives the TypeScript types.
//!
//! Those that never search also run on the page's own thread, which draws a move at once with them.

mod check;
mod chomp;
mod dwarves;
mod page;
mod tromino;
