//! Each form of input that the reader takes, and each that it refuses, through the binary.

use std::io::{Read, Write};

use presolved::Verdict;
use presolved::text::{Kind, Reader, Writer};

use crate::support::{Folder, PRESOLVED, Ran, run, start, utf16};

const CHOMP: &str = "4\n1 3 3 3\n2 3 1 0\n3 3 2 0\n4 97 64 35\n";
const CHOMP_ANSWERS: &str = "1 W 2 2\n2 W 3 1\n3 L\n4 W 51 1\n";

fn variants(clean: &str) -> Vec<Vec<u8>> {
    let with_numbers = |prefix: &str| {
        let words = clean.split_inclusive([' ', '\n']);
        words
            .map(|it| {
                if it.as_bytes()[0].is_ascii_digit() { format!("{prefix}{it}") } else { it.into() }
            })
            .collect()
    };
    let blanks =
        ["\t", ",", ", ", ";", "\x0c", "\u{3000}", "    ", "\u{a0}", "\u{2007}", "\u{202f}"];
    let line_ends = ["\r\n", "\r", "\n\n \n", " \t\n", " ", ",,\r\n"];
    let mut texts: Vec<String> = vec![
        format!("\u{feff}{clean}"),
        format!("\n\n  {clean}"),
        clean.trim_end().into(),
        format!("{clean}\x1a"),
        format!("{}\x1a\r\n", clean.trim_end()),
        clean.to_uppercase(),
        format!("\"{}\"", clean.trim_end().replace(' ', "\";\"").replace('\n', "\"\r\n\"")),
        format!("[{}]", clean.trim_end().replace(' ', ", ").replace('\n', "]\n[")),
        clean
            .chars()
            .map(|it| it.to_digit(10).map_or(it, |it| char::from_u32(0xff10 + it).unwrap()))
            .collect(),
        with_numbers("+"),
        with_numbers("0"),
        with_numbers(&"0".repeat(500)),
    ];
    texts.extend(blanks.map(|blank| clean.replace(' ', blank)));
    texts.extend(line_ends.map(|end| clean.replace('\n', end)));
    let windows = clean.replace('\n', "\r\n").replace(' ', "\u{a0}");
    let encoded = [utf16(&windows, u16::to_le_bytes), utf16(clean, u16::to_be_bytes)];
    texts.into_iter().map(String::into_bytes).chain(encoded).collect()
}

#[test]
fn every_format_takes_every_variant() {
    assert_eq!(run("chomp", CHOMP).ok(), CHOMP_ANSWERS);
    let folder =
        Folder::new().with("out", CHOMP_ANSWERS).with("brick", "1 1 1 2 2 1\n1 3 2 2 2 3\n");
    let referee = format!("dwarves referee --hats - -- {PRESOLVED} dwarves");
    for (arguments, clean) in [
        ("chomp", CHOMP),
        ("chomp check - out", CHOMP),
        ("tromino", "3\n5 2\n"),
        ("tromino check - brick", "2x3\n"),
        ("dwarves", "3\nblack\nwhite\nblack\n"),
        (&referee, "hack\n5\n0 0 1 1 0\n"),
    ] {
        let expected = folder.run(arguments, clean).ok();
        for variant in variants(clean) {
            assert_eq!(
                folder.run(arguments, &variant).ok(),
                expected,
                "{:?}",
                variant.escape_ascii().to_string()
            );
        }
    }
}

#[test]
fn a_title_may_be_in_a_windows_code_page() {
    // "Entrée", "Échantillon" and "Ввод".
    for title in [&b"Entr\xe9e"[..], b"\xc9chantillon", b"\xc2\xe2\xee\xe4"] {
        for (arguments, clean) in [
            ("chomp", CHOMP),
            ("tromino", "3\n5 2\n"),
            ("dwarves", "1\nblack\n"),
            ("tromino tile --region -", "###\n###\n"),
            ("chomp ask --batch -", "p,q,r\n5,4,2\n"),
        ] {
            let titled = run(arguments, [title, b"\r\n", clean.as_bytes()].concat());
            assert_eq!(titled.says(0, "skipped the title").out, run(arguments, clean).ok());
        }
    }
}

#[test]
fn variants_survive_the_edges_of_the_buffer() {
    let sets = (1..=9_000)
        .map(|label| format!("{label} {} {} {}\n", label % 50 + 50, label % 43 + 7, label % 7));
    let clean = format!("9000\n{}", sets.collect::<String>());
    let expected = run("chomp", &clean).ok();
    assert_eq!(expected.lines().count(), 9_000);
    for variant in variants(&clean) {
        assert!(Folder::new().with("in", variant).run("chomp in", "").ok() == expected);
    }
}

#[test]
fn a_file_and_a_dash_are_read_like_standard_input() {
    let folder = Folder::new().with("in.txt", CHOMP).with("-x", CHOMP);
    for arguments in ["chomp in.txt", "chomp -- -x", "chomp -"] {
        assert_eq!(folder.run(arguments, CHOMP).ok(), CHOMP_ANSWERS);
    }
}

#[test]
fn edge_cases_of_the_chomp_format_are_answered() {
    assert_eq!(run("chomp", "0").ok(), "");
    let answers = run("chomp", "3\n0 0 0 0\n7 1 0 0\n18446744073709551615 100 100 100").ok();
    assert_eq!(answers, "0 L\n7 L\n18446744073709551615 W 59 2\n");
}

#[test]
fn refusals_give_the_place_what_was_found_and_what_was_expected() {
    let any = "a whole number from 0 to 18446744073709551615";
    let label = "the label of data set 2 of 2";
    for (rest, message) in [
        ("2 5 7 1", "3: the middle row (7) is longer than the bottom row (5)".to_owned()),
        ("2 5 3 4", "3: the top row (4) is longer than the middle row (3)".into()),
        ("\r\n\r2 5 3\n1", "5: expected the top row's length, found the end of the line".into()),
        ("2 5", "3: expected the middle row's length, found the end of the input".into()),
        ("\n\n", format!("2: expected {label}, found the end of the input")),
        ("two 5 3 1", format!("3: expected {label}, {any}, found \"two\"")),
        ("2 -5 3 1", format!("3: expected the bottom row's length, {any}, found \"-5\"")),
        ("2 5.0 3 1", format!("3: expected the bottom row's length, {any}, found \"5.0\"")),
        ("2:5:3:1", format!("3: expected {label}, {any}, found \"2:5:3:1\"")),
        ("18446744073709551616 1 1 1", format!("3: expected {label}, {any}, found \"18446744073709551616\"")),
        ("\x1bc\0\u{202e}", format!("3: expected {label}, {any}, found \"\\u{{1b}}c\\0\\u{{202e}}\"")),
        ("\x1a\n2 1 1 1", format!("3: expected {label}, {any}, found \"\\u{{1a}}\"")),
        ("voilà", format!("3: expected {label}, {any}, found \"voilà\"")),
        (&"0".repeat(5_000), format!("3: expected {label} in at most 1024 bytes, found \"{}...\"", "0".repeat(32))),
        (
            "2 101 5 0",
            "3: the bottom row (101) is longer than the limit of 100; `presolved chomp ask 101 5 0` solves it".into(),
        ),
    ] {
        let ran = Folder::new().with("in.txt", format!("2\n1 3 3 3\n{rest}")).run("chomp in.txt", "");
        assert_eq!(ran, Ran { code: 2, out: "1 W 2 2\n".into(), err: format!("in.txt:{message}\n") });
    }
}

#[test]
fn each_format_refuses_what_breaks_it() {
    let surplus = "stdin:3: expected the end of the input after the data sets that the count (1) announces, found \"2\"";
    assert_eq!(run("chomp", "1\n1 3 3 3\n2 1 0 0\n").says(2, surplus).out, "1 W 2 2\n");
    run("chomp", "")
        .says(2, "stdin:1: expected the number of data sets, found the end of the input");
    run("chomp", b"1\n\xff\xfe").says(2, "found \"\u{fffd}\u{fffd}\"");
    run("chomp", b"\xef\xbb").says(2, "found \"\u{fffd}\"");
    run("chomp", b"1\n1\xa03\xa03\xa03\n").says(2, "save the file as UTF-8");
    run("chomp", [utf16("1 1 3 3 3", u16::to_le_bytes), vec![b'0']].concat())
        .says(2, "found \"3\u{fffd}\"");
    run("chomp", utf16("1 😀", u16::to_be_bytes)).says(2, "found \"😀\"");
    run("tromino", "17 1 1")
        .says(2, "stdin:1: expected M, a whole number from 0 to 16, found \"17\"");
    run("tromino", "2\n5 1")
        .says(2, "stdin:2: expected the hole's row, a whole number from 1 to 4");
    run("tromino", "2\n1 0")
        .says(2, "stdin:2: expected the hole's column, a whole number from 1 to 4");
    run("tromino", "2\n1").says(2, "expected the hole's column, found the end of the input");
    assert_eq!(run("tromino", "12\n1,024 7\n").says(2, "thousands separator").out, "");
    run("tromino", "1\n1 1\n1\n").says(2, "stdin:3: expected the end of the input after the hole");
    run("dwarves", "2\nblack\ngrey\n")
        .says(2, "stdin:3: expected black or white for (268435456, 0), found \"grey\"");
    run("dwarves", "2\nblack\n").says(2, "found the end of the input");
}

#[test]
fn a_data_set_is_answered_before_the_next_is_written() {
    let (mut child, mut answers) = start("chomp");
    for (question, answer) in [("2\n1 3 3 3\n", "1 W 2 2"), ("2 3 2 0\n", "2 L")] {
        // One byte at a time, so that no read holds a whole word.
        question.bytes().for_each(|byte| child.stdin.as_ref().unwrap().write_all(&[byte]).unwrap());
        assert_eq!(answers.next().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_data_set_is_answered_while_the_next_is_half_written() {
    let next = "2 3 2 0\n";
    for (written, rest) in (0..next.len()).map(|length| next.split_at(length)) {
        let (mut child, mut answers) = start("chomp");
        let mut input = child.stdin.take().unwrap();
        input.write_all(format!("2\n1 3 3 3\n{written}").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap(), "1 W 2 2");
        input.write_all(rest.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap(), "2 L");
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn no_bytes_make_a_reader_panic() {
    let scraps: [&[u8]; 24] = [
        b"0",
        b"1",
        b"2",
        b"3",
        b"7",
        b" ",
        b" ",
        b"\n",
        b"\r",
        b",",
        b"+",
        b"-",
        b"x",
        b"W",
        b"\0",
        b"\x1a",
        b"\xc2",
        b"\xa0",
        b"\xff\xfe",
        b"\xef\xbb\xbf",
        b"\xd8",
        b"black ",
        b"hack ",
        b"99999999999999999999",
    ];
    let folder =
        Folder::new().with("chomp", CHOMP).with("answers", CHOMP_ANSWERS).with("board", "1 2 2");
    let mut random = fastrand::Rng::with_seed(10);
    for (arguments, valid) in [
        ("chomp", CHOMP),
        ("chomp check chomp -", CHOMP_ANSWERS),
        ("chomp play 3x4", "2 2\nhint\nundo\n4 1\n"),
        ("tromino", "2\n1 1\n"),
        ("tromino check board -", "1 1 1 2 2 1\n"),
        ("tromino check - answers", "4x4\n1 1\n"),
        ("dwarves", "2\nblack\nwhite\n"),
        ("dwarves referee --points 1", "0 0\n1 0 1 1\n"),
    ] {
        for _ in 0..150 {
            let mut bytes = valid.as_bytes().to_vec();
            for _ in 0..random.usize(1..5) {
                let start = random.usize(..=bytes.len());
                let end = bytes.len().min(start + random.usize(..3));
                let noise = [random.u8(..)];
                let scrap = scraps.get(random.usize(..30)).copied().unwrap_or(&noise);
                bytes.splice(start..end, scrap.iter().copied());
            }
            // A board this large is sound, and only slow.
            if arguments == "tromino"
                && bytes.windows(2).any(|pair| pair[0] == b'1' && pair[1].is_ascii_digit())
            {
                continue;
            }
            let ran = folder.run(arguments, &bytes);
            let is_clean = !format!("{}{}", ran.out, ran.err)
                .contains(|it: char| it.is_control() && it != '\n');
            assert!((0..=2).contains(&ran.code) && is_clean, "{arguments} {bytes:?} {ran:?}");
        }
    }
}

#[test]
fn text_is_decoded_alike_wherever_a_read_ends() {
    let scraps: [&[u8]; 10] =
        [b"1", b"\r", b"\n", b"\xef", b"\xbb", b"\xbf", b"\xa0", b"\xff\xfe", b"\xe2\x80", b"\0"];
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..20_000 {
        let bytes: Vec<u8> =
            (0..random.usize(..7)).flat_map(|_| random.choice(scraps).unwrap()).copied().collect();
        let answer = |source: &mut dyn Read| {
            let mut output = Writer::new(std::io::sink(), "out");
            let answered = presolved::chomp::answer(&mut Reader::input(source, "in"), &mut output);
            answered.map_err(|error| error.to_string())
        };
        let empty: Box<dyn Read> = Box::new(std::io::empty());
        let mut singly = bytes.chunks(1).fold(empty, |read, byte| Box::new(read.chain(byte)));
        assert_eq!(answer(&mut singly), answer(&mut &bytes[..]), "{bytes:?}");
    }
}

#[test]
fn a_refusal_gives_its_parts() {
    let refusal = |name: &str, text: &str| {
        let mut input = Reader::input(text.as_bytes(), name);
        presolved::tromino::answer(&mut input, &mut Writer::new(std::io::sink(), "out"))
            .unwrap_err()
    };
    let (short, wrong) = (refusal("a:1: b", "2\n1\n"), refusal("", "2\n1 1 1"));
    assert_eq!(short.reason(), "expected the hole's column, found the end of the input");
    assert_eq!(wrong.to_string(), format!("line 2: {}", wrong.reason()));
    assert_eq!((short.is_early_end(), wrong.is_early_end()), (true, false));
}

#[test]
fn an_error_says_whose_it_is() {
    let (test, folder) = (&b"1\n1 3 3 3\n"[..], Folder::new());
    let check = |output: &mut dyn Read| {
        presolved::chomp::check(&mut Reader::input(test, "in"), &mut Reader::output(output, "out"))
    };
    let verdict = check(&mut &b"\n1 w"[..]).unwrap();
    assert!(matches!(&verdict, Verdict::Unreadable(error) if error.kind() == Kind::Presentation));
    assert_eq!(verdict.line(), Some(2));
    let write_only = &mut std::fs::File::create(folder.path("out")).unwrap();
    assert_eq!(check(write_only).unwrap_err().kind(), Kind::Read);
    let full = &mut Writer::new(&mut [][..], "out");
    let error = presolved::chomp::answer(&mut Reader::input(test, "in"), full).unwrap_err();
    assert_eq!(error.kind(), Kind::Write(std::io::ErrorKind::WriteZero));
}
