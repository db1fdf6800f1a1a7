//! Answers many positions, one on each line, and solves similar ones together.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;

use super::{Analyst, passes};
use crate::chomp::board::lines::PositionLines;
use crate::chomp::solver::shape::Shape;
use crate::chomp::solver::three_rows::periods::LongRows;
use crate::chomp::{Analysis, Error, Rows};
use crate::text::{self, Located, Reader};

/// Lines that wait to be solved together take at most this much, and an eighth of the limit.
const MOST_WAITING_BYTES: u64 = 256 << 20;
/// About what a waiting line takes besides its row lengths, with its answer.
const LINE_BYTES: u64 = 1024;
const ROW_BYTES: usize = 64;

/// The answers to a position a line, in order, from [`Analyst::batch`]. It ends at an error.
#[derive(Debug)]
pub struct Batch<'a, 'b> {
    analyst: Analyst<'a>,
    input: PositionLines<'b>,
    ready: VecDeque<Result<Analysis, BatchError>>,
    has_ended: bool,
}

/// Why a [`Batch`] ends early.
#[derive(Clone, Debug)]
pub enum BatchError {
    /// A line is no position, or cannot be read.
    Input(text::Error),
    /// A line's position has no answer.
    Unanswered(Located<Error>),
}

struct Line {
    rows: Located<Rows>,
    answer: Option<Result<Analysis, Error>>,
}

impl<'a, 'b> Batch<'a, 'b> {
    pub(super) fn new(analyst: Analyst<'a>, input: Reader<'b>) -> Self {
        Self { analyst, input: PositionLines::new(input), ready: VecDeque::new(), has_ended: false }
    }

    /// Reads a line, or several if it needs solving, and answers them.
    fn advance(&mut self) {
        let (mut lines, mut bytes, mut failure) = (Vec::new(), 0, None);
        let most_bytes = MOST_WAITING_BYTES.min(self.analyst.memory_limit() / 8);
        loop {
            let Some(rows) =
                self.input.read().unwrap_or_else(|error| failure.replace(error).and(None))
            else {
                self.has_ended = true;
                break;
            };
            bytes += LINE_BYTES + (ROW_BYTES * rows.what.lengths().count()) as u64;
            lines.push(Line { answer: self.analyst.look_up(&rows.what).transpose(), rows });
            let is_dialogue = lines.len() == 1 || self.analyst.has_file();
            if lines[0].answer.is_some()
                || bytes > most_bytes
                || is_dialogue && self.input.may_wait()
            {
                break;
            }
        }
        self.answer_together(&mut lines, bytes, true);
        self.answer_long_rows(&mut lines);
        self.answer_together(&mut lines, bytes, false);
        for Line { rows: Located { file, line, .. }, answer } in lines {
            let unanswered = |what| BatchError::Unanswered(Located { file, line, what });
            self.ready.extend(answer.map(|answer| answer.map_err(unanswered)));
        }
        self.ready.extend(failure.map(|error| Err(BatchError::Input(error))));
    }

    /// Answers the open lines of three long rows. The periods for the longest top serve them all.
    fn answer_long_rows(&mut self, lines: &mut [Line]) {
        let open = lines.iter_mut().filter(|line| line.answer.is_none());
        let mut long = Vec::from_iter(
            open.filter_map(|line| Some((LongRows::of(line.rows.what.position()?)?.top, line))),
        );
        long.sort_by_key(|&(top, _)| Reverse(top));
        for (_, line) in long {
            line.answer = Some(self.analyst.analyse(line.rows.what.clone()));
        }
    }

    /// Answers the open lines that want values, or else those that do not.
    ///
    /// A shared pass leaves the waiting lines their memory. A line that is solved alone has
    /// the whole limit, so that its answer does not depend on its neighbours.
    fn answer_together(&mut self, lines: &mut [Line], waiting_bytes: u64, with_values: bool) {
        let analyst = &mut self.analyst;
        let mut open: Vec<(Shape, &mut Line)> = Vec::new();
        for line in lines.iter_mut().filter(|line| line.answer.is_none()) {
            let position = line.rows.what.position();
            if let Some(position) = position.filter(|it| analyst.wants_values(it) == with_values) {
                open.push((Shape::of(position), line));
            }
        }
        open.sort_by(|(a, _), (b, _)| {
            (a.lengths.len(), &a.lengths).cmp(&(b.lengths.len(), &b.lengths))
        });
        let (shapes, mut lines): (Vec<Shape>, Vec<&mut Line>) = open.into_iter().unzip();

        let mut passes = passes::plan(&shapes, 0..shapes.len(), with_values);
        while let Some(passes::Pass { members, board }) = passes.pop() {
            let solved = match members.len() {
                1 => Ok(()),
                _ => analyst.solve_afresh(&board, with_values, waiting_bytes),
            };
            if solved.is_err_and(|error| error.is_lack_of_memory()) {
                let halves = passes::halves(&members).into_iter();
                passes.extend(halves.flat_map(|half| passes::plan(&shapes, half, with_values)));
                continue;
            }
            for line in &mut lines[members] {
                line.answer = Some(solved.and_then(|()| analyst.analyse(line.rows.what.clone())));
            }
            // The next pass has all the memory to itself.
            analyst.forget();
        }
    }
}

impl Iterator for Batch<'_, '_> {
    type Item = Result<Analysis, BatchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() && !self.has_ended {
            self.advance();
        }
        let answer = self.ready.pop_front()?;
        if answer.is_err() {
            self.has_ended = true;
            self.ready.clear();
        }
        Some(answer)
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::Unanswered(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for BatchError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Input(error) => Some(error),
            Self::Unanswered(error) => Some(&error.what),
        }
    }
}
