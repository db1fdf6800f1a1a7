//! The `presolved` command: parse, run, exit code.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let result = match cli::usage::parse::<cli::Command>(&arguments) {
        Ok(command) => command.run(),
        Err(usage) => usage.report(&arguments),
    };
    ExitCode::from(result.unwrap_or_else(cli::Error::report))
}
