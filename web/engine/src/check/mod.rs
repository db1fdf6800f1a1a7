//! The contests' formats: an input's answers, and the verdict on an output.

mod evidence;
mod listing;
mod suggestion;

use std::fmt::Display;
use std::io::{self, Write};

use presolved::chomp::ChompContest;
use presolved::dwarves::{self, DwarvesContest, Hats, Referee};
use presolved::internal::tromino::review;
use presolved::text::{self, Kind, Reader, Writer};
use presolved::tromino::{self, TrominoContest};
use presolved::{Contest, Verdict};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::Reply;
use evidence::Evidence;
use listing::Listing;

/// The largest answer that the page produces. A two-line input can ask for gigabytes of tiling.
const MOST_ANSWER_MEGABYTES: usize = 32;
const LISTED_ANSWERS: usize = 200;
const PREVIEWED_LINES: usize = 6;
/// The rows and columns of a tiling that are shown around its fault.
const EXCERPT_SIDE: u64 = 64;
/// A reader with no name says `line 2`, where the command line says `FILE:2`.
const NO_NAME: &str = "";
const ONLY_CHECKED: &str = "a tiling of this board can be checked here, but answers are given only \
    for the contest's input, which is M and a hole. The Tromino screen tiles other boards";
const ADAPTIVE_HATS: &str = "These hats are the adaptive judge's, so the output must come from a \
    game against this same judge. For another judge's game, give its hats as a hack file: “hack”, \
    the number of points, and a 0 (black) or a 1 (white) for each.";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    Chomp,
    Tromino,
    Dwarves,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Cells,
    Grid,
}

#[derive(Deserialize, Tsify)]
pub struct Test {
    puzzle: Puzzle,
    /// How a tiling is written. The other puzzles ignore it.
    format: Format,
    input: String,
}

#[derive(Deserialize, Tsify)]
pub struct Attempt {
    test: Test,
    output: String,
}

#[derive(Serialize, Tsify)]
pub struct Answers {
    text: String,
    listing: Listing,
    /// Warnings about flaws in the input that did not stop it from being read.
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ruling {
    is_accepted: bool,
    reason: String,
    /// Why the verdict may not be the solution's fault.
    caveat: Option<String>,
    #[serde(skip)]
    line: Option<u64>,
    /// The output around its fault.
    listing: Option<Listing>,
    evidence: Option<Evidence>,
}

#[derive(Deserialize, Tsify)]
pub struct File {
    text: String,
}

/// The first lines of a file, as the checkers see them.
#[wasm_bindgen]
pub fn preview(question: Ts<File>) -> Reply<Listing> {
    Ok(Listing::start(&question.to_rust()?.text, PREVIEWED_LINES).into_ts()?)
}

#[wasm_bindgen]
pub fn answer(question: Ts<Test>) -> Reply<Answers> {
    let test = question.to_rust()?;
    let answers = match test.puzzle {
        Puzzle::Chomp => test.answer(ChompContest::default()),
        Puzzle::Tromino => test.answer(test.tromino()),
        Puzzle::Dwarves => test.answer(DwarvesContest::default()),
    };
    if answers.as_ref().is_err_and(|error| error.kind() == Kind::Malformed) && test.is_region() {
        return Err(JsError::new(ONLY_CHECKED));
    }
    Ok(answers.map_err(refusal)?.into_ts()?)
}

#[wasm_bindgen]
pub fn check(question: Ts<Attempt>) -> Reply<Ruling> {
    Ok(question.to_rust()?.judge().map_err(refusal)?.into_ts()?)
}

/// The picture that the command line draws of a verdict.
#[wasm_bindgen(js_name = drawVerdict)]
pub fn draw_verdict(question: Ts<Attempt>) -> Result<String, JsError> {
    let attempt = question.to_rust()?;
    let (input, output) = (&mut attempt.test.reader(), &mut attempt.reader());
    let picture = match attempt.test.puzzle {
        Puzzle::Chomp => ChompContest::default().review(input, output).map(|it| it.1),
        Puzzle::Tromino => attempt.test.tromino().review(input, output).map(|it| it.1),
        Puzzle::Dwarves => DwarvesContest::default().review(input, output).map(|it| it.1),
    };
    picture.map_err(refusal)
}

fn refusal(error: text::Error) -> JsError {
    match error.kind() {
        Kind::Malformed => JsError::new(&format!("the input is at fault, on {error}")),
        _ => error.into(),
    }
}

impl Test {
    fn reader(&self) -> Reader<'_> {
        Reader::input_str(&self.input, NO_NAME)
    }

    /// Whether the tromino checker can read the input. It takes sizes and drawings too.
    fn is_region(&self) -> bool {
        let no_output = &mut Reader::output_str("", NO_NAME);
        self.puzzle == Puzzle::Tromino
            && review(&mut self.reader(), no_output, self.tromino().format).is_ok()
    }

    fn tromino(&self) -> TrominoContest {
        let mut contest = TrominoContest::default();
        contest.format = match self.format {
            Format::Cells => tromino::Format::Cells,
            Format::Grid => tromino::Format::Grid,
        };
        contest
    }

    fn answer(&self, contest: impl Contest) -> Result<Answers, text::Error> {
        let (mut written, mut notes) = (Bounded(Vec::new()), Vec::new());
        {
            let mut output = Writer::new(&mut written, "the answers");
            let mut input = self.reader().on_note(|note| notes.push(note.to_owned()));
            contest.answer(&mut input, &mut output)?;
            output.flush()?;
        }
        let text = String::from_utf8_lossy(&written.0).into_owned();
        Ok(Answers { listing: Listing::start(&text, LISTED_ANSWERS), text, notes })
    }
}

impl Attempt {
    fn reader(&self) -> Reader<'_> {
        Reader::output_str(&self.output, NO_NAME)
    }

    fn judge(&self) -> Result<Ruling, text::Error> {
        let (input, output) = (&mut self.test.reader(), &mut self.reader());
        Ok(match self.test.puzzle {
            Puzzle::Chomp => {
                let verdict = ChompContest::default().check(input, output)?;
                let evidence = fault(&verdict).and_then(Evidence::of_bar);
                Ruling { evidence, ..self.rule(&verdict, false, None) }
            }
            Puzzle::Tromino => {
                let review = review(input, output, self.test.tromino().format)?;
                let (verdict, excerpt) = (review.verdict(), review.excerpt(EXCERPT_SIDE));
                let is_short = matches!(fault(verdict), Some(tromino::Fault::Uncovered { .. }));
                // In a grid, a cell's column is also its word's place on the line. A piece that is
                // not an L has no one cell at fault, so the cell that was read last is marked.
                let cell = fault(verdict).and_then(tromino::Fault::cell);
                let cell = cell.or(excerpt.faulty.last().copied());
                let word = cell.filter(|_| self.test.format == Format::Grid).map(|it| it.column());
                let evidence = Some(Evidence::of_tiling(excerpt));
                let mut ruling = Ruling { evidence, ..self.rule(verdict, is_short, word) };
                if let Some(tromino::Fault::Overlap { earlier: Some((_, line)), .. }) =
                    fault(verdict)
                    && let Some(listing) = &mut ruling.listing
                {
                    listing.suspect(&self.output, line as usize);
                }
                ruling
            }
            Puzzle::Dwarves => {
                let test = dwarves::Test::read(input)?;
                let mut referee = Referee::new(test.points(), test.hats());
                let verdict = referee.replay(output)?;
                let evidence = Evidence::of_game(&referee, fault(&verdict));
                let is_line_wrong = fault(&verdict).is_some() && referee.line().is_some();
                let is_adaptive = matches!(test.hats(), Hats::Adaptive { .. });
                let caveat = (is_line_wrong && is_adaptive).then(|| ADAPTIVE_HATS.to_owned());
                Ruling { evidence, caveat, ..self.rule(&verdict, false, None) }
            }
        })
    }

    /// `is_short` says that a wrong output only ends too soon. `word` counts from 1 along the line.
    fn rule(
        &self,
        verdict: &Verdict<impl Display, impl Display>,
        is_short: bool,
        word: Option<u64>,
    ) -> Ruling {
        let (reason, is_short) = match verdict {
            Verdict::Accepted(success) => (success.to_string(), false),
            Verdict::Wrong(fault) => (fault.what.to_string(), is_short),
            Verdict::Unreadable(error) => (error.reason().to_owned(), error.is_early_end()),
        };
        let listing = verdict.line().map(|line| match is_short {
            true => Listing::early_end(&self.output),
            false => Listing::around(&self.output, line as usize, word.map(|word| word as usize)),
        });
        let (is_accepted, line) = (verdict.is_accepted(), verdict.line());
        Ruling { is_accepted, reason, caveat: None, line, listing, evidence: None }
    }
}

fn fault<Fault: Copy>(verdict: &Verdict<impl Sized, Fault>) -> Option<Fault> {
    if let Verdict::Wrong(fault) = verdict { Some(fault.what) } else { None }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_ANSWER_MEGABYTES * 1_000_000 {
            return Err(io::Error::other(format!(
                "the page holds at most {MOST_ANSWER_MEGABYTES} MB, which is a tiling up to M = 10, \
                 and the command line any size"
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
