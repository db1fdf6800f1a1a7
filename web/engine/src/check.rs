//! The contests' formats: an input's answers, and the verdict on an output.

use std::io::{self, Write};

use presolved::chomp::ChompContest;
use presolved::dwarves::DwarvesContest;
use presolved::text::{self, Reader, Writer};
use presolved::tromino::{self, TrominoContest};
use presolved::{Contest, Verdict};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::page::Reply;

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

#[derive(Deserialize, Tsify)]
pub struct File {
    #[tsify(type = "Uint8Array")]
    bytes: ByteBuf,
}

/// A file as the text that the checkers see in it.
#[wasm_bindgen]
pub fn decode(question: Ts<File>) -> Result<String, JsError> {
    Ok(text::decode(&question.to_rust()?.bytes))
}

#[wasm_bindgen]
pub fn answer(question: Ts<Test>) -> Reply<Answers> {
    let test = question.to_rust()?;
    let answers = match test.puzzle {
        Puzzle::Chomp => test.answer(ChompContest::default()),
        Puzzle::Tromino => test.answer(TrominoContest::default()),
        Puzzle::Dwarves => test.answer(DwarvesContest::default()),
    };
    Ok(answers?.into_ts()?)
}

#[wasm_bindgen]
pub fn check(question: Ts<Attempt>) -> Reply<Ruling> {
    let attempt = question.to_rust()?;
    let ruling = match attempt.test.puzzle {
        Puzzle::Chomp => {
            let (ruling, fault) = attempt.judge(ChompContest::default())?;
            let position =
                fault.and_then(|it| it.position()).map(|it| it.to_string());
            // The picture is of a position, which is beside the point for any other verdict.
            Ruling { picture: ruling.picture.filter(|_| position.is_some()), position, ..ruling }
        }
        Puzzle::Tromino => {
            let mut contest = TrominoContest::default();
            contest.format = match attempt.format {
                Format::Cells => tromino::Format::Cells,
                Format::Grid => tromino::Format::Grid,
            };
            attempt.judge(contest)?.0
        }
        Puzzle::Dwarves => attempt.judge(DwarvesContest::default())?.0,
    };
    Ok(ruling.into_ts()?)
}

impl Test {
    fn reader(&self) -> Reader<'_> {
        Reader::input(&self.input[..], "input")
    }

    fn answer(&self, contest: impl Contest) -> Result<Answers, JsError> {
        let (mut written, mut notes) = (Bounded(Vec::new()), Vec::new());
        {
            let mut output = Writer::new(&mut written, "the answers");
            let mut input = self.reader().on_note(|note| notes.push(note.to_owned()));
            contest.answer(&mut input, &mut output)?;
            output.flush()?;
        }
        Ok(Answers { text: String::from_utf8(written.0)?, notes })
    }
}

impl Attempt {
    fn judge<C: Contest>(&self, contest: C) -> Result<(Ruling, Option<C::Fault>), JsError> {
        let mut output = Reader::output(&self.output[..], "output");
        let (verdict, picture) = contest.review(&mut self.test.reader(), &mut output)?;
        let ruling = Ruling {
            is_accepted: verdict.is_accepted(),
            reason: verdict.to_string(),
            line: verdict.line(),
            picture: Some(picture),
            position: None,
        };
        Ok((ruling, if let Verdict::Wrong(fault) = verdict { Some(fault.what) } else { None }))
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
