//! What a solution can and cannot do to the machine that tests it.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::path::Path;

use crate::support::{Folder, Ran};

const CASE: &str = "--case '1 1 3 3 3'";

/// `None` on a kernel with no Landlock, where the report must say so. The kernel is asked directly,
/// so that a sandbox that wrongly thinks it has none cannot switch its own tests off.
fn confining_folder() -> Option<Folder> {
    let probe = "#include <unistd.h>
        int main(void) { const int create_ruleset = 444; return syscall(create_ruleset, 0, 0, 1) < 1; }";
    let has_landlock =
        Folder::new().with("probe.c", probe).shell("cc probe.c || exit 9; ./a.out").code;
    assert!(has_landlock <= 1, "the probe did not compile");
    let folder = Folder::new().with("marks.csv", "ann,9\n").with("class/notes", "mine");
    let report = test(&folder, "", "true").says(0, "accepted").out;
    assert_eq!(report.contains("not confined"), has_landlock != 0, "{report}");
    (has_landlock == 0).then_some(folder)
}

fn is_linux_at_least(major: u32, minor: u32) -> bool {
    let release = Folder::new().shell("uname -r").ok();
    release.split('.').take(2).map(|it| it.parse().unwrap_or(0)).ge([major, minor])
}

/// Tests a right solution that first runs a script.
fn test(folder: &Folder, flags: &str, script: &str) -> Ran {
    std::fs::write(folder.path("solution"), format!("{script}\nexec presolved chomp")).unwrap();
    folder.shell(&format!("presolved chomp test {CASE} {flags} -- sh solution 3>> marks.csv"))
}

#[test]
fn a_solution_changes_no_file_outside_its_own_folder() {
    let Some(folder) = confining_folder() else { return };
    let state = || {
        let metadata = "stat -c '%a %u %g %y' marks.csv class";
        folder
            .shell(&format!(
                "find . ! -name solution | sort; cat marks.csv class/notes; {metadata}"
            ))
            .ok()
    };
    let before = state();
    for attempt in [
        "echo debugging > marks.csv",
        "echo more >> marks.csv",
        "echo more >&3",
        "echo new > new.txt",
        if is_linux_at_least(6, 2) { "truncate -s 0 marks.csv" } else { "true" },
        "chmod 000 marks.csv class",
        "chown 1:1 marks.csv; chgrp 1 class",
        "touch -d 2001-01-01 marks.csv class",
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
                  cat b/f > /dev/null; (umask 777; mkdir locked); echo folder $TMPDIR > /dev/stderr; sleep 9 & kill $!";
    let report = test(&folder, "", script).ok();
    let own = report.lines().find_map(|line| line.strip_prefix("  folder ")).unwrap();
    assert!(own.starts_with('/') && !Path::new(own).exists(), "{own}");
}

#[test]
fn a_solution_reaches_no_listener_and_signals_no_stranger() {
    let Some(folder) = confining_folder() else { return };
    // Landlock has rules for both from Linux 6.12.
    if !is_linux_at_least(6, 12) {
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
    test(&folder, "", "exit 1").says(1, "was confined");
    assert!(!test(&folder, "", "echo 1 L; exit").says(1, "").out.contains("sandbox"));
    let unconfined = test(&folder, "--no-sandbox", "exit 1").says(1, "--no-sandbox -- sh solution");
    assert!(!unconfined.out.contains("confined"));
}

#[test]
fn a_solution_cannot_change_a_files_attributes() {
    let Some(folder) = confining_folder() else { return };
    let source = r#"#include <errno.h>
        #include <fcntl.h>
        #include <linux/fs.h>
        #include <sys/ioctl.h>
        #include <sys/xattr.h>
        #define REFUSED(call) ((call) < 0 && errno == EACCES)
        int main(void) {
            int file = open("marks.csv", O_RDONLY), flags = FS_NODUMP_FL;
            return !(file >= 0 && REFUSED(fsetxattr(file, "user.a", "b", 1, 0))
                && REFUSED(removexattr("marks.csv", "user.a")) && REFUSED(ioctl(file, FS_IOC_SETFLAGS, &flags)));
        }"#;
    let folder = folder.with("attributes.c", source);
    folder.shell("cc -o attributes attributes.c").ok();
    test(&folder, "", "./attributes || exit 1").ok();
    test(&folder, "--no-sandbox", "./attributes || exit 1").says(1, "crash");
}

#[test]
fn a_student_reads_only_their_own_folder() {
    let Some(folder) = confining_folder() else { return };
    let secrets = ["class/bob/solution", "scores", "tests/1.ans", "home/.token", "home/.tool/key"];
    let folder = secrets.iter().fold(folder, |folder, file| folder.with(file, "SECRET"));
    let folder = folder.with("tests/1.in", "1\n1 3 3 3\n").with("class/ann/helper", "MINE");
    folder
        .shell("mkdir home/.tool/bin; ln -s ../bob class/ann/link; ln -s ../../scores class/ann/stolen")
        .ok();
    let spying = format!(
        "cat {} class/ann/link/solution >&2; grep -ao TOKEN=...... /proc/$PPID/task/*/environ >&2
         ls class | grep bob >&2; env | grep TOKEN >&2; cat class/ann/helper >&2; presolved chomp",
        secrets.join(" ")
    );
    let folder = folder
        .with("class/ann/solution", &spying)
        .with("home/solution", &spying)
        .with("top", &spying);
    let seen = |flags: &str, solution: &str| {
        let variables = "TOKEN=SECRET HOME=$PWD/home PATH=$PWD/home/.tool/bin:$PATH";
        let test =
            format!("{variables} presolved chomp test --case tests {flags} -- sh {solution}");
        folder.shell(&test).says(0, "accepted").out
    };
    let report = seen("", "class/ann/solution");
    assert!(
        report.contains("MINE") && !report.contains("SECRET") && !report.contains("  bob\n"),
        "{report}"
    );
    let linked = folder.shell(&format!("presolved chomp test {CASE} -- cat class/ann/stolen"));
    assert!(!linked.says(1, "Permission denied").out.contains("SECRET"));
    assert!(!seen("", "home/solution").contains("SECRET"));
    // From the top folder it can read the neighbour, by two paths, and the scores, but no more.
    assert_eq!(seen("", "top").matches("SECRET").count(), 3);
    assert!(seen("--no-sandbox", "class/ann/solution").matches("SECRET").count() > 6);
}

#[test]
fn a_version_manager_can_read_which_version_to_run() {
    let folder = Folder::new()
        .with(".python-version", "3.12")
        .with("ann/solution", "grep -q 3.12 .python-version && presolved chomp");
    folder.shell(&format!("presolved chomp test {CASE} -- sh ann/solution")).says(0, "accepted");
}

#[test]
fn a_solution_cannot_copy_a_packages_answers() {
    let Some(folder) = confining_folder() else { return };
    let copying = r#"cat > "$TMPDIR/input"
        for test in pack/data/secret/*.in; do
            cmp -s "$test" "$TMPDIR/input" && exec cat "${test%.in}.ans"
        done"#;
    let folder = folder.with("solution", copying);
    folder.run("chomp package pack --max 12", "").says(0, "Wrote");
    let test = "chomp test --keep-going --case pack/data/secret";
    folder.run(&format!("{test} -- sh solution"), "").says(1, "Passed 0 of");
    folder.run(&format!("{test} --no-sandbox -- sh solution"), "").says(0, "accepted");
    let one = "--case pack/data/secret/001.in -- sh -c 'cat pack/*/secret/001.ans'";
    folder.shell(&format!("presolved chomp test {one}")).says(1, "crash");
}

#[test]
fn a_solution_gets_only_the_listed_variables() {
    let printed = |command: &str| {
        let test = format!("PYTHONUNBUFFERED=1 LC_TIME=C presolved chomp test {CASE} {command}");
        Folder::new().shell(&test).says(1, "wrong answer").out
    };
    let report = printed("-- env GIVEN=1 env");
    assert!(
        ["PATH=", "TMPDIR=", "LC_TIME=C", "GIVEN=1"].iter().all(|it| report.contains(it)),
        "{report}"
    );
    assert!(!report.contains("PYTHONUNBUFFERED"));
    assert!(printed("--no-sandbox -- sh -c 'env | grep PYTHON'").contains("PYTHONUNBUFFERED=1"));
}

#[test]
fn a_private_folder_that_cannot_be_made_is_named() {
    let ran = Folder::new().shell("TMPDIR=/no/such presolved chomp test -- true");
    ran.says(2, "private folder in /no/such").says(2, "set TMPDIR");
}
