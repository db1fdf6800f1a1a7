//! The page's way in to the library. Each exported function takes a screen's state, as the address
//! holds it, and gives what that screen shows. `tsify` derives the TypeScript types.
//!
//! Most run in a worker. The quick ones also run on the page's own thread, so a move shows at once.

mod check;
mod chomp;
mod dwarves;
mod page;
mod tromino;
