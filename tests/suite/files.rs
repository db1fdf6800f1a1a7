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
    for signal in ["INT", "TERM", "KILL"] {
        // The listing fills the pipe and waits, while the plot's draft is open.
        let script =
            format!("timeout -s {signal} 0.3 presolved chomp losing 3x3000 --svg old | sleep 0.5");
        folder.shell(&script);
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
