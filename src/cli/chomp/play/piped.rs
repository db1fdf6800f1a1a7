//! The game a line at a time, for pipes and scripts.

use super::game::Game;
use crate::cli::Result;
use crate::cli::chomp::analysis::spell;
use crate::cli::error::Kind;
use crate::cli::input::{ANY, Input, Place};
use crate::cli::output::{Output, say};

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

pub fn run(game: &mut Game, input: &mut Input, output: &mut Output<'_>) -> Result {
    write_turns(game, 0, output)?;
    loop {
        if let Some(result) = game.result() {
            return writeln!(output, "{result}");
        }
        let bar = spell(game.position.lengths().iter().copied());
        writeln!(output, "The bar is {bar}. Your bite, as `column row`?")?;
        output.flush()?;
        match read_request(input) {
            Ok(Request::Bite { column, row }) => {
                let played = game.turns.len();
                match game.bite(column, row) {
                    Ok(()) => write_turns(game, played, output)?,
                    Err(illegal) => say(input.refuse(illegal)),
                }
            }
            Ok(Request::Hint) => {
                writeln!(output, "{}", game.hint().map(|it| it.1).unwrap_or_default())?
            }
            Ok(Request::Undo) => writeln!(output, "{}", game.undo())?,
            Ok(Request::Quit) => return writeln!(output, "The game is left unfinished."),
            Err(fault) if fault.kind() == Kind::Malformed => {
                say(fault);
                input.skip_line()?;
            }
            Err(failure) => return Err(failure),
        }
    }
}

fn read_request(input: &mut Input) -> Result<Request> {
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

fn write_turns(game: &Game, first: usize, output: &mut Output<'_>) -> Result {
    game.turns[first..].iter().try_for_each(|turn| writeln!(output, "{turn}"))
}
