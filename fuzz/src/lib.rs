//! What the fuzz targets share. Besides never panicking, a reader must give the same result
//! however its bytes are split between reads.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use presolved::text::{Error, Reader, Writer};

/// Output past this fails as on a full disk, which keeps large tilings quick.
const MOST_OUTPUT: usize = 1 << 14;

/// How a run ended, and what it wrote.
pub type Ran = (Result<(), Error>, String);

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
        (result, String::from_utf8_lossy(text).into_owned())
    };
    let whole = run(Box::new(bytes));
    assert_eq!(whole, run(Box::new(Trickle(bytes))));
    assert!(whole.0.as_ref().err().is_none_or(|it| !it.to_string().contains(char::is_control)));
    whole
}

/// The two files on either side of the first `|`.
pub fn halves(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

pub fn check<V: Display>(
    bytes: &[u8],
    checker: impl Fn(&mut Reader<'_>, &mut Reader<'_>) -> Result<V, Error>,
) {
    let (test, answers) = halves(bytes);
    _ = read_both_ways(answers, Reader::output, |answers, output| {
        write!(output, "{}", checker(&mut Reader::input(test, "test"), answers)?)
    });
}
