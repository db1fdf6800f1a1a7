//! What version 0.1.0 promised. Nothing in this folder may change: a failure here is a break.

mod api;
#[cfg(unix)]
mod commands;
