//! Values and saved tables.

pub fn run(_peer: Option<&std::path::Path>) {}
