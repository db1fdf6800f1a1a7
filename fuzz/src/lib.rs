//! What the fuzz targets share. Besides never panicking, a reader must give the same result
//! however its bytes are split between reads.

#[path = "../../src/cli/mod.rs"]
pub mod cli;

use std::io::{self, Cursor, Read};

pub use cli::input::Dialect;
use cli::input::Input;
use cli::output::Output;

/// Output past this fails as on a full disk, which keeps large tilings quick.
const MOST_OUTPUT: usize = 1 << 14;

/// How a run ended, and what it wrote.
pub type Ran = (Result<(), String>, String);

/// Gives one byte a read, which also keeps the reader off its fast path.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

pub fn input(bytes: &[u8], dialect: Dialect) -> Input {
    Input::new(Cursor::new(bytes.to_vec()), "input", dialect)
}

/// Runs a command on the bytes whole and trickled, and checks that the two runs agree.
pub fn read_both_ways(
    bytes: &[u8],
    dialect: Dialect,
    command: impl Fn(&mut Input, &mut Output<'_>) -> cli::Result,
) -> Ran {
    let run = |mut input: Input| -> Ran {
        let mut written = Cursor::new([0; MOST_OUTPUT]);
        let mut output = Output::new(&mut written, "output");
        let result = command(&mut input, &mut output).and(output.flush());
        drop(output);
        let text = &written.get_ref()[..written.position() as usize];
        (result.map_err(|error| error.to_string()), String::from_utf8_lossy(text).into_owned())
    };
    let whole = run(input(bytes, dialect));
    assert_eq!(whole, run(Input::new(Trickle(Cursor::new(bytes.to_vec())), "input", dialect)));
    assert!(whole.0.as_ref().err().is_none_or(|message| !message.contains(char::is_control)));
    whole
}

/// The two files on either side of the first `|`.
pub fn halves(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

pub fn check(bytes: &[u8], checker: fn(&mut Input, &mut Input) -> cli::Result<String>) {
    let (test, answers) = halves(bytes);
    _ = read_both_ways(answers, Dialect::Strict, |answers, output| {
        write!(output, "{}", checker(&mut input(test, Dialect::Lenient), answers)?)
    });
}
