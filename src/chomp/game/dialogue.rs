//! Plays a game through lines of text, for pipes and scripts.

use super::Game;
use crate::chomp::{Bite, Error};
use crate::text::{self, ANY, Kind, Place, Reader, Result, Writer};

const EXPECTED: &str = "a column, or hint, undo or quit";

#[derive(Clone, Copy)]
enum Request {
    Bite { column: u64, row: u64 },
    Hint,
    Undo,
    Quit,
}

const WORDS: [(&str, Request); 3] =
    [("hint", Request::Hint), ("undo", Request::Undo), ("quit", Request::Quit)];

pub fn play(game: &mut Game<'_>, input: &mut Reader<'_>, output: &mut Writer<'_>) -> Result {
    let mut told = 0;
    loop {
        game.turns.iter().skip(told).try_for_each(|turn| writeln!(output, "{turn}"))?;
        told = game.turns.len();
        if let Some(ending) = game.ending() {
            if let Some(review) = game.review().map_err(failure)? {
                writeln!(output, "{review}")?;
            }
            return writeln!(output, "{ending}");
        }
        writeln!(output, "The bar is {}. Your bite, as `column row`?", game.position)?;
        output.flush()?;
        match read_request(input) {
            Ok(Request::Bite { column, row }) => {
                match Bite::new(column, row).and_then(|bite| game.bite(bite)) {
                    Err(illegal @ (Error::Poisoned | Error::NoSuchSquare { .. })) => {
                        input.note(input.locate(illegal));
                    }
                    played => played.map_err(failure)?,
                }
            }
            Ok(Request::Hint) => {
                if let Some(hint) = game.hint().map_err(failure)? {
                    writeln!(output, "{hint}")?;
                }
            }
            Ok(Request::Undo) => writeln!(output, "{}", game.undo())?,
            Ok(Request::Quit) => return writeln!(output, "The game is left unfinished."),
            Err(fault) if fault.kind() == Kind::Malformed => {
                input.note(fault);
                input.skip_line()?;
            }
            Err(error) => return Err(error),
        }
    }
}

fn failure(error: Error) -> text::Error {
    text::Error::new(if error.is_lack_of_memory() { Kind::Limit } else { Kind::Read }, error)
}

fn read_request(input: &mut Reader<'_>) -> Result<Request> {
    if !input.has_word(Place::AnyLine)? {
        return Ok(Request::Quit);
    }
    input.word(Place::ThisLine, EXPECTED)?;
    let request = match WORDS.iter().find(|(word, _)| input.word_is(word)) {
        Some(&(_, request)) => request,
        None => Request::Bite {
            column: input.word_as_number(&"", ANY).map_err(|_| input.unexpected(EXPECTED))?,
            row: input.number(Place::ThisLine, "the bite's row", ANY)?,
        },
    };
    input.end(Place::ThisLine, "one move")?;
    Ok(request)
}
