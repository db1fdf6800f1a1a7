//! Turns ranks back into row lengths, for the positions that are wanted.

use crate::chomp::solver::crew::{Halt, Report};
use crate::chomp::solver::ranking::Ranking;

/// Reports the wanted positions among `ranks`, which rise, in the block that lies above
/// `lengths` and starts at rank `start`.
pub fn report_wanted(
    ranking: &Ranking,
    lengths: &mut Vec<u64>,
    mut ranks: &[usize],
    start: usize,
    report: &mut Report<'_>,
) -> Result<(), Halt> {
    let row = lengths.len();
    if row == ranking.rows() {
        return report.losing(lengths);
    }
    let starts = ranking.starts(row);
    while let Some(&first) = ranks.first() {
        let length = ranking.length_at(row, first - start);
        let Some(wanted) = report.interest.next_length(lengths, length as u64) else { break };
        let is_wanted = wanted == length as u64;
        let end = start + ranking.count(row, if is_wanted { length } else { wanted as usize - 1 });
        let (passed, rest) = ranks.split_at(ranks.partition_point(|&rank| rank < end));
        if is_wanted {
            lengths.push(wanted);
            report_wanted(ranking, lengths, passed, start + starts[length], report)?;
            lengths.pop();
        }
        ranks = rest;
    }
    Ok(())
}
