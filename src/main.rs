//! The `presolved` command: parse, run, exit code.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let result = match cli::Command::from_arguments(&arguments) {
        Ok(command) => command.run(),
        Err(usage) => cli::report_usage(&usage, &arguments),
    };
    ExitCode::from(result.unwrap_or_else(cli::Error::report))
}
