//! What the three contests share: verdicts, test cases, shrinking and validation.

pub mod suite;
pub mod verdict;
