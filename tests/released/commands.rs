//! Replays transcripts, which hold what a release printed on standard output, and its exit codes.

use std::path::Path;
use std::process::{Command, Stdio};

#[test]
fn every_command_prints_and_exits_as_it_did() {
    assert!(replay(include_str!("commands.txt")) > 70);
}

/// Runs a transcript's commands in order, in one new folder, and gives their number.
pub fn replay(transcript: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_presolved")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let steps: Vec<&str> = transcript.split("$ ").skip(1).collect();
    for step in &steps {
        let (command, expected) = step.split_once('\n').unwrap();
        let ran = Command::new("sh")
            .args(["-c", command])
            .current_dir(folder.path())
            .env("PATH", &path)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let printed = String::from_utf8(ran.stdout).unwrap();
        assert_eq!(
            format!("{printed}[exit {}]\n", ran.status.code().unwrap()),
            expected,
            "{command}"
        );
    }
    steps.len()
}
