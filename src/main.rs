//! The `presolved` command. It parses its arguments, runs the command that they name, and turns the
//! result into an exit code.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let command = cli::Command::judge_format(&arguments);
    let result = match command.map_or_else(|| cli::usage::parse(&arguments), Ok) {
        Ok(command) => command.run(),
        Err(usage) => usage.report(&arguments),
    };
    ExitCode::from(result.unwrap_or_else(cli::Error::report))
}
