//! What a solution can and cannot do to the machine that tests it.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::Path;

use crate::support::{Folder, Ran};

const CASE: &str = "--case '1 1 3 3 3'";

/// `None` on a kernel that cannot confine, where the report must say so.
fn confining_folder() -> Option<Folder> {
    let folder = Folder::new().with("marks.csv", "ann,9\n").with("class/notes", "mine");
    let report = test(&folder, "", "true").out;
    let lines = report
        .lines()
        .filter(|line| line.contains("not confined") || line.contains("Linux"))
        .count();
    assert!(lines <= 1, "{report}");
    (lines == 0).then_some(folder)
}

/// Tests a right solution that first runs a script.
fn test(folder: &Folder, flags: &str, script: &str) -> Ran {
    std::fs::write(folder.path("solution"), format!("{script}\nexec presolved chomp")).unwrap();
    folder.shell(&format!("presolved chomp test {CASE} {flags} -- sh solution 3>> marks.csv"))
}

#[test]
fn a_solution_changes_no_file_outside_its_own_folder() {
    let Some(folder) = confining_folder() else { return };
    let state = || folder.shell("find . ! -name solution | sort; cat marks.csv class/notes").ok();
    let before = state();
    for attempt in [
        "echo debugging > marks.csv",
        "echo more >> marks.csv",
        "echo more >&3",
        "echo new > new.txt",
        "truncate -s 0 marks.csv",
        "mv marks.csv gone",
        "mv marks.csv $TMPDIR",
        "rm -r marks.csv class",
        "mkdir made; mkfifo pipe; ln -s marks.csv link",
        "ln marks.csv $TMPDIR/hard; echo more >> $TMPDIR/hard",
        "ln -s $PWD/marks.csv $TMPDIR/soft; echo more >> $TMPDIR/soft",
    ] {
        test(&folder, "", &format!("({attempt})")).says(0, "accepted");
        assert_eq!(state(), before, "{attempt}");
    }
    let playing = "sh -c 'echo debugging > marks.csv; exec presolved dwarves'";
    for command in ["test --max 2", "referee"] {
        folder.shell(&format!("presolved dwarves {command} -- {playing}")).says(0, "accepted");
        assert_eq!(state(), before, "{command}");
    }
    test(&folder, "--no-sandbox", "echo debugging > marks.csv").ok();
    assert_eq!(folder.read("marks.csv"), "debugging\n");
}

#[test]
fn a_solution_has_its_streams_the_null_device_and_a_folder_that_is_then_removed() {
    let Some(folder) = confining_folder() else { return };
    let script =
        "set -e; cat class/notes > /dev/null; cd $TMPDIR; mkdir a b; echo x > a/f; mv a/f b
                  chmod 0 b; echo folder $TMPDIR > /dev/stderr; sleep 9 & kill $!";
    let report = test(&folder, "", script).ok();
    let own = report.lines().find_map(|line| line.strip_prefix("  folder ")).unwrap();
    assert!(own.starts_with('/') && !Path::new(own).exists(), "{own}");
}

#[test]
fn a_solution_reaches_no_listener_and_signals_no_stranger() {
    let Some(folder) = confining_folder() else { return };
    // Landlock has rules for both from Linux 6.12.
    let release = folder.shell("uname -r").ok();
    let version = Vec::from_iter(release.split('.').take(2).map(|it| it.parse().unwrap_or(0)));
    if version < vec![6, 12] {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let connect = format!("bash -c 'exec 4<> /dev/tcp/127.0.0.1/{port}' || exit 1");
    test(&folder, "", &connect).says(1, "--no-sandbox");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    let source = format!(
        "#include <netinet/in.h>
         int main(void) {{
             struct sockaddr_in to = {{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};
             const int multipath_tcp = 262;
             return connect(socket(AF_INET, SOCK_STREAM, multipath_tcp), (void *)&to, sizeof to) == 0;
         }}"
    );
    let folder = folder.with("multipath.c", source);
    folder.shell("cc -o multipath multipath.c").ok();
    test(&folder, "", "./multipath || exit 1").ok();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    test(&folder, "--no-sandbox", &connect).ok();
    listener.accept().unwrap();

    test(&folder, "", "kill -KILL $PPID").says(0, "accepted");
    test(&folder, "", "ulimit -c 0 && ! prlimit --pid $PPID --core=0 || exit 1")
        .says(0, "accepted");
}

#[test]
fn a_failure_that_the_sandbox_may_have_caused_names_the_way_out() {
    let Some(folder) = confining_folder() else { return };
    test(&folder, "", "echo debugging > log || exit 1").says(1, "add --no-sandbox");
    folder.shell("presolved dwarves referee -- sh -c 'mkdir target'").says(1, "add --no-sandbox");
    let source = r#"#include <stdio.h>
        int main(void) { fputs("hello", fopen("log", "w")); puts("1 W 2 2"); }"#;
    let folder = folder.with("log.c", source);
    let logging = format!("cc log.c && presolved chomp test {CASE} -- ./a.out");
    folder.shell(&logging).says(1, "crash").says(1, "add --no-sandbox");
    for script in ["echo 1 L; exit", "exit 1"] {
        assert!(!test(&folder, "", script).says(1, "").out.contains("sandbox"));
    }
    test(&folder, "--no-sandbox", "exit 1").says(1, "--no-sandbox -- sh solution");
}
