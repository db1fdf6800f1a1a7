//! The files of a problem package.
//!
//! The settings, the statement, the sample and the submissions come from `problems/`, and are
//! fitted to the contest's size. The secret tests, the validators and their licences are added
//! here.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use presolved::Depth;
use presolved::text;

use super::statement;
use crate::cli::error::{Error, Result};
use crate::cli::puzzle::Puzzle;

static PROBLEMS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/problems");
static LICENSES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/licenses");

/// The script with which a judge builds a validator. It makes the files executable again, because
/// archives often lose permissions. DOMjudge builds as a user who cannot change a file's
/// permissions but can replace the file with a copy. The last line runs the program, so that a
/// judge on which it cannot run fails at once.
const BUILD_SCRIPT: &str = r#"#!/bin/sh
set -e
for file in presolved run; do
    [ -x $file ] || { cp $file copy; chmod 755 copy; mv -f copy $file; }
done
./presolved --version
"#;

/// DOMjudge's time limits in seconds. The first is for a package up to the original contest's size,
/// and the second for a larger one. Each is several times what the accepted submission takes.
/// Kattis works out its own limit.
const SECONDS: [u32; 2] = [5, 20];

/// A file of the package. Its path is relative to the package's folder.
pub struct Part {
    pub path: PathBuf,
    pub contents: Vec<u8>,
    pub is_program: bool,
}

impl Part {
    fn new(path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), contents: contents.into(), is_program: false }
    }

    pub fn is_input(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "in")
    }
}

pub fn parts<C: Puzzle>(contest: C, seed: u64) -> Result<Vec<Part>> {
    let mut parts = submissions(contest)?;
    let tests = tests(contest, seed)?;
    let (_, latex) = sources::<C>("problem_statement").next().expect("there is a statement");
    let latex = latex.replace(r"\MAX", &contest.max().to_string());
    let sample = |extension: &str| {
        let is_it =
            |part: &&Part| part.path == PathBuf::from("data/sample/1").with_extension(extension);
        tests.iter().find(is_it).map(|part| String::from_utf8_lossy(&part.contents))
    };
    let samples = match C::IS_INTERACTIVE {
        true => vec![("Sample Interaction", sample("interaction"))],
        false => vec![("Sample Input", sample("in")), ("Sample Output", sample("ans"))],
    };
    let samples = samples.into_iter().filter_map(|(title, text)| Some((title, text?)));
    let seconds = SECONDS[usize::from(contest.max() > C::default().max())];
    parts.extend([
        Part::new("problem.yaml", settings(contest)),
        Part::new(".timelimit", format!("{seconds}\n")),
        Part::new("problem.html", statement::html(&latex, samples)),
        Part::new("problem_statement/problem.en.tex", latex),
    ]);
    Ok(parts.into_iter().chain(tests).chain(validators(contest)?).chain(licenses()).collect())
}

/// The licence files. A package contains copies of this program, so it must carry the notices of
/// all the code in the program.
fn licenses() -> impl Iterator<Item = Part> {
    let own = [
        Part::new("licenses/LICENSE-APACHE", include_str!("../../../../../LICENSE-APACHE")),
        Part::new("licenses/LICENSE-MIT", include_str!("../../../../../LICENSE-MIT")),
    ];
    let others = LICENSES.files();
    others
        .map(|file| Part::new(Path::new("licenses").join(file.path()), file.contents()))
        .chain(own)
}

/// The files under a path of this puzzle's folder in `problems/`.
fn sources<C: Puzzle>(prefix: impl AsRef<Path>) -> impl Iterator<Item = (PathBuf, &'static str)> {
    let mut folders = Vec::from_iter(PROBLEMS.get_dir(C::NAME));
    let folders = std::iter::from_fn(move || folders.pop().inspect(|it| folders.extend(it.dirs())));
    folders.flat_map(Dir::files).filter_map(move |file| {
        let path = PathBuf::from_iter(file.path().iter().skip(1));
        path.starts_with(&prefix).then_some((path, file.contents_utf8()?))
    })
}

fn settings<C: Puzzle>(contest: C) -> String {
    let mut settings = String::from_iter(sources::<C>("problem.yaml").map(|(_, text)| text));
    // Judges identify a problem by its UUID. Packages that two people make are different problems,
    // so each gets a new one.
    settings += &format!("uuid: {}\n", uuid::Uuid::new_v4());
    if contest.output_limit() > C::default().output_limit() {
        settings += &format!("limits:\n  output: {}\n", contest.output_limit() >> 20);
    }
    settings
}

/// The example submissions. A failing one is included only if it gets the verdict that its folder
/// is named after at this contest's size.
fn submissions<C: Puzzle>(contest: C) -> Result<Vec<Part>> {
    let (largest, reason) = C::LARGEST_PACKAGE;
    if contest.max() > largest {
        return Err(Error::failed(format_args!(
            "a package needs an accepted solution, and this one works only up to --max {largest}: {reason}"
        )));
    }
    let failing = C::FAILING_SUBMISSIONS.into_iter().filter(|&(_, least)| contest.max() >= least);
    let paths = failing.map(|(path, _)| path).chain(["accepted"]);
    let files = paths.flat_map(|path| sources::<C>(format!("submissions/{path}")));
    Ok(files.map(|(path, source)| Part::new(path, source)).collect())
}

fn tests<C: Puzzle>(contest: C, seed: u64) -> Result<Vec<Part>> {
    let mut parts = Vec::from_iter(sources::<C>("data").map(|(path, text)| Part::new(path, text)));
    let cases = contest.suite(Depth::Stored, seed);
    let mut inputs = Vec::from_iter(cases.iter().map(|case| format!("{case}\n")));
    // If the usual sample is too large for this contest's size, the smallest test replaces it.
    if parts.iter().any(|it| it.is_input() && contest.validate(&it.contents[..], "").is_err()) {
        parts = vec![Part::new("data/sample/1.in", inputs[0].clone())];
    }
    inputs.retain(|input| parts.iter().all(|sample| sample.contents != input.as_bytes()));
    let secret =
        |(number, input): (u32, _)| Part::new(format!("data/secret/{number:03}.in"), input);
    parts.extend((1..).zip(inputs).map(secret));
    let answers = parts.iter().filter(|part| part.is_input()).map(|input| {
        // An interactive problem has no fixed answer, so its answer files are empty.
        let contents =
            if C::IS_INTERACTIVE { Vec::new() } else { contest.right_output(&input.contents)? };
        Ok(Part::new(input.path.with_extension("ans"), contents))
    });
    parts.extend(answers.collect::<Result<Vec<_>>>()?);
    Ok(parts)
}

fn validators<C: Puzzle>(contest: C) -> Result<Vec<Part>> {
    let program = std::env::current_exe().and_then(fs::read);
    let program =
        program.map_err(|cause| text::Error::reading("this program's own file", cause))?;
    let flags = String::from_iter(contest.flags().iter().map(|flag| format!(" {flag}")));
    let judge = if C::IS_INTERACTIVE { "referee" } else { "check" };
    let judge_flags = if C::CHECK_TAKES_MAX { &flags } else { "" };
    let mut parts = Vec::new();
    for (folder, arguments) in [
        ("input_validators", format!("validate{flags} --protocol kattis")),
        ("output_validators", format!("{judge}{judge_flags} --protocol kattis \"$@\"")),
    ] {
        let run =
            format!("#!/bin/sh\nexec \"$(dirname \"$0\")/presolved\" {} {arguments}\n", C::NAME);
        let files =
            [("build", BUILD_SCRIPT.as_bytes()), ("run", run.as_bytes()), ("presolved", &program)];
        parts.extend(files.map(|(name, contents)| Part {
            is_program: true,
            ..Part::new(format!("{folder}/presolved/{name}"), contents)
        }));
    }
    Ok(parts)
}
