//! What the commands need from the operating system.

pub mod files;
pub mod memory;
pub mod processes;
pub mod progress;
pub mod shell;
pub mod signals;
pub mod streams;
