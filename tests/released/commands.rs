//! Replays `commands.txt`, which holds what 0.1.0 printed on standard output, and its exit codes.

use std::path::Path;
use std::process::{Command, Stdio};

#[test]
fn every_command_prints_and_exits_as_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_presolved")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let steps: Vec<&str> = include_str!("commands.txt").split("$ ").skip(1).collect();
    assert!(steps.len() > 70);
    for step in steps {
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
}
