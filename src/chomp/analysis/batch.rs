//! Answers many positions, one on each line, and solves similar ones together.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;

use super::kept::if_it_fits;
use super::sharing::{self, Group, Work};
use super::{Analyst, WithValues};
use crate::chomp::board::lines::PositionLines;
use crate::chomp::solver::periods::{self, LongRows};
use crate::chomp::solver::shape::Shape;
use crate::chomp::{Analysis, Error, Position, Rows};
use crate::text::{self, Located, Reader};

/// The most memory for lines that are waiting to be solved together. They are also held to an
/// eighth of the solver's memory limit.
const MOST_WAITING_BYTES: u64 = 256 << 20;
/// Roughly the memory that a waiting line and its answer take, apart from its rows.
const LINE_BYTES: u64 = 1024;
/// The memory that is counted for each row of a waiting line's position.
const ROW_BYTES: usize = 64;

/// An iterator over the answers to the input's lines, in order. It ends after the first error.
#[derive(Debug)]
pub struct Batch<'a, 'b> {
    analyst: Analyst<'a>,
    input: PositionLines<'b>,
    ready: VecDeque<Result<Analysis, BatchError>>,
    /// A line that has been read but not answered, because it needs the solver.
    unsolved: Option<Line>,
    has_ended: bool,
}

/// Why a [`Batch`] ends early.
#[derive(Clone, Debug)]
pub enum BatchError {
    /// A line is not a valid position, or the input cannot be read.
    Input(text::Error),
    /// A line is a valid position, but analysing it failed.
    Unanswered(Located<Error>),
}

#[derive(Debug)]
struct Line {
    /// The line's number in the input, counted from 1.
    number: u64,
    rows: Rows,
    answer: Option<Result<Analysis, Error>>,
}

impl<'a, 'b> Batch<'a, 'b> {
    /// Reads one position from each line, and answers it as [`Analyst::analyse`] would. Values that
    /// were not asked for are computed only [if that is instant](WithValues::IfInstant).
    ///
    /// A line that needs no solving is answered as soon as it is read. So is a line with no other
    /// ready behind it, as when a program sends one question and waits for the answer. Other lines
    /// wait for the end of the input, so that one run of the solver can answer many of them.
    ///
    /// ```
    /// use presolved::chomp::{Analyst, Solver};
    /// use presolved::internal::chomp::Batch;
    /// use presolved::text::Reader;
    ///
    /// let input = Reader::input("4x7\n4 1 1 1\n".as_bytes(), "positions");
    /// let answers = Batch::new(Analyst::new(Solver::new(1 << 30)), input);
    /// assert_eq!(answers.map(|it| it.unwrap().plies).collect::<Vec<_>>(), [Some(17), Some(6)]);
    /// ```
    #[must_use]
    pub fn new(mut analyst: Analyst<'a>, input: Reader<'b>) -> Self {
        if analyst.with_values == WithValues::IfQuick {
            analyst.with_values = WithValues::IfInstant;
        }
        let (input, ready) = (PositionLines::new(input), VecDeque::new());
        Self { analyst, input, ready, unsolved: None, has_ended: false }
    }

    /// Returns the next answer, if that needs neither waiting for input nor solving. On `None`, the
    /// caller should flush the answers so far before it calls `next`, which may block.
    pub fn next_at_once(&mut self) -> Option<Result<Analysis, BatchError>> {
        if self.needs_a_line() && !self.input.may_wait() {
            self.look_up_next();
        }
        self.take_ready()
    }

    /// Whether the next answer must come from a line that has not been read yet.
    fn needs_a_line(&self) -> bool {
        self.ready.is_empty() && self.unsolved.is_none() && !self.has_ended
    }

    fn take_ready(&mut self) -> Option<Result<Analysis, BatchError>> {
        let answer = self.ready.pop_front()?;
        if answer.is_err() {
            (self.has_ended, self.unsolved) = (true, None);
            self.ready.clear();
        }
        Some(answer)
    }

    /// Reads a line, and answers it if the answer can be looked up without solving.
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

    /// Answers `first`, a line that needs the solver. It reads more lines beforehand and answers
    /// them too, so that one run of the solver can serve many.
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

    /// Answers the unanswered lines whose positions have two very long rows, which are solved by
    /// finding periods. The rows above those two are the position's *top*. The periods for one top
    /// also answer every top that fits inside it, so the largest tops go first.
    fn answer_long_rows(&mut self, lines: &mut [Line]) {
        let squares =
            |line: &Line| Some(periods::squares(&LongRows::of(line.open_position()?)?.top));
        let mut long =
            Vec::from_iter(lines.iter_mut().filter_map(|line| Some((squares(line)?, line))));
        long.sort_by_key(|&(squares, _)| Reverse(squares));
        // The batch ends at the first line that fails, and a period search can take a long time to
        // fail. So lines that come after a failure in the input are not analysed.
        let mut first_failure = u64::MAX;
        for (_, line) in long {
            if line.number > first_failure {
                line.answer = Some(Err(Error::Cancelled));
            } else if line.answer.insert(self.analyst.analyse(line.rows.clone())).is_err() {
                first_failure = line.number;
            }
        }
    }

    /// Answers unanswered lines, by solving one shared board for each group of similar positions.
    /// With `Work::Values` it takes only the lines that should get plies and Grundy values, and
    /// with `Work::Losing` all that remain.
    ///
    /// A shared board must fit in the memory limit less `waiting_bytes`, the memory of the waiting
    /// lines. A line that is solved alone may use the whole limit, so that its answer does not
    /// depend on the other lines.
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

        // A single line may be one of a series of similar questions. The analyst detects such a
        // series from its own history, which `forget_boards` in the loop below would erase.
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
    /// The line's position, if the line has not been answered yet.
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
        if self.needs_a_line() {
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
