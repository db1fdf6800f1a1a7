//! The picture of a position, as text and as SVG.
//!
//! A long bar is cut into panels, one under another. On a very long one, the panels in which
//! nothing happens are left out.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use clap::builder::styling::{AnsiColor, Style};

use super::analysis::Analysis;
use crate::cli::drawing::{ACCENT, ALARM, Align, Canvas, INK, PAPER, Paint, at};
use crate::cli::output::Output;
use crate::cli::{Error, Result};

const MOST_ROWS: usize = 100;
const PANEL_COLUMNS: u64 = 50;
/// A bar of at most this many panels shows them all.
const WHOLE_PANELS: u64 = 4;
/// A bar of at most this many columns has room for a space after each square.
const SPACED_COLUMNS: u64 = 36;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Plain,
    Poison,
    Winning,
    Defence,
}

struct Look {
    letter: char,
    meaning: &'static str,
    ansi: Style,
    fill: &'static str,
}

impl Mark {
    fn look(self) -> Look {
        let (letter, meaning, ansi, fill) = match self {
            Self::Plain => ('#', "square", AnsiColor::Yellow.on_default(), "#b98a5e"),
            Self::Poison => ('X', "poisoned", AnsiColor::Red.on_default().bold(), ALARM),
            Self::Winning => ('W', "winning bite", AnsiColor::Green.on_default().bold(), "#1a7f37"),
            Self::Defence => ('D', "longest defence", AnsiColor::Cyan.on_default().bold(), ACCENT),
        };
        Look { letter, meaning, ansi, fill }
    }
}

pub struct Bar<'a> {
    lengths: &'a [u64],
    /// Each special square's column, row and mark.
    marks: Vec<(u64, u64, Mark)>,
}

struct Panel {
    columns: RangeInclusive<u64>,
    rows: u64,
    /// Says so if columns before this panel are left out.
    note: Option<String>,
}

impl<'a> Bar<'a> {
    pub fn check_height(lengths: &[u64]) -> Result {
        match lengths.get(MOST_ROWS) {
            Some(1..) => {
                Err(Error::failed(format_args!("a picture takes at most {MOST_ROWS} rows")))
            }
            _ => Ok(()),
        }
    }

    pub fn new(lengths: &'a [u64], analysis: &Analysis) -> Self {
        let defence = analysis.best_bite.filter(|_| analysis.winning_bites.is_empty());
        let bites = analysis.winning_bites.iter().map(|&bite| (bite, Mark::Winning));
        let bites = bites.chain(defence.map(|bite| (bite, Mark::Defence)));
        let poison = analysis.outcome.map(|_| (1, 1, Mark::Poison));
        let marks =
            poison.into_iter().chain(bites.map(|(bite, mark)| (bite.column(), bite.row(), mark)));
        Self { lengths, marks: marks.collect() }
    }

    pub fn write(&self, has_colour: bool, output: &mut Output<'_>) -> Result {
        let step = if self.lengths[0] <= SPACED_COLUMNS { 2 } else { 1 };
        let paint = |mark: Mark| {
            let Look { letter, ansi, .. } = mark.look();
            if has_colour { format!("{ansi}{letter}{ansi:#}") } else { letter.to_string() }
        };
        for panel in self.panels() {
            if let Some(note) = &panel.note {
                writeln!(output, "{note}\n")?;
            }
            for row in (1..=panel.rows).rev() {
                let squares = panel.columns.clone().filter_map(|column| self.mark(column, row));
                let squares: Vec<String> = squares.map(paint).collect();
                writeln!(output, "{row:>3} | {}", squares.join(&" ".repeat(step - 1)))?;
            }
            writeln!(output, "      {}\n", ruler(panel.columns, step))?;
        }
        let legend = self
            .legend()
            .into_iter()
            .map(|mark| format!("{} {}", paint(mark), mark.look().meaning));
        match legend.collect::<Vec<_>>().join("   ") {
            legend if legend.is_empty() => Ok(()),
            legend => writeln!(output, "{legend}\n"),
        }
    }

    pub fn draw(&self, words: &[String]) -> Canvas {
        const SQUARE: f64 = 20.0;
        const LEFT: f64 = 40.0;
        let panels = self.panels();
        let lines =
            panels.iter().map(|panel| panel.rows as usize + 2 + usize::from(panel.note.is_some()));
        let height = (lines.sum::<usize>() + words.len() + 3) as f64 * SQUARE;
        let longest_line = words.iter().map(String::len).max().unwrap_or(0) as f64 * 7.0;
        let width = (self.lengths[0].min(PANEL_COLUMNS) as f64 * SQUARE).max(longest_line);
        let mut canvas = Canvas::new(2.0 * LEFT + width, height, &words[0]);
        let square = |canvas: &mut Canvas, x: f64, y: f64, mark: Mark| {
            let Look { letter, fill, .. } = mark.look();
            canvas.rectangle(
                at(x, y - SQUARE / 2.0),
                SQUARE,
                SQUARE,
                Paint { fill, outline: PAPER },
            );
            if mark != Mark::Plain {
                canvas.text(at(x + SQUARE / 2.0, y), Align::Middle, PAPER, letter);
            }
        };
        let mut lines = (1..).map(|line| f64::from(line) * SQUARE + 4.0);
        let mut next_line = || lines.next().unwrap_or_default();
        for panel in panels {
            let x = |column: u64| LEFT + (column - panel.columns.start()) as f64 * SQUARE;
            if let Some(note) = &panel.note {
                canvas.text(at(LEFT, next_line() - 8.0), Align::Start, INK, note);
            }
            for row in (1..=panel.rows).rev() {
                let y = next_line();
                canvas.text(at(LEFT - 6.0, y), Align::End, INK, row);
                for column in panel.columns.clone() {
                    self.mark(column, row).inspect(|&mark| square(&mut canvas, x(column), y, mark));
                }
            }
            let y = next_line();
            for (column, _) in labels(panel.columns.clone(), 3) {
                canvas.text(at(x(column) + SQUARE / 2.0, y), Align::Middle, INK, column);
            }
            next_line();
        }
        let y = next_line();
        for (x, mark) in [LEFT, LEFT + 110.0].into_iter().zip(self.legend()) {
            square(&mut canvas, x, y - 8.0, mark);
            canvas.text(at(x + SQUARE + 6.0, y - 8.0), Align::Start, INK, mark.look().meaning);
        }
        words.iter().for_each(|line| canvas.text(at(LEFT, next_line()), Align::Start, INK, line));
        canvas
    }

    fn mark(&self, column: u64, row: u64) -> Option<Mark> {
        let special = self.marks.iter().find(|mark| (mark.0, mark.1) == (column, row));
        (column <= self.lengths[row as usize - 1])
            .then(|| special.map_or(Mark::Plain, |mark| mark.2))
    }

    fn legend(&self) -> Vec<Mark> {
        let mut marks: Vec<Mark> = self.marks.iter().map(|mark| mark.2).collect();
        marks.dedup();
        marks
    }

    fn panels(&self) -> Vec<Panel> {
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
}

/// The numbers of some columns, each starting under its column, which is `step` wide.
pub fn ruler(columns: RangeInclusive<u64>, step: usize) -> String {
    labels(columns, step)
        .fold(String::new(), |ruler, (column, indent)| format!("{ruler:indent$}{column}"))
}

/// The columns whose numbers fit side by side, each with its distance from the first.
fn labels(columns: RangeInclusive<u64>, step: usize) -> impl Iterator<Item = (u64, usize)> {
    let (first, digits) = (*columns.start(), columns.end().ilog10() as usize + 1);
    let every = [1, 5, 10].into_iter().find(|every| every * step > digits).unwrap_or(25) as u64;
    let indent = move |column: u64| (column - first) as usize * step;
    let clears_first = move |column: u64| indent(column) > first.ilog10() as usize + 1;
    let labelled = columns.filter(move |&it| it == first || it % every == 0 && clears_first(it));
    labelled.map(move |column| (column, indent(column)))
}
