//! Every test of the public library and of the binary. They share one program, which links once.

mod arguments;
mod check;
mod checkers;
mod chomp_commands;
mod dwarves;
mod export;
#[path = "../floor_plans/mod.rs"]
mod floor_plans;
mod input;
mod oracle;
mod play;
mod position_lines;
mod presolve;
mod solver;
mod support;
mod table;
mod tromino;
mod tromino_commands;

// These drive the binary from a POSIX shell, or use Linux's devices.
#[cfg(unix)]
mod contest;
#[cfg(unix)]
#[path = "../embedder/mod.rs"]
mod embedder;
#[cfg(unix)]
mod embedding;
#[cfg(target_os = "linux")]
mod files;
#[cfg(unix)]
mod grading;
#[cfg(target_os = "linux")]
mod judging;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod referee;
#[cfg(target_os = "linux")]
mod robustness;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod sizes;
#[cfg(target_os = "linux")]
mod terminal;
