//! Every command with a closed pipe, a full disk, bad files and a memory cap.

use std::process::Stdio;

use crate::support::{Folder, PRESOLVED};

/// Each prints something, and ends with the exit code beside it.
const COMMANDS: [(&str, i32); 20] = [
    ("chomp chomp.in", 0),
    ("chomp ask 3x9", 0),
    ("chomp ask 5x5 --json", 0),
    ("chomp play", 0),
    ("chomp export --format csv", 0),
    ("chomp export --format json", 0),
    ("chomp export --format c", 0),
    ("chomp openings 5x5", 0),
    ("chomp losing 3x30000", 0),
    ("chomp check chomp.in tromino.in", 1),
    ("tromino tromino.in", 0),
    ("tromino tile 65536x65535 --format grid", 0),
    ("tromino at 2x3 1,1", 0),
    ("tromino check 2x3.in chomp.in", 1),
    ("dwarves referee -- true", 1),
    ("chomp test -- true", 1),
    ("tromino validate chomp.in", 1),
    ("dwarves check count.in chomp.in", 1),
    ("completions bash", 0),
    ("--help", 0),
];

const READERS: [&str; 7] = [
    "chomp FILE",
    "chomp check FILE chomp.in",
    "chomp check chomp.in FILE",
    "tromino FILE",
    "tromino check FILE chomp.in",
    "tromino check 2x3.in FILE",
    "dwarves referee --hats FILE -- true",
];

const DRAWERS: [&str; 4] = [
    "chomp ask 3x99 --svg FILE",
    "chomp losing 3x99 --svg FILE",
    "tromino tile 12x12 --svg FILE",
    "dwarves referee --svg FILE -- presolved dwarves",
];

fn folder() -> Folder {
    Folder::new()
        .with("chomp.in", "1\n1 3 3 3\n")
        .with("tromino.in", "16\n1 1\n")
        .with("count.in", "2")
        .with("2x3.in", "2x3")
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly_and_keeps_a_verdict() {
    let folder = folder();
    let run = |arguments: &str, input: Stdio| {
        let mut command = folder.command(PRESOLVED);
        // A pipe whose reader is gone, unless another test's fork holds it for a moment.
        let (_, writer) = std::io::pipe().unwrap();
        while std::io::Write::write(&mut &writer, b"?").is_ok() {
            std::thread::yield_now();
        }
        let output =
            command.args(arguments.split(' ')).stdin(input).stdout(writer).output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    for (arguments, code) in COMMANDS {
        assert_eq!(run(arguments, Stdio::null()), (code, String::new()), "{arguments}");
    }
    let (code, message) =
        run("dwarves", std::fs::File::open(folder.path("chomp.in")).unwrap().into());
    assert!(code == 2 && message.contains("cannot write standard output"));
    assert_eq!(run("chomp losing 3x999 --svg plot.svg", Stdio::null()).0, 0);
    assert!(folder.read("plot.svg").ends_with("</svg>\n"));
}

#[test]
fn a_full_disk_is_an_error() {
    let folder = folder();
    for arguments in
        COMMANDS.map(|it| it.0).into_iter().chain(["dwarves < chomp.in", "dwarves referee"])
    {
        folder
            .shell(&format!("presolved > /dev/full {arguments}"))
            .says(2, "No space left on device");
    }
    for arguments in DRAWERS {
        folder
            .shell(&format!("presolved {}", arguments.replace("FILE", "/dev/full")))
            .says(2, "cannot write /dev/full");
    }
    assert_eq!(folder.shell("presolved chomp absent 2> /dev/full").code, 2);
}

#[test]
fn a_file_that_cannot_be_used_is_named() {
    let folder = folder().with("folder/file", "");
    let odd_name = (r#""$(printf 'no/\377\033')""#, r"no/\xff\u{1b}");
    for (file, name) in [("no/such", "no/such"), ("folder", "folder"), odd_name] {
        for (commands, verb) in [(&READERS[..], "read"), (&DRAWERS, "write")] {
            for arguments in commands {
                let ran = folder.shell(&format!("presolved {}", arguments.replace("FILE", file)));
                ran.says(2, &format!("presolved: cannot {verb} {name}: "));
            }
        }
    }
}

#[test]
fn a_file_name_need_not_be_utf_8() {
    let script = r#"name=$(printf '\377'); cp chomp.in $name
        presolved chomp $name > $name.out && presolved chomp check $name $name.out &&
        presolved chomp ask 2 --svg $name.svg > /dev/null && tail -n 1 $name.svg"#;
    assert_eq!(folder().shell(script).ok(), "accepted: 1 of 1 answers are right\n</svg>\n");
}

#[test]
fn a_picture_is_whole_or_left_as_it_was() {
    for arguments in DRAWERS.map(|it| it.replace("FILE", "link")) {
        let folder = Folder::new().with("old", "precious");
        folder.shell("chmod 640 old; ln -s old link").ok();
        folder
            .shell(&format!("ulimit -f 1; trap '' XFSZ; presolved {arguments}"))
            .says(2, "cannot write link");
        assert_eq!(
            (folder.read("old"), folder.shell("ls -A").ok()),
            ("precious".into(), "link\nold\n".into())
        );
        folder.shell(&format!("presolved {arguments}")).ok();
        assert_eq!(
            folder.shell("tail -n 1 old; stat -c %a old; readlink link").ok(),
            "</svg>\n640\nold\n"
        );
    }
}

#[test]
fn memory_does_not_grow_with_the_input() {
    let capped = "capped() { (ulimit -v 32000; exec presolved \"$@\"); }";
    for (script, expected) in [
        (
            "(echo 5000000; yes 1 97 64 35 | head -n 5000000 | tr '\\n' ' ') | capped chomp | uniq -c",
            "5000000 1 W 51 1",
        ),
        ("(head -c 50000000 /dev/zero | tr '\\0' ' '; echo 1 1 1 0 0) | capped chomp", "1 L"),
        (
            "echo 12 5 5 > in; capped tromino in | capped tromino check in -",
            "accepted: a tiling of 4096x4096",
        ),
        ("capped tromino tile 2x6000000 --format grid | wc -w", "12000000"),
    ] {
        assert_eq!(Folder::new().shell(&format!("{capped}; {script}")).ok().trim(), expected);
    }
    for (script, words) in [
        ("capped chomp /dev/zero", "in at most 1024 bytes"),
        ("capped chomp losing 18x18 --count", "of memory"),
        ("capped tromino check tromino.in /dev/null", "the system refused"),
    ] {
        folder().shell(&format!("{capped}; {script}")).says(2, words);
    }
}
