//! The crate's root, and `text`.

use std::cell::RefCell;
use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::rc::Rc;

use presolved::text::{self, Error, Escaped, Kind, Located, ParseError, Reader, Writer};
use presolved::{Picture, Size, Verdict, chomp};

use super::{Plain, input, output, size, written};

#[test]
fn traits() {
    implements!(Size => Plain + Copy + Eq + Hash + Display + std::str::FromStr<Err = ParseError>);
    implements!(Verdict<u8, char>, Located<u8> => Plain + Clone + Eq + Display);
    implements!(Error => Plain + Clone + Eq + std::error::Error);
    implements!(ParseError => Plain + Copy + Eq + std::error::Error);
    implements!(Kind => Plain + Copy + Eq);
    implements!(Escaped<'_> => Plain + Copy + Display);
    implements!(Reader<'_>, Writer<'_> => Debug + Unpin);
    implements!(Picture<'_> => Debug + Unpin + Display);
}

#[test]
fn sizes() {
    for text in ["3x7", "3X7", "3×7", "3*7", "3 x 7", "０３x+7"] {
        assert_eq!(text.parse(), Ok(size(3, 7)), "{text}");
    }
    for text in ["", "3", "0x7", "3x7x2", "1,000x3"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn verdicts() {
    // Neither method asks anything of the parameters.
    struct Bare;
    let _: fn(&Verdict<Bare, Bare>) -> bool = Verdict::is_accepted;
    let _: fn(&Verdict<Bare, Bare>) -> Option<u64> = Verdict::line;
    assert_eq!(Verdict::<_, u8>::Accepted("fine").to_string(), "fine");

    let seen = ["1 W 2 2\n", "1 L\n", "1 maybe\n"].map(|answer| {
        let verdict = chomp::check(&mut input("1\n1 3 3 3\n"), &mut output(answer)).unwrap();
        let (is_accepted, line) = (verdict.is_accepted(), verdict.line());
        let variant = match verdict {
            Verdict::Accepted(chomp::RightAnswers(_)) => "accepted",
            Verdict::Wrong(located) => {
                let shown = located.to_string();
                let Located { file, line, what, .. } = located;
                let (file, line, what): (String, u64, chomp::Fault) = (file, line, what);
                assert_eq!((file.as_str(), line, shown), ("out", 1, format!("out:1: {what}")));
                "wrong"
            }
            Verdict::Unreadable(error) => {
                assert_eq!(Error::kind(&error), Kind::Presentation);
                "unreadable"
            }
        };
        (variant, is_accepted, line)
    });
    assert_eq!(
        seen,
        [("accepted", true, None), ("wrong", false, Some(1)), ("unreadable", false, Some(1))]
    );
}

#[test]
fn errors() {
    fn made(name: impl Display + Copy, cause: &io::Error) -> [Error; 2] {
        [Error::reading(name, cause), Error::writing(name, cause)]
    }
    let _: fn(&Error) -> Kind = Error::kind;
    let _: fn(&Error) -> Option<u64> = Error::line;
    let _: fn(&Error) -> bool = Error::is_closed_pipe;
    let [read, write] = made("some.txt", &ErrorKind::BrokenPipe.into());
    assert_eq!((read.kind(), read.line(), read.is_closed_pipe()), (Kind::Read, None, false));
    assert_eq!((write.kind(), write.is_closed_pipe()), (Kind::Write(ErrorKind::BrokenPipe), true));
    assert!(read.to_string().contains("some.txt") && write.to_string().contains("some.txt"));

    let mut sink = Writer::new(io::sink(), "sink");
    let refusal = chomp::answer(&mut input("2\n1 3 3 3\n2 5 7 1\n"), &mut sink).unwrap_err();
    assert_eq!((refusal.kind(), refusal.line()), (Kind::Malformed, Some(3)));
    assert!(refusal.to_string().starts_with("in:3: "));
    assert_ne!(Kind::Limit, Kind::Malformed);
}

#[test]
fn readers() {
    // Sources and callbacks may borrow, and need not be `Send`.
    fn made<'a>(
        source: impl io::Read + 'a,
        name: impl Into<String>,
        note: Option<impl FnMut(&str) + 'a>,
    ) -> Reader<'a> {
        match note {
            Some(note) => Reader::input(source, name).on_note(note),
            None => Reader::output(source, name),
        }
    }
    let answer = |mut reader: Reader<'_>| written(|out| chomp::answer(&mut reader, out));
    let notes = Rc::new(RefCell::new(Vec::new()));
    let note = |note: &str| notes.borrow_mut().push(note.to_owned());
    let titled = made(&b"Sample Input\r\n1\r\n1; 97; 64; 35"[..], "in", Some(note));
    assert_eq!((answer(titled).as_str(), notes.borrow().len()), ("1 W 51 1\n", 1));

    let text = "\u{feff}1\r\n1 3 3 3\r\n";
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(unit).collect();
        assert_eq!(answer(Reader::input(&bytes[..], String::from("in"))), "1 W 2 2\n");
    }
    assert_eq!(answer(input(text)), "1 W 2 2\n");
    // 0xA0 is Latin-1's no-break space.
    assert_eq!(answer(Reader::input(&b"1\n1\xa03 3 3\n"[..], "in")), "1 W 2 2\n");

    // A person who types need not close the input, so what follows is not read.
    let typed: fn(Reader<'static>) -> Reader<'static> = Reader::typed;
    assert_eq!(answer(typed(input("1\n1 3 3 3\nmore\n"))), "1 W 2 2\n");
}

#[test]
fn writers() {
    fn made<'a>(sink: impl io::Write + 'a, name: impl Into<String>) -> Writer<'a> {
        Writer::new(sink, name)
    }
    fn numbers(out: &mut Writer<'_>, all: impl IntoIterator<Item = u64>) -> Result<(), Error> {
        out.write_numbers(all)
    }
    fn through(
        out: &mut Writer<'_>,
        write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        out.write_io(write)
    }
    let _: fn(&mut Writer<'static>, &[u8]) -> Result<(), Error> = Writer::write;
    let _: fn(&mut Writer<'static>, fmt::Arguments<'_>) -> Result<(), Error> = Writer::write_fmt;
    let _: fn(&mut Writer<'static>) -> Result<(), Error> = Writer::flush;
    let text = written(|out| {
        out.write(b"a ")?;
        writeln!(out, "{}", size(1, 2))?;
        numbers(out, [0, 12, u64::MAX])?;
        through(out, |sink| sink.write_all(b"z"))
    });
    assert_eq!(text, "a 1x2\n0 12 18446744073709551615\nz");

    let mut room = [0; 2];
    let mut full = made(&mut room[..], "small");
    let failure = full.write(b"abc").and_then(|()| full.flush()).unwrap_err();
    assert_eq!(failure.kind(), Kind::Write(ErrorKind::WriteZero));
}

#[test]
fn escapes_and_rulers() {
    const SHOWN: Escaped<'static> = Escaped(b"caf\xc3\xa9\x1b\xff");
    let Escaped(bytes): Escaped<'_> = SHOWN;
    let bytes: &[u8] = bytes;
    assert_eq!((bytes.len(), SHOWN.to_string().as_str()), (7, r"café\u{1b}\xff"));
    let ruler: fn(RangeInclusive<u64>, u8) -> String = text::ruler;
    assert_eq!([ruler(1..=4, 2), ruler(1..=12, 1)], ["1 2 3 4", "1   5    10"]);
}
