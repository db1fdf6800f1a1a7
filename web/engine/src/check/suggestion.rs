//! Suggests other settings under which the texts in the page's input and output boxes make more
//! sense.

use std::mem;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{Attempt, Format, Puzzle};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    puzzle: Puzzle,
    format: Format,
    is_swapped: bool,
}

/// Tries every puzzle and format, with the boxes in both orders. It suggests the settings under
/// which the most output is accepted, unless the user's own settings do as well.
#[wasm_bindgen]
pub fn suggest(question: Ts<Attempt>) -> Result<Option<Ts<Suggestion>>, JsError> {
    let mut attempt = question.to_rust()?;
    let chosen = attempt.test.format;
    let other = if chosen == Format::Cells { Format::Grid } else { Format::Cells };
    let readings = [
        (Puzzle::Chomp, chosen),
        (Puzzle::Tromino, chosen),
        (Puzzle::Tromino, other),
        (Puzzle::Dwarves, chosen),
    ];
    let (mut best, mut furthest) = (None, progress(&attempt));
    for is_swapped in [false, true] {
        for (puzzle, format) in readings {
            (attempt.test.puzzle, attempt.test.format) = (puzzle, format);
            let reached = progress(&attempt);
            if reached > furthest {
                (best, furthest) = (Some(Suggestion { puzzle, format, is_swapped }), reached);
            }
        }
        mem::swap(&mut attempt.test.input, &mut attempt.output);
    }
    Ok(best.map(|it| it.into_ts()).transpose()?)
}

/// The output's first faulty line, or `u64::MAX` if it is accepted. `None` means a bad input.
fn progress(attempt: &Attempt) -> Option<u64> {
    attempt.judge().ok().map(|ruling| ruling.line.unwrap_or(u64::MAX))
}
