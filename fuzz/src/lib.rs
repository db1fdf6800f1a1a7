//! What the fuzz targets share. Besides never panicking, a reader must give the same result
//! however its bytes are split between reads.

#[path = "../../tests/suite/oracle/mod.rs"]
pub mod oracle;

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use oracle::judge::Ruling;
use presolved::Verdict;
use presolved::text::{Error, Reader, Writer};

/// Output past this fails as on a full disk, which keeps large tilings quick.
const MOST_OUTPUT: usize = 1 << 14;

/// The oracles do not know how far the reader looks ahead, which shows only in longer files.
const MOST_JUDGED: usize = 1024;

/// How a run ended, and what it wrote.
pub type Ran = (Result<(), String>, String);

/// `Reader::input` or `Reader::output`.
pub type Open<'a> = fn(Box<dyn Read + 'a>, &'static str) -> Reader<'a>;

/// Gives one byte a read, which also keeps the reader off its fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// Runs a command on the bytes whole and trickled, and checks that the two runs agree.
pub fn read_both_ways<'a>(
    bytes: &'a [u8],
    open: Open<'a>,
    command: impl Fn(&mut Reader<'_>, &mut Writer<'_>) -> Result<(), Error>,
) -> Ran {
    let run = |source: Box<dyn Read + 'a>| -> Ran {
        let mut written = Cursor::new([0; MOST_OUTPUT]);
        let mut output = Writer::new(&mut written, "output");
        let result = command(&mut open(source, "input"), &mut output).and(output.flush());
        drop(output);
        let text = &written.get_ref()[..written.position() as usize];
        (result.map_err(|error| error.to_string()), String::from_utf8_lossy(text).into_owned())
    };
    let whole = run(Box::new(bytes));
    assert_eq!(whole, run(Box::new(Trickle(bytes))));
    assert!(whole.0.as_ref().err().is_none_or(|it| !it.contains(char::is_control)));
    whole
}

/// The two files on either side of the first `|`.
pub fn halves(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

/// What a checker says of the two halves.
pub fn check<Praise: Display, Fault: Display>(
    bytes: &[u8],
    checker: impl Fn(&mut Reader<'_>, &mut Reader<'_>) -> Result<Verdict<Praise, Fault>, Error>,
) -> Ruling {
    let (test, answers) = halves(bytes);
    let ruling = Cell::new(Ruling::BadTest);
    _ = read_both_ways(answers, Reader::output, |answers, output| {
        let verdict = checker(&mut Reader::input(test, "test"), answers)?;
        ruling.set(Ruling::accepted_if(verdict.is_accepted()));
        write!(output, "{verdict}")
    });
    ruling.get()
}

/// The test and the output, if an oracle can judge them.
pub fn for_oracle<T>(bytes: &[u8], parse: fn(&[u8]) -> Option<T>) -> Option<(T, &[u8])> {
    let (test, output) = halves(bytes);
    (bytes.len() <= MOST_JUDGED).then(|| parse(test)).flatten().map(|test| (test, output))
}
