//! Where an answer can be looked up, and in what order.
//!
//! A position's *values* are its *plies* (the number of bites until the game ends) and its Grundy
//! value. *Periods* are the repeating patterns of losing positions that answer a position with two
//! very long rows.

use fearless_simd::{Level, dispatch};

use super::theorems::{self, Proof};
use super::{Analysis, Source, period};
use crate::chomp::saved::lookup::TableView;
use crate::chomp::saved::pages::Words;
use crate::chomp::solver::periods::{LongRows, Periods};
use crate::chomp::{Error, Position, Rows, Solution, TableFile};
use crate::tables::Entry;

/// The places in which a position can be looked up, apart from the built-in table and the theorems,
/// which are always available.
#[derive(Clone, Copy, Default)]
pub struct Sources<'a> {
    pub file: Option<&'a TableFile>,
    pub solved_with_values: Option<&'a Solution>,
    pub periods: Option<&'a Periods>,
    pub solved: Option<&'a Solution>,
}

/// A source that has the answer for a particular position. It does not store the position, so the
/// caller must pass the same one to its methods.
#[derive(Clone, Copy)]
pub enum Lookup<'a> {
    Table(Entry),
    File(&'a TableFile),
    Theorem(Proof),
    Periods(&'a Periods),
    Solved(&'a Solution),
}

impl<'a> Sources<'a> {
    /// Returns the first source that has the answer for a position.
    pub fn first(self, position: &Position) -> Result<Option<Lookup<'a>>, Error> {
        self.first_that(position, |_| true)
    }

    /// Returns the first source that has the answer for a position and also meets `condition`.
    pub fn first_that(
        self,
        position: &Position,
        condition: impl Fn(Lookup<'a>) -> bool,
    ) -> Result<Option<Lookup<'a>>, Error> {
        let built_in = Entry::new(position.lengths()).ok().map(Lookup::Table);
        if let Some(lookup) = built_in.filter(|&lookup| condition(lookup)) {
            return Ok(Some(lookup));
        }
        let theorem = theorems::prove(position.lengths()).map(Lookup::Theorem);
        let in_order = [
            self.file.map(Lookup::File),
            theorem.filter(|theorem| theorem.has_grundy()),
            self.solved_with_values.map(Lookup::Solved),
            // The theorem for square boards gives no Grundy value, so a board that was solved with
            // values is tried before it.
            theorem,
            self.periods.map(Lookup::Periods),
            self.solved.map(Lookup::Solved),
        ];
        for lookup in in_order.into_iter().flatten() {
            if condition(lookup) && lookup.covers(position)? {
                return Ok(Some(lookup));
            }
        }
        Ok(None)
    }
}

impl Lookup<'_> {
    /// Returns the built-in table or a theorem, if either gives the position's Grundy value as well
    /// as its winner.
    #[inline]
    pub fn built_in(lengths: &[u64]) -> Option<Self> {
        let theorem =
            || theorems::prove(lengths).filter(|it| it.grundy.is_some()).map(Self::Theorem);
        Entry::new(lengths).ok().map(Self::Table).or_else(theorem)
    }

    pub fn source(self) -> Source {
        match self {
            Self::Table(_) => Source::Table,
            Self::File(_) => Source::File,
            Self::Theorem(_) => Source::Theorem,
            Self::Periods(_) | Self::Solved(_) => Source::Solver,
        }
    }

    pub fn has_grundy(self) -> bool {
        match self {
            Self::Table(_) => true,
            Self::File(file) => file.table().has_values(),
            Self::Theorem(proof) => proof.grundy.is_some(),
            Self::Periods(_) => false,
            Self::Solved(solution) => solution.table().has_values(),
        }
    }

    pub fn has_plies(self) -> bool {
        if let Self::Theorem(proof) = self { proof.plies.is_some() } else { self.has_grundy() }
    }

    /// Whether this source also answers every position that fits inside the one that was looked up.
    pub fn covers_inside(self) -> bool {
        match self {
            Self::Theorem(proof) => proof.covers_inside,
            Self::Periods(_) => false,
            _ => true,
        }
    }

    pub fn plies(self, position: &Position) -> Result<Option<u64>, Error> {
        let values = match self {
            Self::Table(entry) => return Ok(Some(entry.plies())),
            Self::Theorem(proof) => return Ok(proof.plies),
            Self::Periods(_) => return Ok(None),
            Self::File(file) => file.table().find(position.lengths())?.values()?,
            Self::Solved(solution) => solution.table().find(position.lengths())?.values()?,
        };
        Ok(values.map(|values| values.plies))
    }

    pub fn analyse(self, rows: Rows) -> Result<Analysis, Error> {
        match self {
            Self::Table(entry) => Ok(Analysis::from_table(rows, entry)),
            Self::File(file) => read(file.table(), rows, Source::File),
            Self::Theorem(proof) => Ok(proof.analysis(rows)),
            Self::Periods(periods) => {
                let long = rows.position().and_then(LongRows::of).expect("the periods cover it");
                Ok(period::analysis(periods, &long, rows))
            }
            Self::Solved(solution) => read(solution.table(), rows, Source::Solver),
        }
    }

    /// Builds the whole analysis from this source alone, including `win_plies`, the length of the
    /// game after choosing each winning bite. It fails if the source is a saved or solved table
    /// that does not contain the position.
    pub fn analyse_alone(self, rows: Rows) -> Result<Analysis, Error> {
        if rows.position().is_none() {
            return Ok(Analysis::game_over(rows));
        }
        self.analyse(rows)?.with_win_plies(|position, bite| {
            Ok(self.plies(&position.after(bite)?)?.and_then(|plies| plies.checked_add(1)))
        })
    }

    fn covers(self, position: &Position) -> Result<bool, Error> {
        Ok(match self {
            Self::Table(_) | Self::Theorem(_) => true,
            Self::Periods(periods) => LongRows::of(position).is_some_and(|it| periods.cover(&it)),
            Self::File(file) => file.table().place(position.lengths())?.is_some(),
            Self::Solved(solution) => solution.table().place(position.lengths())?.is_some(),
        })
    }
}

/// Reads a position's analysis from a saved or solved table, and labels it with `source`.
pub fn read(table: TableView<impl Words>, rows: Rows, source: Source) -> Result<Analysis, Error> {
    let placed = table.find(rows.position().ok_or(Error::GameOver)?.lengths())?;
    let (mut bites, mut winning_bites) = (placed.winning_bites()?, Vec::new());
    // A lookup spends most of its time counting bits. `dispatch!` lets it use the processor's
    // population-count instruction where there is one.
    while let Some(bite) = dispatch!(Level::new(), _ => bites.next()) {
        winning_bites.push(bite?);
    }
    let Some(values) = placed.values()? else {
        return Ok(Analysis::without_values(rows, winning_bites, source));
    };
    Ok(Analysis {
        best_bite: placed.best_bite()?,
        plies: Some(values.plies),
        grundy: Some(values.grundy),
        ..Analysis::without_values(rows, winning_bites, source)
    })
}
