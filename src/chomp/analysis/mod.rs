//! [`Analysis`], the answer for one position, and how it is printed. An [`Analyst`] computes it.

mod analyst;
mod batch;
pub(super) mod every;
mod kept;
mod period;
mod sharing;
pub(super) mod sources;
mod theorems;

use std::fmt;

use super::solver::periods::{LongRows, Period};
use super::{Bite, Error, Outcome, Position, Rows, Values};
use crate::tables::Entry;
pub use analyst::{Analyst, Prospect, WithValues, prospects};
pub use batch::{Batch, BatchError};

/// The printed answer lists the position that a bite leaves only if that position has at most this
/// many rows.
const MOST_SPELLED_ROWS: usize = 12;

/// What is known of a position, from [`Analyst::analyse`]. It displays
/// as the answer in plain words, and serializes as `presolved chomp ask --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The position that was asked about.
    pub rows: Rows,
    /// The result for the player to move, or `None` when the game is over.
    pub outcome: Option<Outcome>,
    /// Every winning bite, by rising row.
    pub winning_bites: Vec<Bite>,
    /// The bite that wins soonest or, in a losing position, loses latest. If `plies` is unknown,
    /// this is the first winning bite.
    pub best_bite: Option<Bite>,
    /// The number of bites, by both players, until only the poisoned square is left, if it is
    /// known.
    pub plies: Option<u64>,
    /// The Grundy value, if it is known.
    pub grundy: Option<u64>,
    /// Where the answer comes from.
    pub source: Source,
    /// For each of `winning_bites`, the number of bites until the game ends if that one is played.
    /// The list is empty unless there are several winning bites and `plies` is known.
    pub win_plies: Vec<Option<u64>>,
    /// The repeating pattern of losing positions from which the answer was derived, if it was
    /// derived from one.
    pub period: Option<Period>,
}

/// Where an answer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Source {
    /// The built-in table of answers for the 3×100 board.
    Table,
    /// The solver.
    Solver,
    /// A formula.
    Theorem,
    /// A table of answers that was saved to a file.
    File,
}

impl Analysis {
    /// Returns one sentence that says who wins, and in how many bites if that is known. It is the
    /// first line of the displayed analysis.
    #[must_use]
    pub fn summary(&self) -> String {
        let result = match self.outcome {
            None => return "The game is over: no square is left.".into(),
            Some(Outcome::Win) => "The player to move wins",
            Some(Outcome::Loss) => "The player to move loses",
        };
        match self.plies {
            Some(0) => format!("{result}: only the poisoned square is left."),
            Some(1) => format!("{result} in 1 bite, counting both players'."),
            Some(plies) => format!("{result} in {plies} bites, counting both players'."),
            None => format!("{result}."),
        }
    }

    /// The outcome as JSON has it: `win`, `loss` or `over`.
    #[must_use]
    pub fn outcome_word(&self) -> &'static str {
        match self.outcome {
            Some(Outcome::Win) => "win",
            Some(Outcome::Loss) => "loss",
            None => "over",
        }
    }

    pub(crate) fn from_table(rows: Rows, entry: Entry) -> Self {
        let mut wins = Vec::from_iter(entry.wins());
        wins.sort_unstable_by_key(|(_, bite)| bite.row());
        // Each call on the entry hashes the position again. For a winning position, we therefore
        // derive the plies and the best bite from `wins` instead of making two more calls.
        let (plies, best_bite) = match wins.iter().min_by_key(|&&(plies, _)| plies) {
            Some(&(plies, bite)) => (plies.into(), Some(bite)),
            None => (entry.plies(), entry.best_bite()),
        };
        let choices = wins.iter().filter(|_| wins.len() > 1);
        Self {
            best_bite,
            plies: Some(plies),
            grundy: Some(entry.grundy()),
            win_plies: choices.map(|&(plies, _)| Some(plies.into())).collect(),
            ..Self::without_values(
                rows,
                wins.iter().map(|&(_, bite)| bite).collect(),
                Source::Table,
            )
        }
    }

    /// Builds an analysis from the position's `own` values and, for each bite, the values of the
    /// position that it leaves.
    fn from_options(rows: Rows, own: Values, mut bites: Vec<(Bite, Values)>) -> Self {
        let best_bite = bites.iter().max_by_key(|(bite, left)| left.merit(*bite)).map(|it| it.0);
        bites.retain(|(_, left)| left.grundy == 0);
        bites.sort_unstable_by_key(|(bite, _)| bite.row());
        let choices = bites.iter().filter(|_| bites.len() > 1);
        Self {
            best_bite,
            plies: Some(own.plies),
            grundy: Some(own.grundy),
            win_plies: choices.map(|(_, left)| Some(left.plies + 1)).collect(),
            ..Self::without_values(rows, bites.iter().map(|it| it.0).collect(), Source::Solver)
        }
    }

    fn game_over(rows: Rows) -> Self {
        Self::without_values(rows, Vec::new(), Source::Table)
    }

    /// Fills in `win_plies`, if it is missing and there are several winning bites. `plies_via`
    /// gives the length of the game when a given bite is played.
    fn with_win_plies(
        mut self,
        plies_via: impl Fn(&Position, Bite) -> Result<Option<u64>, Error>,
    ) -> Result<Self, Error> {
        if let Some(position) = self.rows.position()
            && self.plies.is_some()
            && self.winning_bites.len() > 1
            && self.win_plies.is_empty()
        {
            let plies = self.winning_bites.iter().map(|&bite| plies_via(position, bite));
            self.win_plies = plies.collect::<Result<_, _>>()?;
        }
        Ok(self)
    }

    /// Builds an analysis from the winning bites alone, with no plies or Grundy value. The bites
    /// are not checked, so this suits restoring an answer that was stored.
    #[must_use]
    pub fn without_values(rows: Rows, winning_bites: Vec<Bite>, source: Source) -> Self {
        let outcome = if winning_bites.is_empty() { Outcome::Loss } else { Outcome::Win };
        Self {
            outcome: rows.position().map(|_| outcome),
            best_bite: winning_bites.first().copied(),
            rows,
            winning_bites,
            plies: None,
            grundy: None,
            source,
            win_plies: Vec::new(),
            period: None,
        }
    }
}

#[cfg(feature = "serde")]
mod json {
    use serde::ser::{Serialize, SerializeStruct, Serializer};

    use super::Analysis;

    impl Serialize for Analysis {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let count = 7 + usize::from(self.period.is_some());
            let mut fields = serializer.serialize_struct("Analysis", count)?;
            fields.serialize_field("position", &self.rows)?;
            fields.serialize_field("outcome", self.outcome_word())?;
            fields.serialize_field("winning_moves", &self.winning_bites)?;
            fields.serialize_field("best_move", &self.best_bite)?;
            fields.serialize_field("plies", &self.plies)?;
            fields.serialize_field("grundy", &self.grundy)?;
            fields.serialize_field("source", &self.source)?;
            match &self.period {
                Some(period) => fields.serialize_field("period", period)?,
                None => fields.skip_field("period")?,
            }
            fields.end()
        }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Some(position), Some(outcome)) = (self.rows.position(), self.outcome) else {
            return f.write_str(&self.summary());
        };
        let describe = |bite: Bite| {
            let is_low = bite.column() == 1 && bite.row() <= MOST_SPELLED_ROWS as u64 + 1
                || position.lengths().len() <= MOST_SPELLED_ROWS;
            match is_low.then(|| position.after(bite)) {
                Some(Ok(left)) => format!("{bite}, which leaves {left}"),
                _ => bite.to_string(),
            }
        };
        writeln!(f, "{}", self.summary())?;
        for (index, &bite) in self.winning_bites.iter().enumerate() {
            write!(f, "Winning bite: {}", describe(bite))?;
            if let Some(Some(plies)) = self.win_plies.get(index) {
                write!(f, " and wins in {plies}")?;
            }
            writeln!(f, ".")?;
        }
        if let (Outcome::Loss, Some(bite)) = (outcome, self.best_bite) {
            writeln!(f, "Longest defence: {}.", describe(bite))?;
        }
        if let Some(period) = &self.period
            && let Some(long) = LongRows::of(position)
        {
            period::describe(period, &long, f)?;
        }
        match (self.grundy, self.plies) {
            (Some(grundy), _) => write!(f, "Grundy value: {grundy}."),
            (None, Some(_)) => f.write_str("The Grundy value was not worked out."),
            (None, None) => {
                f.write_str("The game's length and the Grundy value were not worked out.")
            }
        }
    }
}
