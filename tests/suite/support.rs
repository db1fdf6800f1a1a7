//! Runs the binary in a scratch folder.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::{fs, thread};

pub const PRESOLVED: &str = env!("CARGO_BIN_EXE_presolved");

#[derive(Debug, PartialEq)]
pub struct Ran {
    /// -1 if a signal ended it.
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    /// The output of a run that must have succeeded in silence.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (0, ""), "{}", self.out);
        self.out
    }

    /// Checks the exit code, and that either stream holds some words.
    #[track_caller]
    pub fn says(self, code: i32, words: &str) -> Self {
        assert!(self.code == code, "expected exit {code} and {words:?}: {self:?}");
        assert!(self.out.contains(words) || self.err.contains(words), "no {words:?}: {self:?}");
        self
    }
}

/// Runs the binary with arguments that are parted by spaces.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(Command::new(PRESOLVED).args(arguments.split_whitespace()), input.as_ref())
}

/// Starts the binary on live pipes. Gives it, and its lines as they come.
pub fn start(arguments: &str) -> (Child, impl Iterator<Item = String> + use<>) {
    let mut command = Command::new(PRESOLVED);
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    (child, lines)
}

fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap_or(-1),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        self.run_words(&Vec::from_iter(arguments.split_whitespace()), input)
    }

    pub fn run_words(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        finish(self.command(PRESOLVED).args(arguments), input.as_ref())
    }

    /// Runs a shell script in which `presolved` is the binary under test.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let binaries = std::path::Path::new(PRESOLVED).parent().unwrap().display();
        let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());
        finish(self.command("sh").args(["-c", script]).env("PATH", path), b"")
    }

    /// The texts of a picture, which must be well-formed SVG, and how many shapes of a kind it has.
    pub fn picture(&self, name: &str, shape: &str) -> (Vec<String>, usize) {
        let source = self.read(name);
        let document = roxmltree::Document::parse(&source).unwrap();
        assert!(document.root_element().has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        assert!(!source.contains("NaN") && !source.contains("inf"));
        let tagged = |tag| document.descendants().filter(move |node| node.has_tag_name(tag));
        let texts = tagged("text").map(|node| node.text().unwrap().trim().to_owned());
        (texts.collect(), tagged(shape).count())
    }
}

pub fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(line: &str) -> Vec<T> {
    line.split(' ').map(|word| word.parse().unwrap()).collect()
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(unit).collect()
}

/// A text with some system's line ends and encoding.
pub fn saved_as_people_do(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let text = if random.bool() { text } else { text.trim_end_matches('\n') };
    let text = text.replace('\n', random.choice(["\n", "\r\n", "\r", " \r\n"]).unwrap());
    match random.u8(..6) {
        0 => utf16(&text, u16::to_le_bytes),
        1 => utf16(&text, u16::to_be_bytes),
        2 => format!("\u{feff}{text}").into(),
        3 => format!("\r\n{text}\x1a").into(),
        _ => text.into(),
    }
}
