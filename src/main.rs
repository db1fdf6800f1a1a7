//! The `presolved` command: parse, run, exit code.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let result = cli::Command::from_arguments(&arguments).and_then(cli::Command::run);
    ExitCode::from(result.unwrap_or_else(cli::Error::report))
}
