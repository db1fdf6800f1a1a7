//! `presolved chomp ask`: who wins a position, and how.

use std::io;

use presolved::chomp::{Bite, Error as ChompError, Outcome, Position};
use presolved::tables::Entry;

use super::analysis::{Analysis, GAME_OVER_WORDS, spell};
use super::bar::Bar;
use super::solving;
use crate::cli::output::{Output, takes_colour};
use crate::cli::{Error, Result, drawing, values};

/// What a bite leaves is spelled out only for a bar this low.
const MOST_SPELLED_ROWS: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A size, as in 3x7, or row lengths from the bottom up, as in 97 64 35
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: drawing::Args,
    #[command(flatten)]
    solving: solving::Args,
}

impl Args {
    pub fn run(self, output: &mut Output<'_>) -> Result {
        let lengths = values::row_lengths(&self.position).map_err(Error::failed)?;
        if self.picture.svg.is_some() {
            Bar::check_height(&lengths)?;
        }
        let analysis = match Entry::new(&lengths) {
            Ok(entry) => Analysis::from_table(entry),
            Err(ChompError::GameOver) => Analysis::GAME_OVER,
            Err(_) => {
                let position = Position::new(&lengths)?;
                Analysis::from_solver(
                    self.solving.with_solver(|solver| solver.winning_bites(&position))?,
                )
            }
        };
        let (bar, words) = (Bar::new(&lengths, &analysis), words(&lengths, &analysis));
        if let Some(path) = self.picture.svg {
            bar.draw(&words).save(&path)?;
        }
        if self.json {
            analysis.write_json(&lengths, output)?;
            return writeln!(output);
        }
        if Bar::check_height(&lengths).is_ok() {
            bar.write(takes_colour(&io::stdout()), output)?;
        }
        words.iter().try_for_each(|line| writeln!(output, "{line}"))
    }
}

/// The answer in plain words, a line at a time.
fn words(lengths: &[u64], analysis: &Analysis) -> Vec<String> {
    let (Ok(position), Some(outcome)) = (Position::new(lengths), analysis.outcome) else {
        return vec![GAME_OVER_WORDS.into()];
    };
    let bites = |plies: u32| format!("{plies} {}", if plies == 1 { "bite" } else { "bites" });
    let describe = |bite: Bite| match position.after(bite) {
        Ok(left) if left.lengths().len() <= MOST_SPELLED_ROWS => {
            format!("{bite}, which leaves {}", spell(left.lengths().iter().copied()))
        }
        _ => bite.to_string(),
    };
    let result = if outcome == Outcome::Win { "wins" } else { "loses" };
    let mut lines = vec![match analysis.plies {
        Some(0) => "The player to move loses: only the poisoned square is left.".into(),
        Some(plies) => {
            format!("The player to move {result} in {}, counting both players'.", bites(plies))
        }
        None => format!("The player to move {result}."),
    }];
    let entry_with_choice = Entry::new(lengths).ok().filter(|_| analysis.winning_bites.len() > 1);
    for &bite in &analysis.winning_bites {
        let left = entry_with_choice.and_then(|entry| entry.after(bite).ok());
        let note =
            left.map(|left| format!(" and wins in {}", left.plies() + 1)).unwrap_or_default();
        lines.push(format!("Winning bite: {}{note}.", describe(bite)));
    }
    if let (Outcome::Loss, Some(bite)) = (outcome, analysis.best_bite) {
        lines.push(format!("Longest defence: {}.", describe(bite)));
    }
    lines.push(match analysis.grundy {
        Some(grundy) => format!("Grundy value: {grundy}."),
        None => "Solved past the 3x100 table, so the game's length is not known.".into(),
    });
    lines
}
