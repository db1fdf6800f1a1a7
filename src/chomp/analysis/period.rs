//! What an analysis says of the period that gave it.

use std::fmt;

use super::{Analysis, Source};
use crate::chomp::Rows;
use crate::chomp::solver::three_rows::periods::{LongRows, Period, Periods};

/// The period under a position's own top row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnPeriod {
    top: u64,
    transposed: bool,
    period: Period,
}

/// The analysis of a position that the periods cover.
pub fn analysis(periods: &Periods, long: LongRows, rows: Rows) -> Analysis {
    let LongRows { top, transposed, .. } = long;
    Analysis {
        period: Some(OwnPeriod { top, transposed, period: periods.of_top(top).clone() }),
        ..Analysis::without_values(rows, periods.winning_bites(long), Source::Solver)
    }
}

impl fmt::Display for OwnPeriod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [bottom, middle, top] = match self.transposed {
            false => ["bottom row", "middle row", "top row"],
            true => ["left column", "middle column", "right column"],
        };
        let Period { start, leads } = &self.period;
        write!(f, "With a {top} of {}, ", self.top)?;
        let Some((first, others)) = leads.split_first() else {
            let (count, last) = (start - self.top, start - 1);
            return write!(f, "only {count} positions lose. The last has a {middle} of {last}.");
        };
        let length = leads.len();
        writeln!(f, "the losing positions have period {length} from a {middle} of {start} on.")?;
        write!(f, "Their {bottom} is longer than their {middle} by {first}")?;
        others.iter().try_for_each(|lead| write!(f, ", then {lead}"))?;
        f.write_str(if others.is_empty() { "." } else { ", and so on." })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for OwnPeriod {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut fields = serializer.serialize_struct("Period", 2)?;
        fields.serialize_field("start", &self.period.start)?;
        fields.serialize_field("leads", &self.period.leads)?;
        fields.end()
    }
}
