//! The contests' formats: an input's answers, and the verdict on an output.

use std::fmt::Display;
use std::io::{self, Write};

use presolved::chomp::{self, Analyst, Fault, Position, Solver};
use presolved::text::{Reader, Writer};
use presolved::{Verdict, dwarves, tromino};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::{MEMORY_LIMIT, Reply};

/// A two-line input can ask for gigabytes of tiling.
const MOST_ANSWER_MEGABYTES: usize = 32;

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    Chomp,
    Tromino,
    Dwarves,
}

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Cells,
    Grid,
}

#[derive(Deserialize, Tsify)]
pub struct Test {
    puzzle: Puzzle,
    #[tsify(type = "Uint8Array")]
    input: ByteBuf,
}

#[derive(Deserialize, Tsify)]
pub struct Attempt {
    test: Test,
    #[tsify(type = "Uint8Array")]
    output: ByteBuf,
    /// That of a tiling.
    format: Format,
}

#[derive(Serialize, Tsify)]
pub struct Answers {
    text: String,
    /// What the reader forgave.
    notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Ruling {
    is_accepted: bool,
    reason: String,
    line: Option<u64>,
    picture: Option<String>,
    /// The Chomp position that was answered wrongly.
    position: Option<String>,
}

#[wasm_bindgen]
pub fn answer(question: Ts<Test>) -> Reply<Answers> {
    let test = question.to_rust()?;
    let answer = match test.puzzle {
        Puzzle::Chomp => chomp::answer,
        Puzzle::Tromino => tromino::answer,
        Puzzle::Dwarves => dwarves::Test::answer,
    };
    let (mut written, mut notes) = (Bounded(Vec::new()), Vec::new());
    {
        let mut output = Writer::new(&mut written, "the answers");
        answer(&mut test.reader().on_note(|note| notes.push(note.to_owned())), &mut output)?;
        output.flush()?;
    }
    Ok(Answers { text: String::from_utf8(written.0)?, notes }.into_ts()?)
}

#[wasm_bindgen]
pub fn check(question: Ts<Attempt>) -> Reply<Ruling> {
    let Attempt { test, output, format } = question.to_rust()?;
    let (input, output) = (&mut test.reader(), &mut Reader::output(&output[..], "output"));
    let ruling = match test.puzzle {
        Puzzle::Chomp => check_chomp(input, output)?,
        Puzzle::Tromino => {
            let format = match format {
                Format::Cells => tromino::Format::Cells,
                Format::Grid => tromino::Format::Grid,
            };
            let review = tromino::review(input, output, format)?;
            Ruling::new(review.verdict(), Some(review.picture().to_string()))
        }
        Puzzle::Dwarves => {
            let test = dwarves::Test::read(input)?;
            let mut referee = dwarves::Referee::new(test.points(), test.hats());
            let verdict = referee.replay(output)?;
            let picture = referee.game().picture(referee.line(), verdict.is_accepted());
            Ruling::new(&verdict, Some(picture.to_string()))
        }
    };
    Ok(ruling.into_ts()?)
}

fn check_chomp(input: &mut Reader<'_>, output: &mut Reader<'_>) -> Result<Ruling, JsError> {
    let verdict = chomp::check(input, output)?;
    let Verdict::Wrong(fault) = &verdict else { return Ok(Ruling::new(&verdict, None)) };
    let (Fault::MissedWin { position, .. }
    | Fault::Illegal { position, .. }
    | Fault::Refuted { position, .. }) = fault.what
    else {
        return Ok(Ruling::new(&verdict, None));
    };
    let position = Position::from(position);
    let analysis = Analyst::new(Solver::new(MEMORY_LIMIT)).analyse(position.clone().into())?;
    let picture = analysis.picture()?.to_string();
    Ok(Ruling { position: Some(position.to_string()), ..Ruling::new(&verdict, Some(picture)) })
}

impl Test {
    fn reader(&self) -> Reader<'_> {
        Reader::input(&self.input[..], "input")
    }
}

impl Ruling {
    fn new(verdict: &Verdict<impl Display, impl Display>, picture: Option<String>) -> Self {
        Self {
            is_accepted: verdict.is_accepted(),
            reason: verdict.to_string(),
            line: verdict.line(),
            picture,
            position: None,
        }
    }
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_ANSWER_MEGABYTES * 1_000_000 {
            return Err(io::Error::other(format!(
                "the page holds at most {MOST_ANSWER_MEGABYTES} MB, and the command line any size"
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
