//! What each release promised: 0.1.0 here, and what 0.2.0 added in `v0_2/`. No pin may change: a
//! failure here is a break.

mod api;
#[cfg(unix)]
mod commands;
mod v0_2;
