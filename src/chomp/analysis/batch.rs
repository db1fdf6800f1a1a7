//! Answers many positions, one on each line, and solves similar ones together.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;

use super::Analyst;
use super::kept::if_it_fits;
use super::sharing::{self, Group, Work};
use crate::chomp::board::lines::PositionLines;
use crate::chomp::solver::periods::{self, LongRows};
use crate::chomp::solver::shape::Shape;
use crate::chomp::{Analysis, Error, Position, Rows};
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
    /// A line that was read, and needs the solver.
    unsolved: Option<Line>,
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

#[derive(Debug)]
struct Line {
    /// Its number in the input, from 1.
    number: u64,
    rows: Rows,
    answer: Option<Result<Analysis, Error>>,
}

impl<'a, 'b> Batch<'a, 'b> {
    pub(super) fn new(analyst: Analyst<'a>, input: Reader<'b>) -> Self {
        let (input, ready) = (PositionLines::new(input), VecDeque::new());
        Self { analyst, input, ready, unsolved: None, has_ended: false }
    }

    /// The next answer, if it takes neither a wait for the input nor any solving. Before it goes on to
    /// `next`, a caller should pass on the answers so far.
    pub fn next_at_once(&mut self) -> Option<Result<Analysis, BatchError>> {
        if self.ready.is_empty()
            && self.unsolved.is_none()
            && !self.has_ended
            && !self.input.may_wait()
        {
            self.look_up_next();
        }
        self.take_ready()
    }

    fn take_ready(&mut self) -> Option<Result<Analysis, BatchError>> {
        let answer = self.ready.pop_front()?;
        if answer.is_err() {
            (self.has_ended, self.unsolved) = (true, None);
            self.ready.clear();
        }
        Some(answer)
    }

    /// Reads a line, and answers it if that is a lookup.
    fn look_up_next(&mut self) {
        match self.read() {
            Ok(Some(line)) if line.answer.is_some() => self.deliver(line),
            Ok(line) => self.unsolved = line,
            Err(error) => self.ready.push_back(Err(BatchError::Input(error))),
        }
    }

    fn read(&mut self) -> text::Result<Option<Line>> {
        let rows = self.input.read();
        self.has_ended = !matches!(rows, Ok(Some(_)));
        Ok(rows?.map(|(number, rows)| Line {
            answer: self.analyst.look_up(&rows).transpose(),
            number,
            rows,
        }))
    }

    fn deliver(&mut self, Line { number, answer, .. }: Line) {
        let unanswered = |error| BatchError::Unanswered(self.input.locate(number, error));
        self.ready.extend(answer.map(|answer| answer.map_err(unanswered)));
    }

    /// Reads on from a line that needs the solver, so that one pass can serve many, and answers them.
    fn solve_from(&mut self, first: Line) {
        let most_bytes = MOST_WAITING_BYTES.min(self.analyst.kept.solver.memory_limit() / 8);
        let (mut bytes, mut lines, mut failure) = (first.bytes(), vec![first], None);
        while !self.has_ended && bytes <= most_bytes {
            let is_dialogue = lines.len() == 1 || self.analyst.has_file();
            if is_dialogue && self.input.may_wait() {
                break;
            }
            let line = self.read().unwrap_or_else(|error| failure.replace(error).and(None));
            bytes += line.as_ref().map_or(0, Line::bytes);
            lines.extend(line);
        }
        self.answer_together(&mut lines, bytes, Work::Values);
        self.answer_long_rows(&mut lines);
        self.answer_together(&mut lines, bytes, Work::Losing);
        lines.into_iter().for_each(|line| self.deliver(line));
        self.ready.extend(failure.map(|error| Err(BatchError::Input(error))));
    }

    /// Answers the open lines of two long rows. The periods for a top serve all that fit inside it.
    fn answer_long_rows(&mut self, lines: &mut [Line]) {
        let squares =
            |line: &Line| Some(periods::squares(&LongRows::of(line.open_position()?)?.top));
        let mut long =
            Vec::from_iter(lines.iter_mut().filter_map(|line| Some((squares(line)?, line))));
        long.sort_by_key(|&(squares, _)| Reverse(squares));
        // No line after one that fails is wanted, and a search may take long to fail.
        let mut first_failure = u64::MAX;
        for (_, line) in long {
            if line.number > first_failure {
                line.answer = Some(Err(Error::Cancelled));
            } else if line.answer.insert(self.analyst.analyse(line.rows.clone())).is_err() {
                first_failure = line.number;
            }
        }
    }

    /// Answers the open lines that want values, or else those that do not.
    ///
    /// A shared board leaves the waiting lines their memory. A line that is solved alone has
    /// the whole limit, so that its answer does not depend on its neighbours.
    fn answer_together(&mut self, lines: &mut [Line], waiting_bytes: u64, work: Work) {
        let analyst = &mut self.analyst;
        let is_wanted =
            |position: &&Position| work == Work::Losing || analyst.wants_values(position);
        let shape = |line: &Line| line.open_position().filter(is_wanted).map(Shape::of);
        let mut open =
            Vec::from_iter(lines.iter_mut().filter_map(|line| Some((shape(line)?, line))));
        open.sort_by(|(a, _), (b, _)| {
            (a.lengths.len(), &a.lengths).cmp(&(b.lengths.len(), &b.lengths))
        });
        let (shapes, mut lines): (Vec<Shape>, Vec<&mut Line>) = open.into_iter().unzip();

        // A line that comes alone may be one of a run, which the analyst's own history serves.
        if let [line] = &mut lines[..] {
            line.answer = Some(analyst.analyse(line.rows.clone()));
            return;
        }
        let mut groups = sharing::group(&shapes, 0..shapes.len(), work);
        while let Some(Group { members, board }) = groups.pop() {
            analyst.kept.forget_boards();
            analyst.kept.held_bytes = waiting_bytes;
            let solved = match members.len() {
                1 => Ok(()),
                _ => Position::new(&board).and_then(|board| analyst.kept.keep(&board, work, false)),
            };
            analyst.kept.held_bytes = 0;
            if if_it_fits(solved) == Ok(None) {
                let halves = sharing::halves(&members).into_iter();
                groups.extend(halves.flat_map(|half| sharing::group(&shapes, half, work)));
                continue;
            }
            for line in &mut lines[members] {
                line.answer = Some(solved.and_then(|()| analyst.analyse(line.rows.clone())));
            }
        }
    }
}

impl Line {
    fn open_position(&self) -> Option<&Position> {
        self.rows.position().filter(|_| self.answer.is_none())
    }

    fn bytes(&self) -> u64 {
        LINE_BYTES + (ROW_BYTES * self.rows.lengths().count()) as u64
    }
}

impl Iterator for Batch<'_, '_> {
    type Item = Result<Analysis, BatchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() && self.unsolved.is_none() && !self.has_ended {
            self.look_up_next();
        }
        if let Some(line) = self.unsolved.take() {
            self.solve_from(line);
        }
        self.take_ready()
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
