//! What the full-screen game shows, and how keys and the mouse change it.

use std::ops::ControlFlow;

use presolved::chomp::{Bite, Error};
use presolved::internal::chomp::{Game, Level, Player, Review};
use ratatui::crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::layout::{Layout, Square};
use super::typing::Typing;

/// How many columns Page Up and Page Down move the cursor.
const LEAP: u64 = 10;

pub struct State {
    pub game: Game<'static>,
    /// Whether the person is being asked who starts.
    pub is_choosing: bool,
    /// The cursor, which is always on a square that has not been eaten.
    pub cursor: Square,
    pub message: String,
    pub typing: Typing,
    /// Why the game was lost, if it was.
    pub review: Option<Review>,
    pub level: Level,
    pub seed: u64,
}

impl State {
    pub fn new(game: Game<'static>, level: Level, seed: u64, first: Option<Player>) -> Self {
        let cursor = Square { column: 1, row: 1 };
        let (message, typing) = Default::default();
        let mut state =
            Self { game, is_choosing: true, cursor, message, typing, review: None, level, seed };
        if let Some(first) = first {
            state.start(first);
        }
        state
    }

    pub fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        let Square { column, row } = self.cursor;
        let code = match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                KeyCode::Esc
            }
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        if self.is_playing() && self.typing.take(code) {
            self.follow_typing();
            return ControlFlow::Continue(());
        }
        // Any other key ends the typing.
        let typed = std::mem::take(&mut self.typing);
        match code {
            KeyCode::Esc if key.code == KeyCode::Esc && !typed.is_empty() => {}
            KeyCode::Enter if !typed.is_empty() => match typed.square() {
                Some(square) => self.bite(square),
                None => self.message = "Type a column, a space and a row, and then Enter.".into(),
            },
            KeyCode::Esc | KeyCode::Char('q') => return ControlFlow::Break(()),
            KeyCode::Enter | KeyCode::Char('y') if self.is_choosing => self.start(Player::You),
            KeyCode::Char('c') if self.is_choosing => self.start(Player::Computer),
            _ if self.is_choosing => {}
            KeyCode::Left => self.point_at(column - 1, row),
            KeyCode::Right => self.point_at(column.saturating_add(1), row),
            KeyCode::Up => self.point_at(column, row + 1),
            KeyCode::Down => self.point_at(column, row - 1),
            KeyCode::PageUp => self.point_at(column.saturating_sub(LEAP), row),
            KeyCode::PageDown => self.point_at(column.saturating_add(LEAP), row),
            KeyCode::Home => self.point_at(1, row),
            KeyCode::End => self.point_at(u64::MAX, row),
            KeyCode::Enter | KeyCode::Char(' ') => self.bite(self.cursor),
            KeyCode::Char('h') => match self.game.hint() {
                Ok(Some(hint)) => {
                    self.message = hint.to_string();
                    self.point_at(hint.bite.column(), hint.bite.row());
                }
                Ok(None) => {}
                Err(failure) => self.message = failure.to_string(),
            },
            KeyCode::Char('u') => {
                (self.message, self.review) = (self.game.undo().to_string(), None)
            }
            KeyCode::Char('n') => {
                self.seed = self.seed.wrapping_add(1);
                self.start(Player::You);
                self.is_choosing = true;
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    pub fn mouse(&mut self, event: MouseEvent, layout: &Layout) {
        let Some(square) = layout.square_at(Position::new(event.column, event.row)) else { return };
        match event.kind {
            MouseEventKind::Down(MouseButton::Left) if self.is_choosing => self.start(Player::You),
            MouseEventKind::Down(MouseButton::Left) => self.bite(square),
            MouseEventKind::Moved
                if self.typing.is_empty()
                    && self.game.position().has_square(square.column, square.row) =>
            {
                self.cursor = square
            }
            _ => {}
        }
    }

    /// The lines to print once the full-screen game has closed, so that its result stays visible.
    pub fn last_words(&self) -> Vec<String> {
        let review = self.review.map(|review| review.to_string());
        review.into_iter().chain(self.game.ending().map(|ending| ending.to_string())).collect()
    }

    fn is_playing(&self) -> bool {
        !self.is_choosing && self.game.ending().is_none()
    }

    fn follow_typing(&mut self) {
        let (column, row) = self.typing.numbers();
        if let Some(column) = column {
            self.point_at(column, row.unwrap_or(1));
        }
    }

    fn start(&mut self, first: Player) {
        self.is_choosing = false;
        self.game.set_level(self.level, self.seed);
        self.cursor = Square { column: u64::MAX, row: u64::MAX };
        let started = self.game.start(first);
        self.tell(started);
    }

    fn bite(&mut self, square: Square) {
        if self.is_playing() {
            let played = Bite::new(square.column, square.row).and_then(|bite| self.game.bite(bite));
            self.tell(played);
        }
    }

    /// Updates the message, the review and the cursor after a bite or the start of a game.
    fn tell(&mut self, played: Result<(), Error>) {
        let review = played.and_then(|()| self.game.review());
        self.message = match review {
            Ok(_) => self.game.last_reply().map(ToString::to_string).unwrap_or_default(),
            Err(illegal @ (Error::Poisoned | Error::NoSuchSquare { .. })) => {
                format!("Not there: {illegal}.")
            }
            Err(failure) => format!("The computer cannot play: {failure}."),
        };
        (self.review, self.typing) = (review.ok().flatten(), Typing::default());
        self.point_at(self.cursor.column, self.cursor.row);
    }

    /// Moves the cursor to this square. If it is eaten or off the board, the cursor goes to the nearest
    /// remaining row, and then to the nearest remaining square in that row.
    fn point_at(&mut self, column: u64, row: u64) {
        let lengths = self.game.position().lengths();
        let row = row.clamp(1, lengths.len() as u64);
        self.cursor = Square { column: column.clamp(1, lengths[row as usize - 1]), row };
    }
}
