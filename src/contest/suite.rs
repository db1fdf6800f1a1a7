//! Test cases of any contest: how one is validated, and how a failing one is made smaller.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::io::Read;

use crate::text::{self, Escaped, Kind, Located, Reader};

/// How much a suite tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// Small enough to store with its answers, as a problem package does.
    Stored,
    /// Small enough for a slow solution.
    Usual,
    /// Every position of Chomp, and much more of the others.
    Exhaustive,
}

/// The input of one run of a solution. It displays as the contest would give it, less the
/// final line end.
pub trait Case: Clone + Display + Eq + Hash {
    /// The cases, from small to large, each once. The seed picks those that are random.
    fn suite(depth: Depth, seed: u64) -> Vec<Self>;

    /// Reads a case in any form that the reader takes.
    ///
    /// # Errors
    /// If it breaks the format or the contest's limits, or a read fails.
    fn read(input: &mut Reader<'_>) -> Result<Self, text::Error>;

    /// Smaller cases on which the same fault may show, best first. `line` is the faulty line of
    /// the solution's output, if one is known.
    fn smaller(&self, line: Option<u64>) -> Vec<Self>;
}

/// Moves from a failing case to smaller ones for as long as one still fails, and gives the last.
/// `run` gives `None` for a case that does not fail, and otherwise the faulty line, if any.
///
/// # Errors
/// The first that `run` gives.
pub fn shrink<C: Case, E>(
    mut case: C,
    mut line: Option<u64>,
    mut run: impl FnMut(&C) -> Result<Option<Option<u64>>, E>,
) -> Result<C, E> {
    let mut tried = HashSet::from([case.clone()]);
    'smaller: loop {
        for candidate in case.smaller(line).into_iter().filter(|it| tried.insert(it.clone())) {
            if let Some(faulty) = run(&candidate)? {
                (case, line) = (candidate, faulty);
                continue 'smaller;
            }
        }
        return Ok(case);
    }
}

/// Reads a case that must be exactly as the contest would give it, down to each space.
///
/// # Errors
/// One of kind [`Kind::Malformed`] if it is not, or another if the read fails.
pub fn validate<C: Case>(source: impl Read, name: &str) -> Result<C, text::Error> {
    read_exactly(source, name, C::read)
}

pub(super) fn read_exactly<C: Case>(
    source: impl Read,
    name: &str,
    parse: impl FnOnce(&mut Reader<'_>) -> text::Result<C>,
) -> text::Result<C> {
    /// Several times the longest input, which is 1,000 data sets of Chomp.
    const MOST_BYTES: u64 = 1 << 16;
    let mut given = Vec::new();
    let read = source.take(MOST_BYTES).read_to_end(&mut given);
    read.map_err(|cause| text::Error::reading(name, cause))?;
    let case = parse(&mut Reader::input(&given[..], name))?;
    let exact = format!("{case}\n");
    let [mut expected, mut found] =
        [exact.as_bytes(), &given].map(|text| text.split_inclusive(|&it| it == b'\n'));
    for line in 1.. {
        let show = |line: Option<&[u8]>| match line {
            Some(line) => format!("\"{}\"", Escaped(&line[..line.len().min(80)])),
            None => "the end of the input".into(),
        };
        match (expected.next(), found.next()) {
            (None, None) => break,
            (expected, found) if expected == found => {}
            (expected, found) => {
                let what = format!("expected {}, found {}", show(expected), show(found));
                return Err(text::Error::located(
                    Kind::Malformed,
                    &Located { file: name.into(), line, what },
                ));
            }
        }
    }
    Ok(case)
}

pub(crate) fn without_repeats<C: Case>(cases: impl IntoIterator<Item = C>) -> Vec<C> {
    let mut seen = HashSet::new();
    cases.into_iter().filter(|case| seen.insert(case.clone())).collect()
}
