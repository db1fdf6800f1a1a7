//! Builds and prints the analysis of a position that was answered from a period.
//!
//! Such a position has two very long rows, its *bottom* and its *middle*, under a fixed *top* of
//! other rows. As the middle row grows, the losing positions eventually repeat or stop.

use std::fmt;

use super::{Analysis, Source};
use crate::chomp::Rows;
use crate::chomp::solver::periods::{LongRows, Period, Periods};

/// Builds the analysis of a position. The caller must have checked, with `Periods::cover`, that
/// `periods` can answer the position.
pub fn analysis(periods: &Periods, long: &LongRows, rows: Rows) -> Analysis {
    Analysis {
        period: Some(periods.of_top(&long.top).clone()),
        ..Analysis::without_values(rows, periods.winning_bites(long), Source::Solver)
    }
}

/// Describes, in one or two lines, how the losing positions with this position's top repeat.
pub fn describe(period: &Period, long: &LongRows, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [bottom, middle, top] = match long.transposed {
        false => ["bottom row", "middle row", "top row"],
        true => ["left column", "middle column", "right column"],
    };
    let Period { start, leads } = period;
    match &long.top[..] {
        [length] => write!(f, "With a {top} of {length}, ")?,
        lengths => write!(
            f,
            "With {top}s of {}, ",
            Vec::from_iter(lengths.iter().map(u64::to_string)).join(" ")
        )?,
    }
    let Some((first, others)) = leads.split_first() else {
        let last = start.saturating_sub(1);
        return match start.saturating_sub(long.top[0]) {
            0 => writeln!(f, "no position loses."),
            1 => writeln!(f, "only 1 position loses. It has a {middle} of {last}."),
            count => writeln!(f, "only {count} positions lose. The last has a {middle} of {last}."),
        };
    };
    let length = leads.len();
    writeln!(f, "the losing positions have period {length} from a {middle} of {start} on.")?;
    write!(f, "Their {bottom} is longer than their {middle} by {first}")?;
    others.iter().try_for_each(|lead| write!(f, ", then {lead}"))?;
    writeln!(f, "{}.", if others.is_empty() { "" } else { ", and so on" })
}
