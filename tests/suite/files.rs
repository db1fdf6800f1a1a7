//! Writing a file loses nothing but its old contents, and leaves nothing else behind.

use crate::support::Folder;

const DRAW: &str = "presolved chomp ask 3x7 --svg";

#[test]
fn a_file_that_was_handed_over_open_is_added_to() {
    for (file, redirection) in [
        ("/dev/stdout", ">> log"),
        ("log", ">> log"),
        ("/dev/stderr", "2>> log"),
        ("/dev/fd/3", "3>> log"),
    ] {
        let folder = Folder::new().with("log", "keep\n");
        folder.shell(&format!("{DRAW} {file} {redirection}")).ok();
        assert!(
            folder.read("log").starts_with("keep\n<svg") && folder.read("log").contains("</svg>\n")
        );
    }
    let folder = Folder::new();
    folder.shell(&format!("{DRAW} /dev/stdout > both")).ok();
    assert!(
        folder.read("both").starts_with("<svg")
            && folder.read("both").ends_with("\nGrundy value: 13.\n")
    );
}

#[test]
fn links_and_owners_are_kept() {
    for old in ["short".to_owned(), "long".repeat(10_000)] {
        let folder = Folder::new().with("one", old);
        folder.shell(&format!("ln one other; {DRAW} one; {DRAW} fresh; cmp other fresh")).ok();
    }
    let folder = Folder::new().with("owned", "");
    // Only root can give a file away. For anyone else, the owner is their own.
    let before = folder.shell("chown 4321:4321 owned 2> /dev/null; stat -c %u:%g owned").ok();
    assert_eq!(
        folder.shell(&format!("{DRAW} owned > /dev/null; stat -c %u:%g owned")).ok(),
        before
    );
    folder.shell(&format!("ln -s a b; ln -s b a; {DRAW} a")).says(2, "cannot write a");
    assert_eq!(folder.shell("readlink a").ok(), "b\n");
}

#[test]
fn a_writable_file_in_a_read_only_folder_is_written() {
    let folder = Folder::new().with("fixed/picture", "old");
    // Root could write to the folder all the same, so it gives that right up.
    let script = format!(
        "[ $(id -u) != 0 ] || humbly='setpriv --bounding-set=-dac_override'
         chmod 555 fixed; $humbly {DRAW} fixed/picture > /dev/null && $humbly {DRAW} fixed/new
         echo $?; chmod 755 fixed; tail -n 1 fixed/picture"
    );
    folder.shell(&script).says(0, "2\n</svg>\n").says(0, "cannot write fixed/new");
}

#[test]
fn a_path_that_cannot_be_written_is_reported_before_the_work() {
    for path in ["no/such", "absent/", "."] {
        let command = format!("chomp ask 19x20 --memory-limit 1kB --svg {path}");
        Folder::new().run(&command, "").says(2, "cannot write");
    }
}

#[test]
fn no_draft_is_left_behind() {
    let folder = Folder::new().with("old", "precious");
    folder.shell("ulimit -f 1; presolved tromino tile 99x99 --svg old").says(2, "File too large");
    for (signal, code) in [("INT", 130), ("TERM", 143), ("KILL", 137)] {
        // The listing fills the pipe and waits, before the plot is written.
        let list = "presolved chomp losing 3x3000 --svg old";
        let script = format!(
            "(timeout --foreground --preserve-status -s {signal} 0.3 {list}; echo $? >&2) | sleep 1"
        );
        assert_eq!(folder.shell(&script).err, format!("{code}\n"));
    }
    assert_eq!(folder.shell("ls -A; cat old").ok(), "old\nprecious");
}

#[test]
fn a_signal_still_stops_the_work_that_follows_a_file() {
    let script = "(timeout 1 presolved tromino tile 255x255 --svg picture; echo $? >&2) | sleep 2";
    assert_eq!(Folder::new().shell(script).err, "124\n");
}

#[test]
fn the_largest_picture_takes_little_memory() {
    let script = "ulimit -v 20000; presolved tromino tile 256x256 --hole 9,9 --svg big > /dev/null && tail -n 1 big";
    assert_eq!(Folder::new().shell(script).ok(), "</svg>\n");
}

#[test]
fn no_command_writes_over_its_input() {
    let folder = Folder::new().with("board", "1 2 2").with("tiling", "1 1 1 2 2 1");
    let folder = folder.with("region", "##\n#.").with("hats", "hack 1 0").with("program", "exit");
    folder.shell("presolved chomp solve 5x6 --save table; ln table hard; ln -s table soft").ok();
    let before = folder.shell("cksum *").ok();
    for command in [
        "chomp ask 5x6 --table table --svg table",
        "chomp ask 5x6 --table soft --svg ./table",
        "chomp ask 5x6 --table table --svg hard",
        "tromino tile --region region --svg region",
        "tromino tile --region - --svg region < region",
        "tromino check board tiling --svg board",
        "tromino check board tiling --svg tiling",
        "tromino check --protocol kattis board board . --svg tiling < tiling",
        "tromino check --protocol testlib board tiling tiling board",
        "dwarves referee --hats hats --svg hats -- true",
        "dwarves referee --svg program -- sh program",
        "dwarves referee --protocol testlib hats hats",
        "dwarves referee --svg tiling < tiling",
        "dwarves referee --protocol testlib hats tiling < tiling",
        "dwarves referee --protocol testlib hats /dev/null board program -- sh program",
    ] {
        let code = if command.contains("testlib") { 3 } else { 2 };
        folder.shell(&format!("presolved {command}")).says(code, "this command also reads it");
    }
    assert_eq!(folder.shell("rm judge*.txt; cksum *").ok(), before);
}

#[test]
fn a_file_is_written_once_and_then_renamed() {
    let folder = Folder::new().with("table", "old");
    // A shell's count of bytes written includes those of the children that it has waited for.
    let script = "presolved chomp solve 12x12 --save table; grep wchar /proc/$$/io; wc -c < table";
    let printed = folder.shell(script).ok();
    let bytes: Vec<u64> = printed.split_whitespace().filter_map(|it| it.parse().ok()).collect();
    assert!(bytes[1] > 10_000 && (bytes[1]..bytes[1] * 3 / 2).contains(&bytes[0]), "{printed}");
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    let test = "presolved chomp test --case '1 1 3 3 3' --no-sandbox -- sh -c 'kill -HUP $PPID; presolved chomp'";
    Folder::new().shell(&format!("nohup {test}")).says(0, "accepted");
    // The tests themselves may be running under `nohup`.
    let heeding = format!("env --default-signal=HUP {test}; echo $?");
    assert_eq!(Folder::new().shell(&heeding).out, "129\n");
}

#[test]
fn a_region_too_large_to_draw_is_refused_before_the_search() {
    // The search would find that this region has no tiling, and exit 1.
    let command = "tromino tile 300x300 --hole 1,2 --hole 2,1 --hole 2,2 --svg picture";
    Folder::new().run(command, "").says(2, "65536");
}

#[test]
fn a_solution_cannot_send_escapes_to_the_terminal() {
    let script =
        r#"presolved dwarves referee -- sh -c 'printf "\033[2Jhi\n" >&2; presolved dwarves'"#;
    assert_eq!(Folder::new().shell(script).says(0, "accepted").err, "\\u{1b}[2Jhi\n");
}

#[test]
fn a_solution_is_seen_to_exit_though_sigchld_was_ignored() {
    let script = "env --ignore-signal=CHLD presolved dwarves referee -- presolved dwarves";
    Folder::new().shell(script).says(0, "accepted");
}

#[test]
fn an_interrupted_command_prints_only_what_is_whole() {
    let folder = Folder::new();
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let interrupt = format!("timeout --preserve-status -s {signal} 2 presolved chomp");
        let ran =
            folder.shell(&format!("{interrupt} openings 3x80000")).says(code, "complete for 3x");
        let size = ran.err.split_whitespace().last().unwrap();
        assert!(ran.out == folder.run(&format!("chomp openings {size}"), "").ok());
        let script = format!(
            "{interrupt} losing 4x1500 | awk 'NF != 4 {{ print }} END {{ print (NR > 0) }}'"
        );
        assert_eq!(folder.shell(&script).ok(), "1\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_second_signal_ends_openings_when_nothing_reads_its_list() {
    let script = "mkfifo pipe; exec 3<> pipe; head -c 65536 /dev/zero >&3
        presolved chomp openings 3x80000 > pipe 2> said & sleep 1; kill $!
        while ! grep -q interrupted said && kill -0 $!; do sleep 0.1; done; kill $!; wait $!";
    let folder = Folder::new();
    assert_eq!(folder.shell(script).code, 143);
    assert!(folder.shell("cat said").ok().contains("interrupted"));
}
