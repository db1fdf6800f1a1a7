//! What is known of a position, and its JSON form.

use presolved::chomp::{Bite, Outcome};
use presolved::tables::Entry;

use crate::cli::Result;
use crate::cli::output::Output;

pub const GAME_OVER_WORDS: &str = "The game is over: no square is left.";

pub struct Analysis {
    /// `None` when the game is over.
    pub outcome: Option<Outcome>,
    pub winning_bites: Vec<Bite>,
    pub best_bite: Option<Bite>,
    pub plies: Option<u32>,
    pub grundy: Option<u32>,
    pub source: &'static str,
}

impl Analysis {
    pub const GAME_OVER: Self = Self {
        outcome: None,
        winning_bites: Vec::new(),
        best_bite: None,
        plies: None,
        grundy: None,
        source: "table",
    };

    pub fn from_table(entry: Entry) -> Self {
        Self {
            outcome: Some(entry.outcome()),
            winning_bites: entry.winning_bites().collect(),
            best_bite: entry.best_bite(),
            plies: Some(entry.plies()),
            grundy: Some(entry.grundy()),
            source: "table",
        }
    }

    pub fn from_solver(winning_bites: Vec<Bite>) -> Self {
        Self {
            outcome: Some(if winning_bites.is_empty() { Outcome::Loss } else { Outcome::Win }),
            best_bite: winning_bites.first().copied(),
            winning_bites,
            plies: None,
            grundy: None,
            source: "solver",
        }
    }

    pub fn outcome_word(&self) -> &'static str {
        match self.outcome {
            Some(Outcome::Win) => "win",
            Some(Outcome::Loss) => "loss",
            None => "over",
        }
    }

    /// One object, with no line end. It holds only numbers and fixed words.
    pub fn write_json(&self, lengths: &[u64], output: &mut Output<'_>) -> Result {
        let bite = |bite: &Bite| format!(r#"{{"column":{},"row":{}}}"#, bite.column(), bite.row());
        let or_null = |value: Option<String>| value.unwrap_or_else(|| "null".into());
        write!(
            output,
            r#"{{"position":[{}],"outcome":"{}","winning_moves":[{}],"best_move":{},"plies":{},"grundy":{},"source":"{}"}}"#,
            join(lengths.iter().map(u64::to_string), ","),
            self.outcome_word(),
            join(self.winning_bites.iter().map(bite), ","),
            or_null(self.best_bite.as_ref().map(bite)),
            or_null(self.plies.map(|plies| plies.to_string())),
            or_null(self.grundy.map(|grundy| grundy.to_string())),
            self.source,
        )
    }
}

/// Row lengths as a POSITION argument gives them.
pub fn spell(lengths: impl IntoIterator<Item = u64>) -> String {
    join(lengths.into_iter().map(|length| length.to_string()), " ")
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
