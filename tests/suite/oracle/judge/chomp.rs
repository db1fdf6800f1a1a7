use super::super::chomp::facts;
use super::{Ruling, lines, number, numbers};

/// Each data set's label and rows.
pub struct Test(Vec<(u64, [u64; 3])>);

impl Test {
    /// Reads a count, and then a line for each data set.
    pub fn parse(input: &[u8]) -> Option<Self> {
        let lines: Vec<Vec<u64>> =
            lines(input).iter().map(|it| numbers(it)).collect::<Option<_>>()?;
        let (count, data_sets) = lines.split_first()?;
        let parsed = data_sets.iter().map(|line| match line[..] {
            [label, p, q, r] if 100 >= p && p >= q && q >= r => Some((label, [p, q, r])),
            _ => None,
        });
        parsed.collect::<Option<_>>().filter(|_| *count == [data_sets.len() as u64]).map(Self)
    }

    pub fn judge(&self, output: &[u8]) -> Ruling {
        let answers = lines(output);
        let is_right = |(&(label, rows), answer): (_, &Vec<String>)| {
            let wins = if rows == [0; 3] { &[][..] } else { &facts(rows).winning_bites };
            let is_sound = match &answer[1..] {
                [outcome] => outcome == "L" && wins.is_empty(),
                [outcome, column, row] => {
                    let bite = number(column).zip(number(row));
                    outcome == "W" && bite.is_some_and(|bite| wins.contains(&bite))
                }
                _ => false,
            };
            number(&answer[0]) == Some(label) && is_sound
        };
        Ruling::accepted_if(
            answers.len() == self.0.len() && self.0.iter().zip(&answers).all(is_right),
        )
    }
}
