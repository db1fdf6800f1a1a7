//! Lays out the picture of a position, for both text and SVG, and draws the text version.
//!
//! A long bar is cut into panels, which are drawn one below another. For a very long bar, a panel
//! is left out unless it has a marked square or the end of a row.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use crate::chomp::{Analysis, Error, Position, Rows};
use crate::text::stream::ruler;

const MOST_ROWS: u64 = 100;
pub const PANEL_COLUMNS: u64 = 50;
/// A bar of at most this many panels shows them all.
const WHOLE_PANELS: u64 = 4;
/// A bar of at most this many columns has room for a space after each square.
const SPACED_COLUMNS: u64 = 36;

/// The label of a square in a [`sketch`]. It displays as `#`, `X`, `W` or `D`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// An ordinary square.
    Plain,
    /// The poisoned square.
    Poison,
    /// A winning bite.
    Winning,
    /// In a losing position, the bite that makes the game last longest.
    Defence,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter_and_meaning().0.fmt(f)
    }
}

impl Mark {
    pub(super) fn letter_and_meaning(self) -> (char, &'static str) {
        match self {
            Self::Plain => ('#', "square"),
            Self::Poison => ('X', "poisoned"),
            Self::Winning => ('W', "winning bite"),
            Self::Defence => ('D', "longest defence"),
        }
    }
}

/// Checks that a bar has few enough rows to be drawn. A caller can do this before it spends time on
/// solving.
///
/// # Errors
/// [`Error::TooTallToDraw`].
pub fn check_drawable(rows: &Rows) -> Result<(), Error> {
    match rows.position() {
        Some(position) if position.size().rows() > MOST_ROWS => {
            Err(Error::TooTallToDraw { most: MOST_ROWS })
        }
        _ => Ok(()),
    }
}

/// Draws the bar in ASCII, with a legend. `style` gives the text for one square, such as its
/// [`Mark`]'s character, with or without colour. Those characters occur nowhere else in the text.
///
/// # Errors
/// [`Error::TooTallToDraw`].
pub fn sketch(analysis: &Analysis, style: impl Fn(Mark) -> String) -> Result<String, Error> {
    Ok(Bar::new(analysis)?.sketch(style))
}

pub struct Bar<'a> {
    pub lengths: &'a [u64],
    /// The column, row and mark of each square that is not `Mark::Plain`.
    pub marks: Vec<(u64, u64, Mark)>,
}

pub struct Panel {
    pub columns: RangeInclusive<u64>,
    pub rows: u64,
    /// A line of text that names the columns left out before this panel, if there are any.
    pub note: Option<String>,
}

impl<'a> Bar<'a> {
    pub fn new(analysis: &'a Analysis) -> Result<Self, Error> {
        check_drawable(&analysis.rows)?;
        let lengths = analysis.rows.position().map_or(&[0][..], Position::lengths);
        let defence = analysis.best_bite.filter(|_| analysis.winning_bites.is_empty());
        let bites = analysis.winning_bites.iter().map(|&bite| (bite, Mark::Winning));
        let bites = bites.chain(defence.map(|bite| (bite, Mark::Defence)));
        let poison = analysis.outcome.map(|_| (1, 1, Mark::Poison));
        let marks =
            poison.into_iter().chain(bites.map(|(bite, mark)| (bite.column(), bite.row(), mark)));
        Ok(Self { lengths, marks: marks.collect() })
    }

    pub fn mark(&self, column: u64, row: u64) -> Option<Mark> {
        let special = self.marks.iter().find(|mark| (mark.0, mark.1) == (column, row));
        (column <= self.lengths[row as usize - 1])
            .then(|| special.map_or(Mark::Plain, |mark| mark.2))
    }

    pub fn legend(&self) -> Vec<Mark> {
        let mut marks: Vec<Mark> = self.marks.iter().map(|mark| mark.2).collect();
        marks.dedup();
        marks
    }

    pub fn panels(&self) -> Vec<Panel> {
        let width = self.lengths[0];
        let notable = self.lengths.iter().copied().chain(self.marks.iter().map(|mark| mark.0));
        let all = (1..=width).take_while(|_| width <= WHOLE_PANELS * PANEL_COLUMNS);
        let starts: BTreeSet<u64> = notable
            .chain(all)
            .filter_map(|column| Some(column.checked_sub(1)? / PANEL_COLUMNS * PANEL_COLUMNS))
            .collect();
        let mut shown = 0;
        let panel = |before: u64| {
            let note = (shown < before)
                .then(|| format!("(columns {} to {before} are not shown)", shown + 1));
            shown = width.min(before.saturating_add(PANEL_COLUMNS));
            let rows = self.lengths.partition_point(|&length| length > before) as u64;
            Panel { columns: before + 1..=shown, rows, note }
        };
        starts.into_iter().map(panel).collect()
    }

    fn sketch(&self, style: impl Fn(Mark) -> String) -> String {
        let (step, gap) = if self.lengths[0] <= SPACED_COLUMNS { (2, " ") } else { (1, "") };
        let mut text = String::new();
        for panel in self.panels() {
            text.extend(panel.note.map(|note| note + "\n\n"));
            for row in (1..=panel.rows).rev() {
                let marks = panel.columns.clone().filter_map(|column| self.mark(column, row));
                text += &format!("{row:>3} | {}\n", Vec::from_iter(marks.map(&style)).join(gap));
            }
            text += &format!("      {}\n\n", ruler(panel.columns, step));
        }
        let explain = |mark: Mark| format!("{} {}", style(mark), mark.letter_and_meaning().1);
        let legend = Vec::from_iter(self.legend().into_iter().map(explain)).join("   ");
        if legend.is_empty() { text } else { text + &legend + "\n\n" }
    }
}
